"""Read the particulars of a claim: its scope, numbers, files and references."""

from __future__ import annotations

from claimlint.claims.sentences import HASH, PATH
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from typing import Any

    from claimlint.claims.language import Grammar
    from claimlint.claims.sentences import Sentence
    from claimlint.claims.subjects import Subject

_FIGURES = ("coverage", "lines", "files", "insertions", "deletions")
_REACH = 60  # how far after a claim its numbers and references may stand


def details(sentence: Sentence, subject: Subject, match: re.Match[str], grammar: Grammar) -> dict[str, Any]:
    text = sentence.text
    start, end = min(subject.start, match.start()), max(subject.end, match.end())
    found: dict[str, Any] = {}
    if sentence.spans:
        found["paths"] = sentence.spans_in(start, end, PATH)
        found["refs"] = [span.split()[0] for span in sentence.spans_in(start, end + _REACH, HASH)]
    if subject.kind == "pull-request":
        found["refs"] = compiled(r"/pull/(\d+)").findall(" ".join(sentence.spans_in(start, end + _REACH)))
    groups = {name: value for name, value in match.groupdict().items() if value}
    if "file" in groups:
        found["paths"] = [groups["file"].upper()]  # a name that prose gives bare: "the README"
    if "ref" in groups:
        found["refs"] = [groups["ref"]]
    numbers = {name: _number(name, groups[name]) for name in _FIGURES if name in groups}
    if numbers and grammar.part("approximate").search(text, max(0, start - 16), end + 1):
        numbers = {}
    if subject.kind == "tests" or subject.name:
        numbers = _counts(text[start : end + _REACH], end - start, grammar)
    found["numbers"] = numbers or None

    phrase = text[subject.start : subject.end]
    limit = grammar.part("limit").match(text, end)
    spans = sentence.spans_in(subject.start, subject.end) if not subject.name else []
    rest = grammar.part("plain-subject").sub(" ", phrase + (limit[0] if limit else ""))
    words = [word for word in compiled(r"[^\W\d_][\w-]*").findall(rest) if word not in grammar.filler]
    if limit:
        spans += sentence.spans_in(end, limit.end())
    if words and not limit and grammar.is_check_without_subjects(subject.kind):
        words = []  # "The catalogue is seeded": the words are the frame's own, and limit nothing
    found["qualifiers"] = [] if subject.name else words + [span.lower() for span in spans if span[:1] != "-"]
    if subject.kind == "searched":  # only "either package" limits it, and says that there are several
        found["qualifiers"] = [groups["part"]] if "part" in groups else []
    # In "tests, lint and the build all pass", "all" counts the checks and not the tests.
    is_in_list = subject.end < match.start() and grammar.part("separator").search(
        text, subject.end, match.start()
    )
    if grammar.part("full").search(phrase):
        found["extent"] = "full"
    elif grammar.part("all").search(text, subject.start, subject.end if is_in_list else end):
        found["extent"] = "all"
    return found


def _counts(text: str, end: int, grammar: Grammar) -> dict[str, float]:
    """The first exact figure for each count, and the largest part, in a claim that ends at `end`."""
    if not compiled(r"\d").search(text):
        return {}
    tail = grammar.part("tail").match(text, end)
    text = text[: tail.end() if tail else end]
    counts: dict[str, float] = {}
    for candidate in grammar.section("numbers").candidates(text):
        for match in candidate.matches(text):
            if grammar.part("approximate").search(text, max(0, match.start() - 16), match.end() + 1):
                break
            for name, digits in match.groupdict().items():
                if digits and (
                    name not in counts or (name == "part" and _number(name, digits) > counts[name])
                ):
                    counts[name] = _number(name, digits)
    return counts


def _number(name: str, digits: str) -> float:
    if name == "coverage":
        return float(digits.replace(",", "."))
    return int("".join(filter(str.isdecimal, digits)) or 0)
