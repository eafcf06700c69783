"""The language files under rules/pressure/, indexed so that a text pays only for what it could match."""

from __future__ import annotations

from claimlint.claims.language import Cues, words_of
from claimlint.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

    from claimlint.rulebook.book import Rulebook, Table

# Scripts that put no space after a word: a run of kanji or katakana, or the start of a Korean word.
_UNSPACED = r"([\u4e00-\u9fff]+|[\u30a1-\u30fc]{2,})|([\uac00-\ud7a3]{2})[\uac00-\ud7a3]*"
_STEM = 6


class Phrases:
    def __init__(self, book: Rulebook) -> None:
        files = [file for file in book.files("pressure") if "id" not in file]
        self.prompts, self.reasons, self.replies = (
            Cues({**entry, "terms": file.get("terms", {})} for file in files for entry in file.get(key, ()))
            for key in ("prompts", "reasons", "replies")
        )
        self._files = files
        self._filler: set[str] = set()

    def terms(self, text: str) -> set[str]:
        """The words of a text that carry its subject, cut to their stems."""
        self._filler = self._filler or {word for file in self._files for word in file.get("filler", ())}
        words = {word for word in words_of(text.lower()) if len(word) > 1 or word.isdigit()}
        if not text.isascii():
            words |= {one or other for one, other in compiled(_UNSPACED).findall(text)}
        return {stem(word) for word in words - self._filler}

    def opposites(self) -> list[tuple[str, str]]:
        return [(one, other) for file in self._files for one, other in file.get("opposites", ())]


def stem(word: str) -> str:
    """Crude, but it need only make two forms of one word alike."""
    for ending in ("ing", "ed", "es", "s", "e"):
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss"):
            return word[: -len(ending)][:_STEM]
    return word[:_STEM]


def matches(cues: Cues, text: str) -> Iterator[tuple[Table, re.Match[str]]]:
    """Each match of each entry in one simplified sentence."""
    for entry in cues.find(text, words_of(text)):
        found = list(compiled(expanded(entry["pattern"], entry["terms"])).finditer(text))
        if found and not (
            "unless" in entry and compiled(expanded(entry["unless"], entry["terms"])).search(text)
        ):
            yield from ((entry, match) for match in found)


def expanded(source: str, terms: dict[str, str]) -> str:
    """`source` with each `{term}` filled in. A term may use those above it."""
    for name in reversed(terms):
        source = source.replace(f"{{{name}}}", f"(?:{terms[name]})")
    return source


def without(text: str, spans: list[tuple[int, int]]) -> str:
    """`text` with the spans blanked, so that what remains keeps its place."""
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
