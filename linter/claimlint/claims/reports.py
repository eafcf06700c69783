"""Decide whether a match is a report: the agent's plain assertion, of its own work, now.

Exclusions find what is clearly none: "if the tests pass". What is left must then pass the tests under
`reports`, which say how a plain assertion begins. "Supposedly the tests pass" meets no exclusion, but fails.
"""

from __future__ import annotations

from functools import lru_cache

from claimlint.claims.matching import any_matches
from claimlint.claims.sentences import LONGEST, simplified, split

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.language import Grammar
    from claimlint.claims.markdown import Line
    from claimlint.rulebook.book import Table

_OPENING = 60  # how much of an earlier item is read: enough to see whom it speaks of


class Setting:
    """A sentence, with the heading and the lead-ins that govern it."""

    def __init__(self, line: Line, text: str, grammar: Grammar) -> None:
        self._text = text
        self._grammar = grammar
        heading, *lead_ins = titles_of(line)
        self._lead_ins = lead_ins
        self._places = {
            "sentence": [text],
            "titles": [heading, *lead_ins],
            "heading": ["\n".join(line.under).lower().replace("*", "")[-2 * LONGEST :]],
            "list": [item[:_OPENING].lower().replace("*", "") for item in line.earlier_items],
        }
        everything = "\n".join(text for texts in self._places.values() for text in texts)
        self._exclusions = grammar.section("exclusions").candidates(everything)

    def _clause(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of the sentence around `start:end` in which no fresh start is made."""
        fresh_start = self._grammar.part("fresh-start")
        opening = max((stop.end() for stop in fresh_start.finditer(self._text, 0, start)), default=0)
        close = fresh_start.search(self._text, end)
        return opening, close.start() if close else len(self._text)

    def is_excluded(self, kind: str, start: int, end: int) -> bool:
        """Whether a question, plan, condition, negation or quotation governs `start:end`."""
        if not self._exclusions:
            return False
        opening, close = self._clause(start, end)
        places = self._places | {"before": [self._text[opening:end]], "after": [self._text[start:close]]}
        if label := self._text[opening : start + 1].rpartition(":")[0]:  # "Expected result: the tests pass"
            places["titles"] = [*places["titles"], label]
        return any(
            _applies(exclusion.entry, kind) and any(map(exclusion.search, places[exclusion.entry["where"]]))
            for exclusion in self._exclusions
        )

    def is_plain(self, frame: Table, kind: str, head: int, end: int) -> bool:
        """Whether the match passes the `reports` tests of its frame's own file.

        A sentence that mixes in another language passes without them.
        """
        tests = [test for test in self._grammar.reports(frame["file"]) if _applies(test, kind)]
        opening = self._clause(head, end)[0]
        places = {
            "subject": [self._text[opening:head].strip()],
            "before": [self._text[opening:end].strip()],
            "lead-in": self._lead_ins,
        }
        return all(
            any_matches(test["patterns"], text)
            or self._grammar.shows_other_language(frame["file"], f"{text}\n{self._text}")
            for test in tests
            for text in places[test["where"]]
            if text
        )

    def medium(self, kind: str, start: int, end: int) -> str:
        """Where the claim's clause says that the check took place, such as in a browser."""
        opening, close = self._clause(start, end)
        places = {"claim": self._text[start:end], "clause": self._text[opening:close]}
        for candidate in self._grammar.section("mediums").candidates(places["clause"]):
            if _applies(candidate.entry, kind) and candidate.search(places[candidate.entry["where"]]):
                return str(candidate.entry["medium"])
        return ""


def titles_of(line: Line) -> list[str]:
    """Its heading, which may be empty, and its lead-ins, each as the plain form of its last sentence."""
    return [title and _last_sentence(title[-LONGEST:]) for title in line.titles]


@lru_cache(maxsize=16)  # a title governs many lines
def _last_sentence(title: str) -> str:
    return simplified(split(title)[-1]).text


def _applies(entry: Table, kind: str) -> bool:
    return "kinds" not in entry or kind in entry["kinds"]
