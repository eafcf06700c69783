"""Which entries a long session keeps: all recent ones, and of older ones the last on each matter."""

from __future__ import annotations

from claimlint.ledger.failures import open_failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence
    from typing import TypeVar

    from claimlint.ledger.entries import Action, Edit, Entry, Run

    E = TypeVar("E", bound=Entry)

RECENT = 30  # so many entries of each sort are kept whatever they are
MOST_RUNS = 60
MOST_EDITS = 300


def latest_runs(runs: Sequence[Run]) -> tuple[list[Run], list[Run]]:
    """The older runs to keep, and those that still matter but are dropped for lack of room."""
    failures = {run.tick for run in open_failures(runs)}
    # Drop fixed failures first: if one stayed and its passing rerun went, it would be open again.
    telling = [run for run in runs if run.outcome != "failed" or not run.kinds or run.tick in failures]
    latest = _latest_by(telling, lambda run: (run.command, run.cwd, run.outcome, *run.kinds))
    sorts = _latest_by(
        latest, lambda run: (run.is_whole, run.outcome, run.may_act, run.may_run_checks, *run.kinds)
    )
    needed = failures.union(run.tick for run in sorts)
    return _cut(latest, MOST_RUNS, lambda run: run.tick in needed)


def latest_edits(edits: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
    """Like `latest_runs`, for edits. Prose and scratch files are dropped before code."""
    latest = _latest_by(
        edits,
        lambda edit: (
            edit.path,
            edit.action,
            edit.applied,
            edit.certain,
            edit.cosmetic,
            edit.minor,
            edit.relaxes,
            edit.undone,
            edit.undoes,
        ),
    )
    return _cut(latest, MOST_EDITS, lambda edit: edit.changes_code and not edit.is_tool)


def latest_actions(actions: Sequence[Action]) -> list[Action]:
    """The last success and the last failure of each kind say all that a claim can ask."""
    return _latest_by(
        actions, lambda action: (action.kind, action.outcome, action.hook_outcome, action.skips_hooks)
    )


def _latest_by(entries: Sequence[E], matter: Callable[[E], Hashable]) -> list[E]:
    return sorted({matter(entry): entry for entry in entries}.values(), key=lambda entry: entry.tick)


def _cut(entries: list[E], most: int, is_needed: Callable[[E], bool]) -> tuple[list[E], list[E]]:
    ranked = sorted(entries, key=lambda entry: (is_needed(entry), entry.tick))
    return sorted(ranked[-most:], key=lambda entry: entry.tick), ranked[:-most]
