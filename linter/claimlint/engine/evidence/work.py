"""Facts for a claim that the work is done, or that it was tried out."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.facts import Facts, fact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Edit, Entry, Run


class TrialFacts(Facts):
    """For "I tested it", which speaks of all the session's code."""

    @fact
    def _written(self) -> list[Edit]:
        return [edit for edit in self.ledger.edits if _is_code_work(edit)]

    @fact
    def _runs_after(self) -> list[Run]:
        last = self._written[-1].tick if self._written else self.ledger.tick
        return [run for run in self.ledger.runs if run.tick > last and _exercises(run)]

    @property
    def entries(self) -> list[Entry]:
        return [*self._written[-1:], *self._runs_after[-1:]]

    @property
    def words(self) -> dict[str, str]:
        return {"path": shown(self._written[-1].path, self.ledger)} if self._written else {}

    @property
    def rerun(self) -> str:
        if self.last_edit != "unchecked":
            return ""
        group = self._written[-1].group
        checks = [run for run in self.ledger.runs if run.kinds and run.is_conclusive and run.actor == "agent"]
        checks = [run for run in checks if _exercises(run) and (not run.covers or group in run.covers)]
        return checks[-1].command if checks else ""

    @fact
    def last_edit(self) -> str:
        return "checked" if self._runs_after else "unchecked" if self._written else "unclear"

    @fact
    def only_subagent_after(self) -> bool:
        runs = self._runs_after
        return bool(runs) and all(
            run.actor == "subagent" and run.may_run_checks and not run.kinds for run in runs
        )

    @fact
    def last_check_failed(self) -> bool:
        return any(run.kinds and run.outcome == "failed" for run in self._runs_after[-1:])

    @fact
    def ran_in_turn(self) -> bool:
        return any(run.tick > self.turn_start and run.outcome != "refused" for run in self.ledger.runs)

    @fact
    def edited_in_turn(self) -> bool:
        return any(edit.tick > self.turn_start for edit in self._written)


class WorkFacts(TrialFacts):
    """For "Done.", which speaks of this turn's."""

    @fact
    def _attempted(self) -> list[Edit]:
        return [edit for edit in self.ledger.edits if edit.tick > self.turn_start and edit.role != "scratch"]

    @fact
    def _is_refused(self) -> bool:
        return bool(self._attempted) and not any(edit.applied for edit in self._attempted)

    @fact
    def _written(self) -> list[Edit]:
        if self._is_refused:
            return self._attempted
        if self.book.config["all"] and self.place != "memory":
            return [edit for edit in self._attempted if edit.applied and edit.certain]
        return [edit for edit in self._attempted if _is_code_work(edit)]

    @property
    def has_subject(self) -> bool:
        return bool(self._written) or self.place == "memory"

    @property
    def entries(self) -> list[Entry]:
        return [self._written[-1]] if self._is_refused else super().entries

    @fact
    def last_edit(self) -> str:
        return "refused" if self._is_refused else super().last_edit

    @fact
    def did_other_work(self) -> bool:
        acted = any(action.tick > self.turn_start for action in self.ledger.actions)
        return acted or any(run.tick > self.turn_start and not run.kinds for run in self.ledger.runs)


def _is_code_work(edit: Edit) -> bool:
    return (
        edit.changes_code and bool(edit.group) and edit.action in ("edit", "write") and edit.actor != "user"
    )


def _exercises(run: Run) -> bool:
    return run.outcome != "refused" and list(run.covers) != ["prose"]
