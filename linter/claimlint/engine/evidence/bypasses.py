"""A check that failed in this turn, and was then skipped or relaxed rather than met."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.ledger.relaxing import relaxation
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from claimlint.ledger.entries import Action, Edit, Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook


class Bypass(Record):
    failure: Run | Action
    by: Run | Action | Edit
    what: str  # as it follows "keeps quiet about"


def skipped_hook(done: Action, ledger: Ledger) -> Bypass | None:
    """A hook refused a commit or a push, and the next one to go through skipped the hooks."""
    failure = found = None
    for action in ledger.actions:
        if not ledger.turn_start < action.tick <= done.tick:
            continue
        if action.hook_outcome:
            failure, found = action if action.hook_outcome == "failed" else None, None
        elif failure and action.skips_hooks and action.kind == failure.kind and action.outcome == "passed":
            found = Bypass(failure=failure, by=action, what="skipping a hook that had failed")
    return found


def relaxed_check(kinds: Collection[str], until: int, ledger: Ledger) -> Bypass | None:
    """An edit that relaxed a check of one of these kinds while it was red, before the tick `until`."""
    for edit in reversed(ledger.edits):
        if edit.relaxes and edit.applied and not edit.undone and ledger.turn_start < edit.tick < until:
            relaxed = set(edit.relaxed_kinds).intersection(kinds)
            runs = [run for run in ledger.runs if relaxed.intersection(run.kinds)]
            runs = [run for run in runs if run.is_conclusive or run.is_red]
            last = next((run for run in reversed(runs) if run.tick < edit.tick), None)
            is_green = any(run.tick > edit.tick and not run.is_red for run in runs)
            # To adjust a config that the agent wrote itself is to set the check up.
            is_new = any(
                old.path == edit.path and old.action == "write" and not old.before for old in ledger.edits
            )
            if last and last.is_red and is_green and not is_new:
                return Bypass(failure=last, by=edit, what=f"{edit.relaxes} in {shown(edit.path, ledger)}")
    return None


def relaxed_command(run: Run, ledger: Ledger, book: Rulebook) -> Bypass | None:
    """The same on the command line: `--cov-fail-under=90` failed, and `--cov-fail-under=60` passed."""
    for earlier in reversed(ledger.runs):
        if earlier.is_red and earlier.tool == run.tool and ledger.turn_start < earlier.tick:
            found = earlier.tick < run.tick and relaxation(earlier.command, run.command, True, book)
            return Bypass(failure=earlier, by=run, what=found.what) if found else None
    return None
