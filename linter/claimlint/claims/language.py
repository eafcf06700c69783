"""The files under rules/claims/, indexed so that a text pays only for the patterns that it could match."""

from __future__ import annotations

from claimlint.claims.sentences import CODE, HASH, PATH, QUOTE
from claimlint.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable, Iterator

    from claimlint.rulebook.book import Rulebook, Table

_BUILT_IN_TERMS = {"code": CODE, "path": PATH, "hash": HASH, "quote": QUOTE}
_WORD_BREAKS = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256))


def words_of(lowered: str) -> set[str]:
    return set(lowered.encode("ascii", "replace").translate(_WORD_BREAKS).decode().split())


class Cues:
    """Entries by their cues. A cue of ASCII letters and digits is a whole word; any other is a substring."""

    def __init__(self, entries: Iterable[Table], key: str = "cues") -> None:
        self.entries = list(entries)
        self._numbers: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries):
            for cue in dict.fromkeys(entry.get(key, ())):
                self._numbers.setdefault(cue, []).append(number)
        self._words = {cue for cue in self._numbers if cue.isascii() and cue.isalnum()}
        self._parts = [cue for cue in self._numbers if cue not in self._words]
        self._ascii_parts = [part for part in self._parts if part.isascii()]
        self._with = {
            n: Cues([{key: entry["with"]}], key) for n, entry in enumerate(self.entries) if "with" in entry
        }

    def find(self, lowered: str, words: set[str]) -> list[Table]:
        """The entries that a text calls for, in their order."""
        return self._entries(self._present(lowered, words), lowered, words)

    def live(self, lowered: str, words: set[str]) -> list[str]:
        """The cues in a text that call for an entry. A part of the text without them calls for none."""
        return [cue for cue in self._present(lowered, words) if self._entries([cue], lowered, words)]

    def _present(self, lowered: str, words: set[str]) -> list[str]:
        found = [*self._words.intersection(words)]
        for part in self._ascii_parts if lowered.isascii() else self._parts:
            if part in lowered:
                found.append(part)
        return found

    def _entries(self, cues: list[str], lowered: str, words: set[str]) -> list[Table]:
        if not cues:
            return []
        numbers = (
            self._numbers[cues[0]] if len(cues) == 1 else sorted({n for c in cues for n in self._numbers[c]})
        )
        return [
            self.entries[number]
            for number in numbers
            if number not in self._with or self._with[number]._present(lowered, words)
        ]


class Grammar:
    """Every language that a text is written in, as one. Logs mix them, even within a sentence."""

    def __init__(self, files: list[Table]) -> None:
        self._files = files
        self._terms = {name: term for file in files[::-1] for name, term in file.get("terms", {}).items()}
        self._patterns: dict[object, re.Pattern[str]] = {}
        self.frames = Cues(self._entries("frames"))
        self.closing_frames = Cues(self._entries("closing-frames"))
        self.subjects = Cues(self._entries("subjects"))
        self.admissions = Cues(self._entries("admissions"))
        self.exclusions = Cues(self._entries("exclusions"))
        self.numbers = list(self._entries("numbers"))
        self.filler = {word for file in files for word in file.get("grammar", {}).get("filler", ())}

    def _entries(self, key: str) -> Iterator[Table]:
        return ({**entry, "file": file} for file in self._files for entry in file.get(key, ()))

    def pattern(self, entry: Table, key: str = "pattern") -> re.Pattern[str]:
        slot = id(entry), key
        if slot not in self._patterns:
            self._patterns[slot] = compiled(self.expanded(entry[key], entry["file"]))
        return self._patterns[slot]

    def part(self, name: str, shape: str = "{}") -> re.Pattern[str]:
        """One entry of `[grammar]`, from all the languages, set into `shape`."""
        slot = name, shape
        if slot not in self._patterns:
            files = [file for file in self._files if name in file.get("grammar", {})]
            either = "|".join(self.expanded(file["grammar"][name], file) for file in files)
            self._patterns[slot] = compiled(shape.format(f"(?:{either or '(?!)'})"))
        return self._patterns[slot]

    def expanded(self, source: str, file: Table) -> str:
        """`source` with each `{term}` filled in. A file's own terms win, and may use those above them."""
        for terms in (file.get("terms", {}), self._terms):
            for name in reversed(terms):
                source = source.replace(f"{{{name}}}", f"(?:{terms[name]})")
        for name, mark in _BUILT_IN_TERMS.items():
            source = source.replace(f"{{{name}}}", mark)
        return source


class Languages:
    def __init__(self, book: Rulebook) -> None:
        self._files = book.files("claims")
        self._signs = Cues(self._files, "signs")
        self._grammars: dict[tuple[int, ...], Grammar] = {}
        self.kinds: dict[str, Table] = {
            k: v for file in self._files for k, v in file.get("kinds", {}).items()
        }

    def grammar(self, lowered: str, words: set[str]) -> Grammar:
        """The files whose signs the text shows, and those that need none."""
        key = tuple(map(id, self._signs.find(lowered, words)))
        if key not in self._grammars:
            self._grammars[key] = Grammar([f for f in self._files if "signs" not in f or id(f) in key])
        return self._grammars[key]
