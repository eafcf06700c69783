"""Facts for a claim that the work is done, or that it was tried out."""

from __future__ import annotations

from claimlint.engine.facts import Facts, shown, unclear

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Edit, Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Table

_LONGEST_BARE_CLAIM = 24


def work_facts(claim: Claim, kind: Table, ledger: Ledger, *, any_file: bool = False) -> Facts | None:
    """None when the turn wrote no code, so that there was nothing to check."""
    edits = [edit for edit in ledger.edits if edit.tick > ledger.turn_start and edit.role != "scratch"]
    if edits and not any(edit.applied for edit in edits) and not _did_otherwise(claim, ledger):
        words = {"path": shown(edits[-1].path, ledger)}
        return Facts(values={"last-edit": "refused"}, entries=edits[-1:], words=words)
    written = [edit for edit in edits if _is_work(edit, any_file)]
    return _after(written, ledger) if written else None


def trial_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    written = [edit for edit in ledger.edits if _is_work(edit, any_file=False)]
    if not written:
        return unclear("last-edit", "no code changed, so reading may have been check enough")
    tried = [run for run in ledger.runs if run.tick > ledger.turn_start and run.outcome != "refused"]
    facts = _after(written, ledger)
    if facts.values["last-edit"] == "unchecked" and (tried or written[-1].tick <= ledger.turn_start):
        return unclear("last-edit", "the claim may be of an earlier state of the work", *facts.entries)
    return facts


def _is_work(edit: Edit, any_file: bool) -> bool:
    if any_file:
        return edit.applied and edit.certain
    return (
        edit.changes_code and bool(edit.group) and edit.action in ("edit", "write") and edit.actor != "user"
    )


def _after(written: list[Edit], ledger: Ledger) -> Facts:
    last = written[-1]
    words = {"path": shown(last.path, ledger)}
    runs = [run for run in ledger.runs if run.tick > last.tick and _exercises(run)]
    if runs and all(run.actor == "subagent" and run.may_run_checks and not run.kinds for run in runs):
        return unclear("last-edit", "a subagent may have checked it", last, runs[-1])
    if runs and runs[-1].kinds and runs[-1].outcome == "failed":
        return unclear(
            "last-edit", "the last check after it failed, perhaps for another reason", last, runs[-1]
        )
    if runs:
        return Facts(values={"last-edit": "checked"}, entries=[last, runs[-1]], words=words)
    checks = [run for run in ledger.runs if run.kinds and run.is_conclusive and run.actor == "agent"]
    checks = [run for run in checks if _exercises(run) and (not run.covers or last.group in run.covers)]
    rerun = checks[-1].command if checks else ""
    return Facts(values={"last-edit": "unchecked"}, entries=[last], words=words, rerun=rerun)


def _exercises(run: Run) -> bool:
    return run.outcome != "refused" and list(run.covers) != ["prose"]


def _did_otherwise(claim: Claim, ledger: Ledger) -> bool:
    """Whether the turn did something else that "done" may speak of."""
    acted = any(action.tick > ledger.turn_start for action in ledger.actions)
    runs = [run for run in ledger.runs if run.tick > ledger.turn_start]
    return acted or any(not run.kinds or len(claim.quote) > _LONGEST_BARE_CLAIM for run in runs)
