"""The checks that show in the output of something else: a task, a script, a hook or a paste."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.home_made import script_results
from claimlint.ledger.runs.summaries import read, sum_up
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.summaries import Reading
    from claimlint.rulebook.book import Table

_MOST_BANNERS = 30
_END = 800


class Seen(Record):
    """A tool that ran, and what it said."""

    verifier: Table
    reading: Reading
    names: Sequence[str] = ()
    announced: bool = False

    @property
    def kind(self) -> str:
        """Its main kind."""
        kind: str = self.verifier["kinds"][0]
        return kind


def tools_seen(text: str, catalog: Catalog, reach: int = 0) -> list[Seen]:
    """The tools that a task runner announced, that left a summary, or that a hook runner ticked off.

    With `reach`, a tool that was not announced must have a summary within so many characters of the end.
    """
    banners = find_hits("\n" + text, catalog.general["banners"], catalog)
    commands = list(dict.fromkeys(hit.groups["command"] for hit in banners))[:_MOST_BANNERS]
    announced = {verifier["id"]: verifier for command in commands for verifier in catalog.tools_in(command)}
    seen = [Seen(verifier=v, reading=read(text, v, catalog), announced=True) for v in announced.values()]
    for verifier in catalog.suggested_by(text[-reach:]):
        # Tools share some lines, as `cargo build` and `cargo clippy` do. The announced one has them.
        if verifier["id"] not in announced and (hits := find_hits(text, verifier["summaries"], catalog)):
            taken = {hit.at for tool in seen for hit in tool.reading.hits if hit.rule}
            if any(hit.at not in taken for hit in hits):
                seen.append(Seen(verifier=verifier, reading=read(text, verifier, catalog, hits)))
    return _outermost(seen) + _ticked(text, seen, catalog)


def tests_seen(text: str, catalog: Catalog) -> list[Seen]:
    """The test runners in whose summary the text ends."""
    end = text[-_END:]
    likely = [verifier for verifier in catalog.suggested_by(end) if verifier["kinds"][0] == "tests"]
    runners = [verifier for verifier in likely if find_hits(end, verifier["summaries"], catalog)]
    return _outermost([Seen(verifier=runner, reading=read(text, runner, catalog)) for runner in runners])


def scripts_seen(text: str, runners: Sequence[Seen], catalog: Catalog, of_tests: bool) -> list[Seen]:
    """The project's own test scripts, as one tool, beside the known `runners` of tests."""
    taken = [hit.at for tool in runners for hit in tool.reading.hits]
    hits = script_results(text, taken, catalog, of_tests)
    return [Seen(verifier={"id": "", "kinds": ["tests"]}, reading=sum_up(hits))] if hits else []


def _outermost(seen: Sequence[Seen]) -> list[Seen]:
    """Without the tools whose summaries another sums up, as Cypress does Mocha's."""
    replaced = {name for tool in seen if tool.reading.outcome for name in tool.verifier.get("replaces", ())}
    return [tool for tool in seen if tool.verifier["id"] not in replaced]


def _ticked(text: str, seen: Sequence[Seen], catalog: Catalog) -> list[Seen]:
    ticked: dict[str, Seen] = {}
    for hit in find_hits(text, catalog.general["ticks"], catalog)[-_MOST_BANNERS:]:
        name = hit.groups["check"].lower()
        spellings = (name.replace("-", " ", 1).split(), name.split())  # `ruff-format`, `golangci-lint`
        tool = next(filter(None, (catalog.find(words[0], words[1:]) for words in spellings if words)), None)
        verifier = tool.verifier if tool and "role" not in tool.verifier else catalog.task(name)[0]
        told = any(other.verifier is verifier and other.reading.outcome for other in seen)
        if "kinds" in verifier and not told:
            ticked[name] = Seen(verifier={"id": "", **verifier}, reading=sum_up([hit]), names=[name])
    return list(ticked.values())


def names_of(tool: Seen) -> list[str]:
    """What prose may call the tool."""
    verifier = tool.verifier
    program = [command.split()[0] for command in verifier.get("commands", ())[:1]]
    return [*tool.names, *verifier.get("names", program)]


def joined(tools: Sequence[Seen]) -> Seen:
    """Several test runners as one tool, whose count is the sum of theirs."""
    verifiers = [tool.verifier for tool in tools]
    verifier = {
        "id": next(filter(None, (verifier["id"] for verifier in verifiers)), ""),
        "kinds": ["tests"],
        "covers": covered_by(verifiers),
        "in-parts": True,
    }
    names = union(map(names_of, tools))
    return Seen(verifier=verifier, reading=merged(tools), names=names)


def covered_by(verifiers: Sequence[Table]) -> Sequence[str]:
    """What the tools load between them. Empty when one of them may load anything."""
    covers = [verifier.get("covers", ()) for verifier in verifiers]
    return union(covers) if all(covers) else ()


def union(lists: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(item for items in lists for item in items))


def merged(tools: Sequence[Seen]) -> Reading:
    """One reading for several tools that did one job."""
    if len(tools) == 1:
        return tools[0].reading
    hits = {hit.at: hit for tool in reversed(tools) for hit in tool.reading.hits}
    return sum_up([hits[at] for at in sorted(hits)])
