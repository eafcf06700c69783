"""Resolve the `{names}` in a file's patterns, and turn each into a regular expression and a filter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from claimlint.rulebook.expansion import regex_of
from claimlint.rulebook.keywords import needs_of
from claimlint.rulebook.notation import ANY_DIGIT, ANY_WORD, Choice, Node, NotationError, Regex, Text, parse

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

# The characters that stand for spans in a plain sentence. claims/sentences.py puts them there.
MARKS = {"code": "\x01", "path": "\x02", "hash": "\x03", "quote": "\x04"}
_BUILT_IN: dict[str, Node] = {"word": ANY_WORD, "digit": ANY_DIGIT} | {
    name: Text(mark) for name, mark in MARKS.items()
}


def expanded(source: str, *terms: Mapping[str, str]) -> str:
    """A regular expression with each `{term}` filled in. A term may use those above it, and later tables."""
    for table in terms:
        for name in reversed(list(table)):
            source = source.replace(f"{{{name}}}", f"(?:{table[name]})")
    for name, mark in MARKS.items():
        source = source.replace(f"{{{name}}}", mark)
    return source


class Vocabulary:
    """The word lists and terms of one version 2 file. It looks for any other name among the `shared`."""

    def __init__(self, table: Table, shared: Sequence[Vocabulary]) -> None:
        self._words: dict[str, list[str]] = table.get("words", {})
        self._terms: dict[str, str] = table.get("terms", {})
        self._shared = shared
        self._trees: dict[str, Node | None] = {}  # None while a list is being read

    def pattern(self, text: str) -> tuple[str, list[list[str]]]:
        """Its regular expression, and the needs of its keyword filter."""
        tree = parse(text, self.tree)
        return regex_of(tree), [sorted(need) for need in needs_of(tree)]

    def either(self, patterns: Sequence[str]) -> str:
        """One regular expression for a list of patterns."""
        return regex_of(self._choice(patterns))

    def tree(self, name: str) -> Node:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        for vocabulary in (self, *self._shared):
            if name in vocabulary._words or name in vocabulary._terms:
                return vocabulary._own_tree(name)
        raise NotationError(f"no list or term is named {name!r}")

    def _own_tree(self, name: str) -> Node:
        if name in self._terms:
            return Regex(expanded(f"{{{name}}}", self._terms))
        if name not in self._trees:
            self._trees[name] = None
            try:
                self._trees[name] = self._choice(self._words[name])
            except NotationError:
                del self._trees[name]
                raise
        if tree := self._trees[name]:
            return tree
        raise NotationError(f"the list {name!r} contains itself")

    def _choice(self, patterns: Sequence[str]) -> Node:
        return Choice(tuple(parse(pattern, self.tree) for pattern in patterns))
