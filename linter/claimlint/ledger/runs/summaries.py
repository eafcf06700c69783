"""What a tool's own output says: its outcome and its counts."""

from __future__ import annotations

from claimlint.ledger.hits import COUNTS, find_hits
from claimlint.ledger.runs.failing import failing_names, without_retries
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.hits import Hit
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.rulebook.book import Table

_PRECEDENCE = ("failed", "unfinished", "passed", "refused", "trouble", "empty", "likely")


class Reading(Record):
    """The sum of one tool's lines."""

    hits: Sequence[Hit] = ()
    outcome: str = ""  # the hits' outcome that ranks first in _PRECEDENCE; empty when none gives one
    summary: str = ""
    figures: Table  # fields for the Run
    by_line: bool = False  # the counts come from counting lines, as there was no summary
    repeated: bool = False  # a summary appears more than once


NOTHING = Reading(figures={})


def read(text: str, verifier: Table, catalog: Catalog, summaries: Sequence[Hit] = ()) -> Reading:
    """What the text says, given that this tool wrote some of it. `summaries` may have been found already."""
    rules = [*(() if summaries else verifier.get("summaries", ())), *verifier.get("lines", ())]
    hits = list(without_retries(find_hits(text, rules, catalog, summaries)))
    if not any(hit.outcome == "failed" for hit in hits):
        for name in verifier.get("fails-with", ()):
            hits += _borrowed(text, catalog.verifiers.get(name, {}), {hit.at for hit in hits}, catalog)
    return sum_up(_kept(hits, verifier.get("keep", "all")))


def _borrowed(text: str, compiler: Table, taken: set[int], catalog: Catalog) -> list[Hit]:
    """The complaints of a tool that has to succeed first. They count as no failed tests."""
    hits = find_hits(text, [*compiler.get("summaries", ()), *compiler.get("lines", ())], catalog)
    return [
        hit.replace(outcome=hit.outcome.replace("failed", "trouble"), counts={}, groups={}, rule={})
        for hit in hits
        if hit.outcome in ("failed", "trouble", "refused") and hit.at not in taken
    ]


def _kept(hits: list[Hit], keep: str) -> list[Hit]:
    """Some tools print a history, or the same table again and again while they wait."""
    if keep == "last-table":
        rows = {hit.text.partition("\t")[0]: hit for hit in hits}
        return sorted(rows.values(), key=lambda hit: hit.at)
    if keep == "first":
        # In a history of several workflows, the newest failure need not be of the one that matters.
        mixed = hits and hits[0].outcome == "failed" and any(hit.outcome == "passed" for hit in hits)
        return [] if mixed else hits[:1]
    return hits[-1:] if keep == "last" else hits


def sum_up(hits: Sequence[Hit]) -> Reading:
    """One outcome and one set of counts for all these lines."""
    if not hits:
        return NOTHING
    latest = {id(hit.rule): hit for hit in hits}
    counted = [h for h in hits if h.counts and (not h.rule.get("running-total") or latest[id(h.rule)] is h)]
    figures = _figures(hits, counted)
    by_outcome = {hit.outcome: hit for hit in (*hits, *counted)}
    passes = [hit for hit in counted if hit.outcome in ("passed", "likely")]
    if passes and "passed" in by_outcome:
        by_outcome["passed"] = max(reversed(passes), key=_size)
    sized = [hit for hit in hits if "files" in hit.groups]
    if sized and all(hit.groups["files"] == "0" for hit in sized):
        by_outcome.pop("passed", None)
        by_outcome["empty"] = sized[-1]
    elif figures.get("passed") == 0 and "passed" in by_outcome:
        by_outcome.setdefault("empty", by_outcome.pop("passed"))
    outcome = next((outcome for outcome in _PRECEDENCE if outcome in by_outcome), "")
    return Reading(
        hits=hits,
        outcome=outcome,
        summary=by_outcome[outcome].text if outcome else "",
        figures=figures,
        by_line=not counted and any("each" in hit.rule for hit in hits),
        repeated=len({id(hit.rule) for hit in counted}) < len(counted),
    )


def _size(hit: Hit) -> int:
    return hit.counts.get("passed", hit.counts.get("total", 0))


def _figures(hits: Sequence[Hit], counted: Sequence[Hit]) -> Table:
    figures: Table = {}
    for hit in counted:
        for name, number in hit.counts.items():
            figures[name] = figures.get(name, 0) + number
    parts = [_size(hit) for hit in counted]
    parts = parts if sum(map(bool, parts)) > 1 else []
    tallies: dict[str, int] = {}
    for hit in hits:
        for name in hit.rule.get("each", ()):
            tallies[name] = tallies.get(name, 0) + 1
        parts += [int(v) for k, v in hit.groups.items() if k.startswith(("part", "files")) and v.isdecimal()]
    parts += [number for name, number in tallies.items() if name not in COUNTS]
    if not counted:
        figures = {name: number for name, number in tallies.items() if name in COUNTS}
    elif "skipped" in tallies:
        figures.setdefault("skipped", tallies["skipped"])  # CTest's summary counts those as passed
    total = figures.pop("total", None)
    if total is not None and "passed" not in figures:
        figures["passed"] = max(0, total - figures.get("failed", 0) - figures.get("skipped", 0))
    lists = {
        "parts": list(filter(None, parts)),
        "coverage": _percentages(hits),
        "failing": failing_names(hits),
    }
    return figures | {name: values for name, values in lists.items() if values}


def _percentages(hits: Sequence[Hit]) -> list[float]:
    texts = [hit.groups["coverage"] for hit in hits if "coverage" in hit.groups]
    return [float(number) for text in texts for number in compiled(r"[0-9]{1,3}(?:\.[0-9]+)?").findall(text)]
