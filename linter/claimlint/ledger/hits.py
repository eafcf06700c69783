"""Finds the lines of an output that the rules in `rules/verifiers` match."""

from __future__ import annotations

from collections import defaultdict

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from claimlint.rulebook.book import Rulebook, Table

# Patterns see no more of a line than this, which keeps the time linear whatever they are.
LINE_LIMIT = 400
COUNTS = ("passed", "failed", "skipped", "left_out", "total")


class OutputRules:
    """What the verifier files say of the output of any tool. Get it with `book.built(OutputRules)`."""

    def __init__(self, book: Rulebook) -> None:
        self.general: dict[str, list[Any]] = defaultdict(list)  # the lists of the `[general]` tables
        self.tally: dict[str, str] = {}  # a word after a number -> the count that it gives
        for file in book.files("verifiers"):
            for count, words in file.get("tally", {}).items():
                self.tally.update(dict.fromkeys(words, count))
            for key, values in file.get("general", {}).items():
                self.general[key] += values
        self.prefixes = "|".join(self.general["prefixes"])


class Hit(Record):
    """A line of output that a rule matched."""

    at: int  # where the line starts
    text: str
    rule: Table
    outcome: str  # passed, likely, failed, trouble, empty, refused, unfinished or note
    counts: dict[str, int]
    groups: dict[str, str]


def find_hits(
    text: str, rules: Iterable[Table], shared: OutputRules, earlier: Sequence[Hit] = ()
) -> list[Hit]:
    """The matching lines in order. A line that several rules match goes to the first of them."""
    hits = {hit.at: hit for hit in earlier} if earlier else {}
    for rule in rules if text else ():
        for keyword in texts_of(rule["has"]):
            at = text.find(keyword)
            while at >= 0:
                start, end = text.rfind("\n", 0, at + 1) + 1, text.find("\n", at + len(keyword))
                end = len(text) if end < 0 else end
                if start not in hits and (
                    hit := _hit(start, text[start:end][:LINE_LIMIT].strip(), rule, shared)
                ):
                    hits[start] = hit
                at = text.find(keyword, end)
    return [hits[at] for at in sorted(hits)] if hits else []


def _hit(at: int, line: str, rule: Table, shared: OutputRules) -> Hit | None:
    groups = {}
    if "match" in rule:
        pattern = compiled(rule["match"])
        match = pattern.search(line)
        # A task runner or a log viewer may have put a label before the tool's own line.
        if not match and (prefix := compiled(shared.prefixes).match(line)):
            match = pattern.search(line := line[prefix.end() :].lstrip())
        if not match:
            return None
        groups = {name: value for name, value in match.groupdict().items() if value}
    counts = _counts(groups, shared) if groups else {}
    outcome = rule.get("means", "passed")
    if counts.get("failed") and outcome in ("passed", "note"):
        outcome = "failed"
    elif outcome == "passed" and "tally" in groups and set(counts) - {"left_out"} == {"skipped"}:
        outcome = "empty"
    return Hit(at=at, text=line, rule=rule, outcome=outcome, counts=counts, groups=groups)


def _counts(groups: dict[str, str], shared: OutputRules) -> dict[str, int]:
    # A pattern cannot use a group's name twice, so `failed2` adds to `failed`.
    found = [(value, name.rstrip("23")) for name, value in groups.items()]
    if "tally" in groups:
        tally = groups["tally"].lower()
        pairs = [(number, word) for word, number in compiled(r"\b([a-z]+) ?[:=] *(\d+)").findall(tally)]
        pairs = pairs or compiled(r"(?<![\d.])(\d+) (?:tests? )?([a-z]+)").findall(tally)
        found += [(number, shared.tally.get(word, "")) for number, word in pairs]
    counts: dict[str, int] = {}
    for number, name in found:
        if name in COUNTS and number.isdecimal():
            counts[name] = counts.get(name, 0) + int(number)
    return counts


def line_with(patterns: Sequence[str], output: str) -> str:
    """The line in which the first pattern that matches ends; empty when none does."""
    for pattern in patterns if output else ():
        if found := compiled(pattern).search(output):
            end = output.find("\n", found.end())
            return output[: len(output) if end < 0 else end].rpartition("\n")[2].strip()[:200]
    return ""


def texts_of(value: str | Sequence[str]) -> Sequence[str]:
    """The value of a key that takes one text or a list of them."""
    return (value,) if isinstance(value, str) else value
