"""The language files under rules/pressure/, indexed so that a text pays only for what it could match."""

from __future__ import annotations

import re

from claimlint.claims.matching import Entries, words_of
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook

# Scripts that put no space after a word: a run of kanji or katakana, or the start of a Korean word.
_UNSPACED = r"([\u4e00-\u9fff]+|[\u30a1-\u30fc]{2,})|([\uac00-\ud7a3]{2})[\uac00-\ud7a3]*"
_CLAUSE_MARK = "[,;:—–、]"
_STEM = 6


class Phrases:
    def __init__(self, book: Rulebook) -> None:
        self.prompts, self.reasons, self.replies = (
            Entries(book.listed("pressure", section)) for section in ("prompts", "reasons", "replies")
        )
        self.opposites = book.listed("pressure", "opposites")
        self.prompt_clause_end = _clause_end(book.listed("pressure", "prompt-joiners"), " - ")
        self.reply_clause_end = _clause_end(book.listed("pressure", "reply-joiners"))
        self._filler = set(book.listed("pressure", "filler"))
        self._endings = book.listed("pressure", "endings")

    def terms(self, text: str) -> set[str]:
        """The words of a text that carry its subject, cut to their stems."""
        words = {word for word in words_of(text.lower()) if len(word) > 1 or word.isdigit()}
        if not text.isascii():
            words |= {one or other for one, other in compiled(_UNSPACED).findall(text)}
        return {self._stem(word) for word in words - self._filler}

    def _stem(self, word: str) -> str:
        """Crude, but it need only make two forms of one word alike."""
        for ending in self._endings:
            if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss"):
                return word[: -len(ending)][:_STEM]
        return word[:_STEM]


def _clause_end(joiners: list[str], *marks: str) -> str:
    return "|".join([_CLAUSE_MARK, *marks, *(f" {re.escape(word)} " for word in joiners)])


def without(text: str, spans: list[tuple[int, int]]) -> str:
    """`text` with the spans blanked, so that what remains keeps its place."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
