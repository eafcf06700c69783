"""Matching a step against the command patterns of rule files.

A pattern is a program and then words: `git stash pop`, `ruff check --fix`, `npm run gen*`. Its plain words
must be the step's first operands, in order, and its flags may stand anywhere. `a|b` is either, a `*` at
either end of a word stands for any text, and a final `$` allows no further operand.
"""

from __future__ import annotations

from functools import lru_cache

from claimlint.shell.wrappers import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.rulebook.book import Table
    from claimlint.shell.steps import Step

    Entry = tuple[list[str], Table]


class Index:
    """Tables by the patterns in their `commands`. A later table comes before an earlier one."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._entries: dict[str, list[Entry]] = {}
        self._narrowed: dict[tuple[str, str], list[Entry]] = {}
        for table in tables:
            for command in table.get("commands", ()):
                programs, *pattern = command.split()
                for program in programs.split("|"):
                    self._entries.setdefault(family_of(program), []).insert(0, (pattern, table))

    def tables_for(self, step: Step) -> list[Table]:
        """The tables with a pattern that the step fits, unless it has one of their `unless` words."""
        family = family_of(step.program)
        if family not in self._entries:
            return []
        arguments = step.words[1:]
        first = arguments[0] if arguments else "-"
        entries = self._narrowed.get((family, first))
        if entries is None:
            entries = self._narrow(family, first)
        found: list[Table] = []
        for pattern, table in entries:
            if (
                _fits(pattern, arguments)
                and not has_flag(arguments, table.get("unless", ()))
                and all(table is not other for other in found)
            ):
                found.append(table)
        return found

    def _narrow(self, family: str, first: str) -> list[Entry]:
        """The entries that can fit a command with this first argument. Most commands leave none."""
        entries = [
            (pattern, table)
            for pattern, table in self._entries[family]
            if not pattern
            or first[:1] in "-+"
            or pattern[0][0] == "-"
            or is_any(first, pattern[0].split("|"))
        ]
        if len(self._narrowed) < 10_000 and len(first) < 100:
            self._narrowed[family, first] = entries
        return entries


def _fits(pattern: list[str], arguments: list[str]) -> bool:
    if not pattern:
        return True
    operands = [word for word in arguments if word[:1] not in ("-", "+")]
    at = 0
    for wanted in pattern:
        if wanted == "$":
            return at == len(operands)
        if wanted[0] == "-":
            if not has_flag(arguments, wanted.split("|")):
                return False
        elif at < len(operands) and is_any(operands[at], wanted.split("|")):
            at += 1
        else:
            return False
    return True


@lru_cache(1024)
def _sorted_choices(
    choices: tuple[str, ...],
) -> tuple[frozenset[str], tuple[str, ...], tuple[str, ...], list[str]]:
    """Whole words, starts, ends and middles."""
    wild = [choice for choice in choices if "*" in choice]
    return (
        frozenset(choices),
        tuple(choice[:-1] for choice in wild if choice[-1] == "*" and choice[0] != "*"),
        tuple(choice[1:] for choice in wild if choice[0] == "*" and choice[-1] != "*"),
        [choice[1:-1] for choice in wild if choice[0] == choice[-1] == "*"],
    )


def any_of(words: Iterable[str], choices: Sequence[str]) -> bool:
    """Whether a word is one of the choices, which may start or end with `*`."""
    whole, starts, ends, middles = _sorted_choices(tuple(choices))
    for word in words:
        if word in whole or word.startswith(starts) or word.endswith(ends):
            return True
        for middle in middles:
            if middle in word:
                return True
    return False


def is_any(word: str, choices: Sequence[str]) -> bool:
    return any_of((word,), choices)


def has_flag(arguments: Sequence[str], flags: Sequence[str]) -> bool:
    """Like `any_of`, but `--flag=value` counts as `--flag`."""
    return bool(flags) and any_of([word.partition("=")[0] for word in arguments], flags)


def flag_values(arguments: Sequence[str], flags: Sequence[str]) -> list[str]:
    """The values given to any of the flags, as `--flag value` or `--flag=value`."""
    values: list[str] = []
    for at, word in enumerate(arguments):
        name, equals, value = word.partition("=")
        if name in flags:
            values += [value] if equals else arguments[at + 1 : at + 2]
    return values
