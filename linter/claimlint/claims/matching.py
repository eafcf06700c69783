"""Match the entries of phrase files, so that a text pays only for the patterns whose keywords it holds.

rulebook/wording.py has given each pattern a filter: a few needs, each a list of cues of which the text must
hold one. A cue of ASCII letters and digits is a whole word, and any other may stand anywhere.
"""

from __future__ import annotations

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterable, Iterator, Sequence

    from claimlint.rulebook.book import Table

_DIGIT = r"\d"  # the cue that any digit meets
_ASCII = bytes(range(128))
_WORD_BREAKS = bytes(c if chr(c).isalnum() and c < 128 else 32 for c in range(256))


def words_of(lowered: str) -> set[str]:
    """The runs of ASCII letters and digits. Emphasis does not end one, as it does not in a plain sentence."""
    return set(lowered.encode("ascii", "replace").translate(_WORD_BREAKS, b"*").decode().split())


class Filters:
    """Many keyword filters, tried at once. Each need of each filter is one bit of an integer.

    With three filters, bits 0 to 2 are their first needs, bits 3 to 5 their second, and so on. A cue sets the
    bits of the needs that it meets, and a filter passes when its bit is set in every such row.
    """

    def __init__(self, filters: Sequence[Sequence[Sequence[str]]]) -> None:
        self._width = len(filters)
        rows = max(map(len, filters), default=0)
        self._shifts = [row * self._width for row in range(1, rows)]
        # The bits of needs that a filter lacks, which count as met.
        self._met = (1 << self._width * max(rows, 1)) - 1
        self._bits: dict[str, int] = {}
        for number, needs in enumerate(filters):
            for row, need in enumerate(needs):
                bit = 1 << row * self._width + number
                self._met ^= bit
                for cue in need:
                    self._bits[cue] = self._bits.get(cue, 0) | bit
        self._words = set(self._bits)
        self._parts: list[str] = []
        self._foreign: dict[str, list[str]] = {}  # by their first character beyond ASCII
        for cue in self._bits:
            if not cue.isascii():
                self._foreign.setdefault(_beyond_ascii(cue)[0], []).append(cue)
            elif not cue.isalnum() and cue != _DIGIT:
                self._parts.append(cue)

    def passed_by(self, lowered: str, words: set[str]) -> int:
        """A bit for each filter that the text passes."""
        return self._passed(self._cues_in(lowered, words))

    def clues(self, lowered: str, words: set[str]) -> list[str]:
        """A few strings, one of which any part of the text must hold to pass a filter. Often none."""
        cues = self._cues_in(lowered, words)
        if not (passed := self._passed(cues)):
            return []
        firsts = [cue for cue in cues if self._bits[cue] & passed]
        return [""] if passed & self._met or _DIGIT in firsts else firsts

    def _cues_in(self, lowered: str, words: set[str]) -> set[str]:
        cues, parts = self._words & words, self._parts
        if self._foreign and not lowered.isascii():
            for character in self._foreign.keys() & _beyond_ascii(lowered):
                parts = parts + self._foreign[character]
        cues.update([part for part in parts if part in lowered])
        if _DIGIT in self._bits and compiled(_DIGIT).search(lowered):
            cues.add(_DIGIT)
        return cues

    def _passed(self, cues: set[str]) -> int:
        met = self._met
        for cue in cues:
            met |= self._bits[cue]
        passed = met & (1 << self._width) - 1
        for shift in self._shifts:
            passed &= met >> shift
        return passed


def _beyond_ascii(text: str) -> str:
    return text.encode("utf-8", "replace").translate(None, _ASCII).decode()


class Candidate:
    """An entry, with those of its patterns that a text may match."""

    def __init__(self, entry: Table, sources: list[str]) -> None:
        self.entry = entry
        self.sources = sources

    def search(self, text: str) -> bool:
        """Whether a pattern matches, and no `unless` does."""
        return any(compiled(source).search(text) for source in self.sources) and not self._is_barred(text)

    def matches(self, text: str) -> list[re.Match[str]]:
        """From left to right, without overlaps. Of two that start together, the earlier pattern's stands."""
        found = [match for source in self.sources for match in compiled(source).finditer(text)]
        if len(found) > 1 and len(self.sources) > 1:
            found, overlapping = [], sorted(found, key=lambda match: match.start())
            for match in overlapping:
                if not found or match.start() >= found[-1].end():
                    found.append(match)
        return [] if found and self._is_barred(text) else found

    def _is_barred(self, text: str) -> bool:
        return "unless" in self.entry and any_matches(self.entry["unless"], text)


def any_matches(patterns: Iterable[tuple[str, Sequence[Sequence[str]]]], text: str) -> bool:
    """Search a plain sentence for a few patterns, which are not worth an index."""
    return any(
        all(_DIGIT in need or any(map(text.__contains__, need)) for need in needs)
        and compiled(source).search(text)
        for source, needs in patterns
    )


class Entries:
    """The entries of one section of some files, indexed by their filters."""

    def __init__(self, entries: Iterable[Table]) -> None:
        self.all = list(entries)
        self._patterns = [(entry, source, needs) for entry in self.all for source, needs in entry["patterns"]]
        self.filters = Filters([needs for _, _, needs in self._patterns])

    def candidates(self, lowered: str) -> list[Candidate]:
        """The entries that a text in lower case calls for, in their order."""
        passed = self.filters.passed_by(lowered, words_of(lowered))
        found: list[Candidate] = []
        while passed:
            lowest = passed & -passed
            passed ^= lowest
            entry, source, _ = self._patterns[lowest.bit_length() - 1]
            if found and found[-1].entry is entry:
                found[-1].sources.append(source)
            else:
                found.append(Candidate(entry, [source]))
        return found

    def matches(self, text: str) -> Iterator[tuple[Table, re.Match[str]]]:
        """Each match of each entry in one plain sentence."""
        return ((one.entry, match) for one in self.candidates(text) for match in one.matches(text))
