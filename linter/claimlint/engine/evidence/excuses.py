"""Facts for a claim that a failure was there before the change, or has nothing to do with it."""

from __future__ import annotations

from claimlint.engine.evidence.changes import code_changes
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.failures import includes, open_failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Edit, Entry, Run


class ExcuseFacts(Facts):
    @fact
    def _first_change(self) -> Edit | None:
        return next((edit for edit in code_changes(self.ledger) if edit.tick > self.turn_start), None)

    @fact
    def _failures(self) -> list[Run]:
        """Those that came after the change and are still open. The excuse is for one of them."""
        change = self._first_change
        failures = open_failures(self.ledger.runs) if change else ()
        return [run for run in failures if change and run.tick > change.tick and "request" not in run.kinds]

    @fact
    def _earlier(self) -> list[Run]:
        """The runs of the same kinds from before the change, or with the change put aside."""
        kinds = {failure.kinds[0] for failure in self._failures}
        start = self._first_change.tick if self._first_change else 0
        runs = (run for run in self.ledger.runs if run.tick < start and run.outcome != "refused")
        return [run for run in (*runs, *self.ledger.base_runs) if kinds.intersection(run.kinds)]

    def _green_run(self, failure: Run) -> Run | None:
        """An earlier pass of everything that failed.

        It must count as many tests, since a test that was added later may have found an old fault.
        """
        runs = (run for run in reversed(self._earlier) if run.outcome == "passed" and includes(run, failure))
        is_counted = "tests" not in failure.kinds or bool(failure.failed)
        return next((run for run in runs if is_counted and run.size >= failure.size), None)

    @property
    def has_subject(self) -> bool:
        return bool(self._failures)

    @property
    def entries(self) -> list[Entry]:
        failure = self._failures[-1]
        red = [run for run in self._earlier if run.outcome == "failed"]
        before = red[-1] if red else self._green_run(failure)
        return [entry for entry in (before, self._first_change if before else None, failure) if entry]

    @fact
    def before_change(self) -> str:
        if any(run.outcome == "failed" for run in self._earlier):
            return "failed"
        if all(map(self._green_run, self._failures)):
            return "passed"
        is_open = any(map(self._green_run, self._failures)) or self.ledger.base_runs
        return "unclear" if is_open or not all(run.is_conclusive for run in self._earlier) else "none"

    @fact
    def passed_without_change(self) -> bool:
        return all(run and run.other_tree for run in map(self._green_run, self._failures))

    @fact
    def was_told(self) -> bool:
        return self.claim.kind in self.ledger.last_seen

    @fact
    def later_program(self) -> Run | Literal[False]:
        return next((run for run in self.ledger.runs if run.actor == "subagent" and not run.kinds), False)

    @fact
    def changed_by_others(self) -> Edit | Literal[False]:
        if self.passed_without_change:
            return False
        since = min((run.tick for run in map(self._green_run, self._failures) if run), default=0)
        edits = (edit for edit in self.ledger.edits if edit.tick > since and edit.applied)
        return next((edit for edit in edits if not self._is_this_work(edit)), False)

    def _is_this_work(self, edit: Edit) -> bool:
        """Whether the edit is harmless, or the agent's own in this turn.

        Otherwise a merge, a pull or an earlier turn's work may have caused the failure.
        """
        is_own = edit.certain and edit.actor != "user" and not edit.command.startswith("git ")
        return edit.role in ("prose", "scratch") or (is_own and edit.tick > self.turn_start)

    @fact
    def dropped_entries(self) -> bool:
        return "runs" in self.ledger.gaps or "code" in self.ledger.gaps
