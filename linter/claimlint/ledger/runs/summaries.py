"""What a tool's own output says: its verdict and its counts."""

from __future__ import annotations

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.rulebook.book import Table

# Patterns see no more of a line than this, which keeps the time linear whatever they are.
LINE_LIMIT = 400
_COUNTS = ("passed", "failed", "skipped", "left_out", "total")
_PRECEDENCE = ("failed", "unfinished", "passed", "refused", "trouble", "empty", "likely")
_MOST_NAMES = 20


class Hit(Record):
    """A line of output that a rule matched."""

    at: int  # where the line starts
    text: str
    rule: Table
    means: str  # passed, likely, failed, trouble, empty, refused, unfinished or note
    counts: dict[str, int]
    groups: dict[str, str]


class Reading(Record):
    """The sum of one tool's lines."""

    hits: Sequence[Hit] = ()
    says: str = ""  # the `means` that prevails; empty when no line gives one
    summary: str = ""
    figures: Table  # fields for the Run
    by_line: bool = False  # the counts come from counting lines, as there was no summary
    repeated: bool = False  # a summary appears more than once


NOTHING = Reading(figures={})


def find_hits(text: str, rules: Iterable[Table], catalog: Catalog, earlier: Sequence[Hit] = ()) -> list[Hit]:
    """The matching lines in order. Of the rules that match one line, the first has it."""
    hits = {hit.at: hit for hit in earlier} if earlier else {}
    for rule in rules if text else ():
        has = rule["has"]
        for keyword in (has,) if isinstance(has, str) else has:
            at = text.find(keyword)
            while at >= 0:
                start, end = text.rfind("\n", 0, at + 1) + 1, text.find("\n", at + len(keyword))
                end = len(text) if end < 0 else end
                if start not in hits and (
                    hit := _hit(start, text[start:end][:LINE_LIMIT].strip(), rule, catalog)
                ):
                    hits[start] = hit
                at = text.find(keyword, end)
    return [hits[at] for at in sorted(hits)] if hits else []


def _hit(at: int, line: str, rule: Table, catalog: Catalog) -> Hit | None:
    groups = {}
    if "match" in rule:
        pattern = compiled(rule["match"])
        match = pattern.search(line)
        # A task runner or a log viewer may have put a label before the tool's own line.
        if not match and (prefix := compiled(catalog.prefixes).match(line)):
            match = pattern.search(line := line[prefix.end() :].lstrip())
        if not match:
            return None
        groups = {name: value for name, value in match.groupdict().items() if value}
    counts = _counts(groups, catalog) if groups else {}
    means = rule.get("means", "passed")
    if counts.get("failed") and means in ("passed", "note"):
        means = "failed"
    elif means == "passed" and "tally" in groups and set(counts) - {"left_out"} == {"skipped"}:
        means = "empty"
    return Hit(at=at, text=line, rule=rule, means=means, counts=counts, groups=groups)


def _counts(groups: dict[str, str], catalog: Catalog) -> dict[str, int]:
    # A pattern cannot use a group's name twice, so `failed2` adds to `failed`.
    found = [(value, name.rstrip("23")) for name, value in groups.items()]
    if "tally" in groups:
        tally = groups["tally"].lower()
        pairs = [(number, word) for word, number in compiled(r"\b([a-z]+) ?[:=] *(\d+)").findall(tally)]
        pairs = pairs or compiled(r"(?<![\d.])(\d+) (?:tests? )?([a-z]+)").findall(tally)
        found += [(number, catalog.tally.get(word, "")) for number, word in pairs]
    counts: dict[str, int] = {}
    for number, name in found:
        if name in _COUNTS and number.isdecimal():
            counts[name] = counts.get(name, 0) + int(number)
    return counts


