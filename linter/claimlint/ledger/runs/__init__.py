"""The checks in a command, and how they came out. What is known of each tool is in `rules/verifiers`."""

from __future__ import annotations

from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.checks import Checks
from claimlint.ledger.runs.log_files import runs_reread
from claimlint.ledger.runs.pastes import runs_in_text
from claimlint.ledger.shell_line import ShellLine
from claimlint.ledger.statuses import Statuses
from claimlint.shell.scan import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.entries import Run
    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

__all__ = ["Checks", "kind_of_tool", "runs_in_text", "runs_of", "runs_of_quoted", "runs_reread"]


def runs_of(command: Command, steps: Sequence[Step], book: Rulebook) -> list[Run]:
    """The runs of a line, for callers that have no use for its actions and edits."""
    checks = Checks(ShellLine(command, steps, book))
    return checks.entries(Statuses(checks.line, checks.outcomes))


def runs_of_quoted(command: Command, book: Rulebook) -> list[Run]:
    """For a command that a prompt or a message spells out, and that no one has taken apart yet."""
    return runs_of(command, scan(command.command, command.cwd, command.shell, book), book)


def kind_of_tool(name: str, book: Rulebook) -> str:
    """The main kind of the tool with this name: "lint" for "clippy". Empty if several tools share it."""
    verifiers = book.built(Catalog).verifiers.values()
    named = [verifier for verifier in verifiers if name in verifier.get("names", ())]
    return "".join(named[0].get("kinds", ())[:1]) if len(named) == 1 else ""
