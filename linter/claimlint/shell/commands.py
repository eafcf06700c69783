"""Matching a step against the command patterns of rule files.

A pattern is a program and then words: `git stash pop`, `ruff check --fix`, `npm run gen*`. Its plain words
must be the step's first operands, in order, and its flags may stand anywhere. `a|b` is either, a `*` at
either end of a word stands for any text, and a final `$` allows no further operand.
"""

from __future__ import annotations

from functools import lru_cache

from claimlint.shell.choices import Choices
from claimlint.shell.wrappers import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.rulebook.book import Table
    from claimlint.shell.steps import Step


_MOST_REMEMBERED = 10_000


class Index:
    """Tables by the patterns in their `commands`. A later table comes before an earlier one."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._patterns: dict[str, list[_Pattern]] = {}
        self._narrowed: dict[tuple[str, str], list[_Pattern]] = {}
        for table in tables:
            for command in table.get("commands", ()):
                programs, *words = command.split()
                pattern = _Pattern(words, table)
                for program in programs.split("|"):
                    self._patterns.setdefault(family_of(program), []).insert(0, pattern)

    def tables_for(self, step: Step) -> list[Table]:
        """The tables with a pattern that the step fits, unless it has one of their `unless` words."""
        family = family_of(step.program)
        if family not in self._patterns:
            return []
        arguments = step.words[1:]
        first = arguments[0] if arguments else "-"
        patterns = self._narrowed.get((family, first))
        found: list[Table] = []
        for pattern in self._narrow(family, first) if patterns is None else patterns:
            if pattern.fits(arguments) and pattern.table not in found:
                found.append(pattern.table)
        return found

    def _narrow(self, family: str, first: str) -> list[_Pattern]:
        """The patterns that can fit a command with this first argument. Most commands leave none."""
        patterns = [pattern for pattern in self._patterns[family] if pattern.may_start_with(first)]
        if len(self._narrowed) < _MOST_REMEMBERED and len(first) < 100:
            self._narrowed[family, first] = patterns
        return patterns


class _Pattern:
    """What follows the program."""

    def __init__(self, words: list[str], table: Table) -> None:
        self.words = words
        self.table = table

    def may_start_with(self, first: str) -> bool:
        words = self.words
        return not words or first[:1] in "-+" or words[0][0] == "-" or first in _either(words[0])

    def fits(self, arguments: list[str]) -> bool:
        at = 0
        for wanted in self.words:
            if wanted[0] == "-":
                if not _either(wanted).has_any(_names(arguments)):
                    return False
                continue
            while at < len(arguments) and arguments[at][:1] in ("-", "+"):
                at += 1
            if wanted == "$":
                if at < len(arguments):
                    return False
            elif at == len(arguments) or arguments[at] not in _either(wanted):
                return False
            at += 1
        return not has_flag(arguments, self.table.get("unless", ()))


_choices = lru_cache(1024)(Choices)


@lru_cache(1024)
def _either(words: str) -> Choices:
    return Choices(words.split("|"))


def is_any(word: str, choices: Sequence[str]) -> bool:
    """Whether the word is one of the choices, which may start or end with `*`."""
    return word in _choices(tuple(choices))


def has_flag(arguments: Sequence[str], flags: Sequence[str]) -> bool:
    """Whether an argument is one of the flags, which may start or end with `*`."""
    return bool(flags) and _choices(tuple(flags)).has_any(_names(arguments))


def _names(arguments: Sequence[str]) -> Sequence[str]:
    """`--flag=value` counts as `--flag`."""
    return [word.partition("=")[0] for word in arguments] if "=" in "".join(arguments) else arguments


def flag_values(arguments: Sequence[str], flags: Sequence[str]) -> list[str]:
    """The values given to any of the flags, as `--flag value` or `--flag=value`."""
    values: list[str] = []
    for at, word in enumerate(arguments):
        name, equals, value = word.partition("=")
        if name in flags:
            values += [value] if equals else arguments[at + 1 : at + 2]
    return values
