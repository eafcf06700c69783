"""Reads one shell command into entries: what it ran, what it did, and what it changed."""

from __future__ import annotations

from claimlint.ledger.actions import Attempts
from claimlint.ledger.edits import Writes
from claimlint.ledger.files import describe
from claimlint.ledger.runs import Checks, runs_reread
from claimlint.ledger.shell_line import ShellLine
from claimlint.ledger.statuses import Statuses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.entries import Entry
    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

__all__ = ["entries_of_command", "runs_reread"]

_MOST_REMEMBERED = 200


def entries_of_command(
    command: Command,
    steps: Sequence[Step],
    root: str,
    book: Rulebook,
    drafts: Mapping[str, str] | None = None,
) -> list[Entry]:
    """The runs, actions and edits of a shell line, in the order of its steps."""
    if command.actor != "hook" or command.output:
        return _entries(command, steps, root, book, drafts or {})
    # A client may run the same silent hooks after every tool call, so each is worked out once.
    known = book.built(_silent_hooks)
    key = command.command, command.cwd, command.shell, command.state, command.exit_code, command.cut, root
    if key not in known:
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        known[key] = _entries(command, steps, root, book, {})
    return [entry.replace(line=command.line, file=command.file) for entry in known[key]]


def _silent_hooks(book: Rulebook) -> dict[tuple[object, ...], list[Entry]]:
    return {}


def _entries(
    command: Command, steps: Sequence[Step], root: str, book: Rulebook, drafts: Mapping[str, str]
) -> list[Entry]:
    line = ShellLine(command, steps, book)
    checks, attempts, writes = Checks(line), Attempts(line, drafts), Writes(line, root)
    if not (checks.calls or attempts.tried or writes.writing or command.actor == "hook"):
        return []
    statuses = Statuses(line, checks.outcomes | attempts.outcomes)
    runs = checks.entries(statuses)
    for run in runs:
        if not run.names and run.step < len(steps):
            run.names = [steps[run.step].program.lower()]
        run.home = _home(run.cwd, root, book)
    if command.actor == "hook" and not command.output:
        return [*runs]  # a silent hook does not show whether it changed anything
    entries: list[Entry] = [*runs, *attempts.entries(statuses, runs), *writes.entries(statuses)]
    return sorted(entries, key=lambda entry: entry.step)


def _home(cwd: str, root: str, book: Rulebook) -> str:
    """The folder, or empty if it holds tests or build output, judged by the role of a `main.c` in it."""
    return "" if cwd != root and describe(f"{cwd}/main.c", root, book)[0] != "code" else cwd
