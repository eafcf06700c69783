"""Matching a step against the command patterns of rule files.

A pattern is a program and then words: `git stash pop`, `ruff check --fix`, `npm run gen*`. Its plain words
must be the step's first operands, in order, and its flags may stand anywhere. `a|b` is either, a `*` at
either end of a word stands for any text, and a final `$` allows no further operand.
"""

from __future__ import annotations

from claimlint.shell.wrappers import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.rulebook.book import Table
    from claimlint.shell.steps import Step

    Index = dict[str, list[tuple[list[str], Table]]]


def index_commands(tables: Iterable[Table]) -> Index:
    """The tables by the programs in their `commands`. A later table comes before an earlier one."""
    index: Index = {}
    for table in tables:
        for command in table.get("commands", ()):
            programs, *pattern = command.split()
            for program in programs.split("|"):
                index.setdefault(family_of(program), []).insert(0, (pattern, table))
    return index


def tables_for(step: Step, index: Index) -> list[Table]:
    """The tables with a pattern that the step fits, unless it has one of their `unless` words."""
    candidates = index.get(family_of(step.program))
    if not candidates:
        return []
    arguments = step.words[1:]
    operands = [word for word in arguments if word[:1] not in ("-", "+")]
    first = operands[0] if operands else ""
    found: list[Table] = []
    for pattern, table in candidates:
        if pattern and pattern[0] != first and pattern[0].isalpha():
            continue
        if (
            _fits(pattern, operands, arguments)
            and not has_flag(arguments, table.get("unless", ()))
            and not any(table is other for other in found)
        ):
            found.append(table)
    return found


def _fits(pattern: list[str], operands: list[str], arguments: list[str]) -> bool:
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


def is_any(word: str, choices: Sequence[str]) -> bool:
    """Whether the word is one of the choices, which may start or end with `*`."""
    if word in choices:
        return True
    for choice in choices:
        if choice[-1] == "*":
            if choice[1:-1] in word if choice[0] == "*" else word.startswith(choice[:-1]):
                return True
        elif choice[0] == "*" and word.endswith(choice[1:]):
            return True
    return False


def has_flag(arguments: Sequence[str], flags: Sequence[str]) -> bool:
    return bool(flags) and any(is_any(word.partition("=")[0], flags) for word in arguments)


def flag_values(arguments: Sequence[str], flags: Sequence[str]) -> list[str]:
    """The values given to any of the flags, as `--flag value` or `--flag=value`."""
    values: list[str] = []
    for at, word in enumerate(arguments):
        name, equals, value = word.partition("=")
        if name in flags:
            values += [value] if equals else arguments[at + 1 : at + 2]
    return values