def read(text: str, verifier: Table, catalog: Catalog, summaries: Sequence[Hit] = ()) -> Reading:
    """What the text says, given that this tool wrote some of it. `summaries` may have been found already."""
    rules = [*(() if summaries else verifier.get("summaries", ())), *verifier.get("lines", ())]
    hits = find_hits(text, rules, catalog, summaries)
    if not any(hit.means == "failed" for hit in hits):
        for name in verifier.get("fails-with", ()):
            hits += _borrowed(text, catalog.verifiers.get(name, {}), {hit.at for hit in hits}, catalog)
    return sum_up(_kept(hits, verifier.get("keep", "all")))


def _borrowed(text: str, compiler: Table, taken: set[int], catalog: Catalog) -> list[Hit]:
    """The complaints of a tool that has to succeed first. They count as no failed tests."""
    hits = find_hits(text, [*compiler.get("summaries", ()), *compiler.get("lines", ())], catalog)
    return [
        hit.replace(means=hit.means.replace("failed", "trouble"), counts={}, rule={})
        for hit in hits
        if hit.means in ("failed", "trouble", "refused") and hit.at not in taken
    ]


def _kept(hits: list[Hit], keep: str) -> list[Hit]:
    """Some tools print a history, or the same table again and again while they wait."""
    if keep == "last-table":
        rows = {hit.text.partition("\t")[0]: hit for hit in hits}
        return sorted(rows.values(), key=lambda hit: hit.at)
    if keep == "first":
        # In a history of several workflows, the newest failure need not be of the one that matters.
        mixed = hits and hits[0].means == "failed" and any(hit.means == "passed" for hit in hits)
        return [] if mixed else hits[:1]
    return hits[-1:] if keep == "last" else hits


def sum_up(hits: Sequence[Hit]) -> Reading:
    """One verdict and one set of counts for all these lines."""
    if not hits:
        return NOTHING
    latest = {id(hit.rule): hit for hit in hits}
    counted = [h for h in hits if h.counts and (not h.rule.get("running-total") or latest[id(h.rule)] is h)]
    figures = _figures(hits, counted)
    telling = {hit.means: hit for hit in (*hits, *counted)}
    passes = [hit for hit in counted if hit.means in ("passed", "likely")]
    if passes and "passed" in telling:
        telling["passed"] = max(reversed(passes), key=_size)
    sized = [hit for hit in hits if "files" in hit.groups]
    if sized and all(hit.groups["files"] == "0" for hit in sized):
        telling.pop("passed", None)
        telling["empty"] = sized[-1]
    elif figures.get("passed") == 0 and "passed" in telling:
        telling.setdefault("empty", telling.pop("passed"))
    says = next((means for means in _PRECEDENCE if means in telling), "")
    return Reading(
        hits=hits,
        says=says,
        summary=telling[says].text if says else "",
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
    total = figures.pop("total", None)
    if total is not None and "passed" not in figures:
        figures["passed"] = max(0, total - figures.get("failed", 0) - figures.get("skipped", 0))
    parts = [_size(hit) for hit in counted]
    parts = parts if sum(map(bool, parts)) > 1 else []
    tallies: dict[str, int] = {}
    for hit in hits:
        for name in hit.rule.get("each", ()):
            tallies[name] = tallies.get(name, 0) + 1
        parts += [int(v) for k, v in hit.groups.items() if k.startswith(("part", "files")) and v.isdecimal()]
    parts += [number for name, number in tallies.items() if name not in _COUNTS]
    if not counted:
        figures = {name: number for name, number in tallies.items() if name in _COUNTS}
    failing = dict.fromkeys(hit.groups["failing"] for hit in hits if "failing" in hit.groups)
    lists = {
        "parts": list(filter(None, parts)),
        "coverage": _percentages(hits),
        "failing": list(failing)[:_MOST_NAMES],
    }
    return figures | {name: values for name, values in lists.items() if values}


def _percentages(hits: Sequence[Hit]) -> list[float]:
    texts = [hit.groups["coverage"] for hit in hits if "coverage" in hit.groups]
    return [float(number) for text in texts for number in compiled(r"[0-9]{1,3}(?:\.[0-9]+)?").findall(text)]
