"""The files under rules/claims/, indexed so that a text pays only for the patterns that it could match."""

from __future__ import annotations

from claimlint.claims.sentences import CODE, HASH, PATH, QUOTE
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable, Iterator

    from claimlint.rulebook.book import Rulebook, Table

_BUILT_IN_TERMS = {"code": CODE, "path": PATH, "hash": HASH, "quote": QUOTE}
_ASCII = bytes(range(128))
_WORD_BREAKS = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256))


def words_of(lowered: str) -> set[str]:
    return set(lowered.encode("ascii", "replace").translate(_WORD_BREAKS).decode().split())


def expanded(source: str, terms: dict[str, str]) -> str:
    """`source` with each `{term}` filled in. A term may use those above it."""
    for name in reversed(terms):
        source = source.replace(f"{{{name}}}", f"(?:{terms[name]})")
    return source


class Cues:
    """Entries by their cues. A cue of ASCII letters and digits is a whole word; any other is a substring."""

    def __init__(self, entries: Iterable[Table], key: str = "cues") -> None:
        self.entries = list(entries)
        self._numbers: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries):
            for cue in entry.get(key, ()):
                self._numbers.setdefault(cue, []).append(number)
        self._cues = _CueSet(self._numbers)
        self._with = {n: _CueSet(entry["with"]) for n, entry in enumerate(self.entries) if "with" in entry}

    def find(self, lowered: str, words: set[str]) -> list[Table]:
        """The entries that a text calls for, in their order."""
        cues = self._cues.held_by(lowered, words)
        return [self.entries[number] for number in sorted(self._called(cues, lowered, words))] if cues else []

    def live(self, lowered: str, words: set[str]) -> list[str]:
        """The cues in a text that call for an entry. A part of the text without them calls for none."""
        cues = self._cues.held_by(lowered, words)
        if not cues:
            return []
        called = self._called(cues, lowered, words)
        return [cue for cue in cues if not called.isdisjoint(self._numbers[cue])]

    def _called(self, cues: set[str], lowered: str, words: set[str]) -> set[int]:
        numbers: set[int] = set()
        for cue in cues:
            numbers.update(self._numbers[cue])
        for number in self._with.keys() & numbers:
            if not self._with[number].held_by(lowered, words):
                numbers.remove(number)
        return numbers


class _CueSet:
    def __init__(self, cues: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._parts: list[str] = []
        self._foreign: dict[str, list[str]] = {}  # by their first character beyond ASCII
        for cue in cues:
            if not cue.isascii():
                self._foreign.setdefault(_beyond_ascii(cue)[0], []).append(cue)
            elif cue.isalnum():
                self._words.add(cue)
            else:
                self._parts.append(cue)

    def held_by(self, lowered: str, words: set[str]) -> set[str]:
        found, parts = self._words & words, self._parts
        if self._foreign and not lowered.isascii():
            for character in self._foreign.keys() & _beyond_ascii(lowered):
                parts = parts + self._foreign[character]
        for part in parts:
            if part in lowered:
                found.add(part)
        return found


def _beyond_ascii(text: str) -> str:
    return text.encode("utf-8", "replace").translate(None, _ASCII).decode()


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
        source = expanded(expanded(source, file.get("terms", {})), self._terms)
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
