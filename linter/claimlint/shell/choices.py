"""A list of words from a rule file, in which a `*` at either end of a word stands for any text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


class Choices:
    def __init__(self, choices: Iterable[str]) -> None:
        self._whole = frozenset(choices)
        wild = [choice for choice in self._whole if "*" in choice]
        self._is_wild = bool(wild)
        self._starts = tuple(choice[:-1] for choice in wild if choice[-1] == "*" and choice[0] != "*")
        self._ends = tuple(choice[1:] for choice in wild if choice[0] == "*" and choice[-1] != "*")
        self._middles = [choice[1:-1] for choice in wild if choice[0] == choice[-1] == "*"]

    def __contains__(self, word: str) -> bool:
        return word in self._whole or (self._is_wild and self.has_any((word,)))

    def has_any(self, words: Sequence[str]) -> bool:
        if not self._whole.isdisjoint(words):
            return True
        for word in words if self._is_wild else ():
            if word.startswith(self._starts) or word.endswith(self._ends):
                return True
            for middle in self._middles:
                if middle in word:
                    return True
        return False
