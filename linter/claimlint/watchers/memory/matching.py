"""Match a written claim to the stored ones, without comparing it with each of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from claimlint.support.patterns import compiled
from claimlint.watchers.memory.notes import Note
from claimlint.watchers.memory.stored import StoredClaim

_TOKEN = r"[0-9a-z]+|\S"  # a Latin word, or one character of a script that may have no spaces


class _Copies:
    """The claims of one page that are the same in kind and words. Most have one copy."""

    def __init__(self, note: Note) -> None:
        self.note = note
        self.entries: list[StoredClaim] = []
        self.writes = 0
        self.is_exact = False  # some write had all of its words

    def written(self, *, exactly: bool) -> list[StoredClaim]:
        """The first write stands for every copy, and each later one for the next copy in turn."""
        if exactly and not self.is_exact:
            self.is_exact, self.writes = True, 0
        if self.is_exact and not exactly:
            return []
        self.writes += 1
        return self.entries if self.writes == 1 else [self.entries[(self.writes - 1) % len(self.entries)]]


class PageClaims:
    """A page's stored claims, indexed by their words.

    A write may match in part: an edit may hold only a part of a stored sentence, and a later edit may have
    shortened it.
    """

    def __init__(self, entries: Iterable[StoredClaim]) -> None:
        groups: dict[tuple[str, str], _Copies] = {}
        for entry in entries:
            groups.setdefault((entry.note.claim.kind, entry.note.words), _Copies(entry.note)).entries.append(
                entry
            )
        self._by_token: dict[str, list[_Copies]] = defaultdict(list)
        self._by_rarest: dict[str, list[_Copies]] = defaultdict(list)
        for copies in groups.values():
            for token in _tokens(copies.note):
                self._by_token[token].append(copies)
        for copies in groups.values():
            self._by_rarest[self._rarest(copies.note)].append(copies)

    def written_by(self, note: Note) -> Iterator[StoredClaim]:
        """The stored claims whose latest write this is."""
        longer = self._by_token[self._rarest(note)]
        shorter = [copies for token in _tokens(note) for copies in self._by_rarest[token]]
        for copies in dict.fromkeys([*longer, *shorter]):
            stored = copies.note
            if stored.claim.kind == note.claim.kind and (
                note.words in stored.words or stored.words in note.words
            ):
                yield from copies.written(exactly=note.words == stored.words)

    def _rarest(self, note: Note) -> str:
        return min(_tokens(note), key=lambda token: len(self._by_token[token]))


def _tokens(note: Note) -> list[str]:
    return list(dict.fromkeys(compiled(_TOKEN).findall(note.words))) or [""]
