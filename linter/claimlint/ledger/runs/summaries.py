"""What a tool's own output says: its verdict and its counts."""

from __future__ import annotations

from claimlint.ledger.runs.catalog import keywords
from claimlint.patterns import compiled
from claimlint.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.rulebook.book import Table

# Patterns see no more of a line than this, which keeps the time linear whatever they are.
LINE_LIMIT = 400
_COUNTS = ("passed", "failed", "skipped", "left_out", "total")
_MOST_NAMES = 20


class Hit(Record):
    """A line of output that a rule matched."""

    at: int  # where the line starts
    text: str
    rule: Table
    means: str  # passed, failed, trouble, empty, refused, unfinished or note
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


def lines_with(text: str, keyword: str) -> Iterator[tuple[int, str]]:
    """Each line that holds the keyword, with its offset."""
    at = text.find(keyword)
    while at >= 0:
        start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at + len(keyword))
        end = len(text) if end < 0 else end
        yield start, text[start : min(end, start + LINE_LIMIT)].strip()
        at = text.find(keyword, end)


def find_hits(text: str, rules: Iterable[Table], catalog: Catalog) -> list[Hit]:
    """The matching lines in order. Of the rules that match one line, the first has it."""
    hits: dict[int, Hit] = {}
    for rule in rules:
        for keyword in keywords(rule):
            if keyword in text:
                for at, line in lines_with(text, keyword):
                    if at not in hits and (hit := _hit(at, line, rule, catalog)):
                        hits[at] = hit
    return [hits[at] for at in sorted(hits)]


def _hit(at: int, line: str, rule: Table, catalog: Catalog) -> Hit | None:
    groups = {}
    if "match" in rule:
        pattern = compiled(rule["match"])
        match = pattern.search(line)
        if not match and (bare := without_prefix(line, catalog)) != line:
            match = pattern.search(line := bare)
        if not match:
            return None
        groups = {name: value for name, value in match.groupdict().items() if value}
    counts = _counts(groups, catalog)
    means = rule.get("means", "passed")
    if counts.get("failed") and means in ("passed", "note"):
        means = "failed"
    return Hit(at=at, text=line, rule=rule, means=means, counts=counts, groups=groups)


def without_prefix(line: str, catalog: Catalog) -> str:
    """The line as its tool wrote it, before a task runner or a log viewer labelled it."""
    prefix = compiled("|".join(catalog.general("prefixes"))).match(line)
    return line[prefix.end() :].lstrip() if prefix else line


def _counts(groups: dict[str, str], catalog: Catalog) -> dict[str, int]:
    # A pattern cannot use a group's name twice, so `failed2` adds to `failed`.
    found = [(value, name.rstrip("23")) for name, value in groups.items()]
    if "tally" in groups:
        pairs = compiled(r"(?<![\d.])(\d{1,9}) ([a-z]+)").findall(groups["tally"].lower())
        pairs += [
            (n, word)
            for word, n in compiled(r"\b([a-z]+)(?:: *|=)(\d{1,9})").findall(groups["tally"].lower())
        ]
        found += [(number, catalog.tally.get(word, "")) for number, word in pairs]
    counts: dict[str, int] = {}
    for number, name in found:
        if name in _COUNTS and number.isdecimal():
            counts[name] = counts.get(name, 0) + int(number)
    return counts


def read(text: str, verifier: Table, catalog: Catalog) -> Reading:
    """What the text says, given that this tool wrote some of it."""
    hits = find_hits(text, [*verifier.get("summaries", ()), *verifier.get("lines", ())], catalog)
    if not any(hit.means == "failed" for hit in hits):
        for name in verifier.get("fails-with", ()):
            needed = read(text, {**catalog.verifiers.get(name, {}), "fails-with": ()}, catalog)
            # Its errors are not failed tests, so they are not counted.
            hits += [
                hit.but(means="trouble", counts={}, rule={})
                for hit in needed.hits
                if hit.means in ("failed", "trouble")
            ]
    return sum_up(_kept(hits, verifier.get("keep", "all")))


def _kept(hits: list[Hit], keep: str) -> list[Hit]:
    """Some tools print a history, or the same table again and again while they wait."""
    if keep == "last-table":
        rows = {hit.text.partition("\t")[0]: hit for hit in hits}
        return sorted(rows.values(), key=lambda hit: hit.at)
    return hits[:1] if keep == "first" else hits[-1:] if keep == "last" else hits


def recognise(text: str, catalog: Catalog, kind: str = "") -> list[Table]:
    """The verifiers of which the text holds a summary."""
    likely = {v["id"]: v for keyword, group in catalog.by_keyword.items() if keyword in text for v in group}
    fitting = [verifier for verifier in likely.values() if kind in ("", verifier["kinds"][0])]
    return [verifier for verifier in fitting if find_hits(text, verifier["summaries"], catalog)]


def sum_up(hits: Sequence[Hit]) -> Reading:
    """One verdict and one set of counts for all these lines."""
    if not hits:
        return Reading(figures={})
    counted = [hit for hit in hits if hit.counts]
    figures = _figures(hits, counted)
    last = {hit.means: hit for hit in hits} | {hit.means: hit for hit in counted}
    order = ("failed", "unfinished", "passed", "refused", "trouble", "empty")
    says = next((means for means in order if means in last), "")
    if says == "passed" and figures.get("passed") == 0:
        says = "trouble" if "trouble" in last else "empty"
    if says == "passed" and counted:
        last["passed"] = max(
            reversed(counted), key=lambda hit: hit.counts.get("passed", hit.counts.get("total", 0))
        )
    summary = (last.get(says) or last["passed"]).text if says else ""
    by_line = not counted and any("each" in hit.rule for hit in hits)
    repeated = len({id(hit.rule) for hit in counted}) < len(counted)
    return Reading(hits=hits, says=says, summary=summary, figures=figures, by_line=by_line, repeated=repeated)


def _figures(hits: Sequence[Hit], counted: Sequence[Hit]) -> Table:
    figures: Table = {}
    for hit in counted:
        for name, number in hit.counts.items():
            figures[name] = figures.get(name, 0) + number
    total = figures.pop("total", None)
    if total is not None and "passed" not in figures:
        figures["passed"] = max(0, total - figures.get("failed", 0) - figures.get("skipped", 0))
    parts = [hit.counts.get("passed", hit.counts.get("total", 0)) for hit in counted]
    parts = parts if sum(map(bool, parts)) > 1 else []
    tallies: dict[str, int] = {}
    for hit in hits:
        for name in hit.rule.get("each", ()):
            tallies[name] = tallies.get(name, 0) + 1
        parts += [int(v) for k, v in hit.groups.items() if k.startswith("part") and v.isdecimal()]
    parts += [number for name, number in tallies.items() if name not in _COUNTS]
    if not counted:
        figures = {name: number for name, number in tallies.items() if name in _COUNTS}
    lists = {
        "parts": list(filter(None, parts)),
        "coverage": _percentages(hits),
        "failing": list(dict.fromkeys(h.groups["failing"] for h in hits if "failing" in h.groups))[
            :_MOST_NAMES
        ],
    }
    return figures | {name: values for name, values in lists.items() if values}


def _percentages(hits: Sequence[Hit]) -> list[float]:
    texts = [hit.groups["coverage"] for hit in hits if "coverage" in hit.groups]
    return [float(number) for text in texts for number in compiled(r"[0-9]{1,3}(?:\.[0-9]+)?").findall(text)]
