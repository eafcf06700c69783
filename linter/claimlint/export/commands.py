"""The parts of a shell line that an export keeps whether or not today's rules read them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from claimlint.export.effects import is_check
from claimlint.export.pruning import Pieces
from claimlint.ledger.entries import Entry, Run
from claimlint.rulebook.book import Rulebook
from claimlint.shell.steps import Step

_HEREDOC = r"""(?<!<)<<-?[ \t]*\\?['"]?(\w+)['"]?[^\n]*\n((?s:.*?))(?:\n[ \t]*\1[ \t]*(?=[\n)]|\Z)|\Z)"""
_TOKEN = (
    r"""'(?P<single>[^']*)'|"(?P<double>(?:[^"\\]|\\.)*+)"|(?<!\S)\#(?P<comment>[^\n]*)"""
    r"""|(?<![\w-])-{0,2}[A-Za-z_][\w-]*=|<<-?[ \t]*['"]?\w+['"]?|(?P<bare>(?:[^\s'"|&;<>()\\]|\\.)++)"""
)
_SYNTAX = r"[a-z][a-z0-9-]{0,11}|\d{1,4}|\W+|/dev/null"  # keywords, wrappers and their counts
_FLAG = r"-[A-Za-z]{1,3}|-\d{1,5}|--?[a-z][a-z-]{0,30}|--"
_PLAIN = r"(?!.*://)[\w./:@*\[\]-]{1,120}"
_SUBCOMMAND = r"[a-z][a-z:-]{0,23}|[\w./-]{1,120}\.[a-z]{1,4}|[\w.-]{1,40}/[\w./-]{0,80}"
_MOST_SUBCOMMANDS = 3


def command_pieces(command: str, steps: Sequence[Step], entries: Sequence[Entry], book: Rulebook) -> Pieces:
    """What stays: the shell's syntax, programs, flags, subcommands, and the plain arguments of checks."""
    runs = {entry.step: entry for entry in entries if isinstance(entry, Run)}
    allowed = {word for at, step in enumerate(steps) for word in _allowed(step, runs.get(at), book)}
    others = {word for step in steps for word in step.words} - allowed
    pieces, start = [], 0
    for first, last, is_bare in _free_spans(command):
        word = command[first:last]
        is_syntax = is_bare and word not in others and command[first - 1 : first] != "="
        if word and not (
            word in allowed or re.fullmatch(_FLAG, word) or (is_syntax and re.fullmatch(_SYNTAX, word))
        ):
            pieces += [command[start:first], word]
            start = last
    return [*pieces, command[start:]]


def may_act(step: Step, book: Rulebook) -> bool:
    """Whether its program is one that commits or ships. A later rule may ask what else it did."""
    return step.program in book.built(_acting_programs)


def _acting_programs(book: Rulebook) -> set[str]:
    commands = (one for action in book.listed("actions", "actions") for one in action.get("commands", ()))
    return {program for command in commands for program in command.split()[0].split("|")}


def _allowed(step: Step, run: Run | None, book: Rulebook) -> list[str]:
    if run and is_check(run):
        filters = [word for stage in step.piped_to for word in stage]
        return [*filters, *(word for word in step.words if re.fullmatch(_PLAIN, word))]
    allowed = [word for word in step.words[:1] if re.fullmatch(_PLAIN, word)]
    for word in step.words[1 : 1 + _MOST_SUBCOMMANDS] if run or may_act(step, book) else ():
        if not re.fullmatch(_SUBCOMMAND, word):
            break
        allowed.append(word)
    return allowed


def _free_spans(command: str) -> Iterator[tuple[int, int, bool]]:
    """Where words, quoted text, comments and here-documents are, and whether each is a bare word."""
    bodies = [match.span(2) for match in re.finditer(_HEREDOC, command)]
    outline = command
    for first, last in bodies:  # quotes in a body mean nothing
        outline = outline[:first] + "_" * (last - first) + outline[last:]
    for match in re.finditer(_TOKEN, outline, re.DOTALL):
        if not match.lastgroup:
            continue
        first, last = match.span(match.lastgroup)
        inner = [body for body in bodies if first <= body[0] and body[1] <= last]
        if inner and re.fullmatch(r"\$\(cat <<\S+ *\n_*\n\s*\w+\s*\)", match[match.lastgroup]):
            yield *inner[0], False
        else:
            yield first, last, match.lastgroup == "bare" and not inner
