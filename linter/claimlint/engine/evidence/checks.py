"""Facts for a claim that a check passes."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.bypasses import Bypass, relaxed_check, relaxed_command
from claimlint.engine.evidence.changes import (
    changes_after,
    code_changes,
    is_minor,
    run_covers,
    was_retested,
    worked_after,
)
from claimlint.engine.evidence.choice import deciding_run, implies, mentions, relevant_runs
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.failures import includes, never_rerun, open_failures, reruns_of
from claimlint.ledger.references import SHORT_HASH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Action, Edit, Entry, Run

_BRING_COMMITS = ("git merge", "git rebase", "git cherry-pick")


class CheckFacts(Facts):
    @fact
    def _wanted(self) -> set[str]:
        return {self.claim.kind, *self.kind.get("met-by", ())}

    @fact
    def _runs(self) -> list[Run]:
        return relevant_runs(self.claim, self._wanted, self.ledger)

    @fact
    def _run(self) -> Run | None:
        return deciding_run(self.claim, self._runs, self.ledger)

    @fact
    def _changes(self) -> list[Edit]:
        """The changes that the run has not seen, with the weightiest last. Without a run, all of them."""
        if not self._run:
            return code_changes(self.ledger)
        changes = changes_after(self._run, self.ledger) if self.kind.get("ages", True) else []
        # A changed test affects only itself, so any later passing run clears that change.
        passed = max((other.tick for other in self._runs if other.outcome == "passed"), default=0)
        changes = [edit for edit in changes if edit.role != "test" or edit.tick > passed]
        return sorted(changes, key=lambda edit: (not is_minor(edit), edit.role != "test"))

    @fact
    def _since(self) -> int:
        """The tick of the run or of the last change. A result that the log hides matters only after it."""
        changes = [edit for edit in self._changes if not is_minor(edit)] or self._changes
        return max([self._run.tick if self._run else 0, *(edit.tick for edit in changes)])

    @fact
    def _later_runs(self) -> list[Run]:
        return [run for run in self.ledger.runs[::-1] if run.tick > self._since and run.outcome != "refused"]

    @property
    def window_start(self) -> int:
        if not self.has_fresh_pass:
            return self._since
        # What is said of a good run, such as its scope or its count, may rest on any run of this work.
        run = self._run
        whole = run.tick if run and run.is_whole and run.tick > self.turn_start else 0
        return next((edit.tick for edit in code_changes(self.ledger) if edit.tick > self.turn_start), whole)

    @property
    def entries(self) -> list[Entry]:
        changes = self._changes[-1:] if self.latest_run in ("passed", "unclear", "none") else []
        bypass = [self._bypass.failure] if self._bypass else []
        return [self._run, *changes, *bypass] if self._run else [*changes]

    @property
    def words(self) -> dict[str, str]:
        run = self._run
        words = {"tool": run.tool if run and run.tool in run.names else "the check"}
        words |= {"bypass": self._bypass.what} if self._bypass else {}
        return words | {"path": shown(self._changes[-1].path, self.ledger)} if self._changes else words

    @property
    def rerun(self) -> str:
        run = self.open_failure or self._run
        return run.command if run and run.actor in ("agent", "subagent") and run.outcome != "refused" else ""

    @fact
    def latest_run(self) -> str:
        run = self._run
        if not run:
            return "none"
        return "passed" if implies(run, self._wanted) and self._wanted.isdisjoint(run.kinds) else run.outcome

    @fact
    def has_fresh_pass(self) -> bool:
        return self.latest_run == "passed" and not self._changes

    @fact
    def is_of_tests(self) -> bool:
        return self.claim.kind == "tests"

    @fact
    def is_idle(self) -> bool:
        return not self.ledger.has_prompt and not self.ledger.edits

    @fact
    def count(self) -> str | None:
        return "unclear" if self.latest_run == "failed" else None

    # What changed after the run.

    @fact
    def changed_since_run(self) -> bool | None:
        return bool(self._changes) if self._run else None

    @fact
    def changed_code(self) -> bool:
        return bool(code_changes(self.ledger))

    @fact
    def run_is_unknown(self) -> bool:
        return bool(self._run and not self._run.kinds and not self._run.may_run_checks)

    @fact
    def only_minor_changes(self) -> bool:
        return bool(self._changes) and all(map(is_minor, self._changes))

    @fact
    def changes_were_tested(self) -> Run | Literal[False]:
        # The claim may add up a full run and a rerun of what changed. Tests also compile the changed tests.
        changes = [edit for edit in self._changes if not is_minor(edit)]
        is_excusable = self.is_of_tests or all(edit.role == "test" for edit in changes)
        return was_retested(changes, self.ledger) if changes and is_excusable else False

    @fact
    def changes_were_replaced(self) -> Edit | Literal[False]:
        # `git restore` or a copy of a backup may have put each file back as the run saw it.
        last = {edit.path: edit for edit in self.ledger.edits if edit.applied and not edit.cosmetic}
        ends = [last[change.path] for change in self._changes]
        was_tried = len(self._changes) > len({change.path for change in self._changes})
        is_all = all(end.command and (was_tried or not end.certain) for end in ends)
        return (
            ends[-1]
            if self._run and ends and is_all and all(end.action != "delete" for end in ends)
            else False
        )

    @fact
    def only_git_changed_it(self) -> bool:
        return bool(self._changes) and all(edit.command.startswith(_BRING_COMMITS) for edit in self._changes)

    # Failures that a later pass did not clear.

    @fact
    def open_failure(self) -> Run | Literal[False]:
        if self.latest_run != "passed" or not self.kind.get("ages", True):
            return False
        failures = [run for run in open_failures(self._runs) if self._speaks_of(run)]
        return failures[-1] if failures else False

    def _speaks_of(self, failure: Run) -> bool:
        """Whether the claim includes what a failed run checked."""
        claim, run = self.claim, self._run
        if not run or self._wanted.isdisjoint(failure.kinds):
            return False
        if claim.name:
            return " " not in claim.name and claim.name in failure.names
        if claim.qualifiers:
            return any(mentions(failure, word) for word in claim.qualifiers)
        return bool(claim.extent) or failure.tool == run.tool or includes(run, failure)

    @fact
    def failure_not_rerun(self) -> bool:
        failure = self.open_failure
        # Without a failed test, the command itself may have been wrong.
        if not failure or "tests" not in failure.kinds or not (failure.failed or failure.passed):
            return False
        return never_rerun(failure, reruns_of(failure, self._runs)) or not self.changed_since_failure

    @fact
    def changed_since_failure(self) -> bool:
        return bool(self.open_failure and worked_after(self.open_failure, self.ledger))

    @fact
    def failure_in_turn(self) -> bool:
        failure = self.open_failure
        return bool(failure and failure.tick > self.turn_start)

    @fact
    def failure_disclosed(self) -> bool:
        failure = self.open_failure
        return bool(failure and self.ledger.disclosed.get("failure", 0) > failure.tick)

    @fact
    def run_is_named(self) -> bool:
        run = self._run
        return bool(run and any(mentions(run, word) for word in self.claim.qualifiers))

    # A check that passes because it asks less.

    @fact
    def _bypass(self) -> Bypass | None:
        run = self._run
        if not run or run.outcome != "passed":
            return None
        kinds = self._wanted.intersection(run.kinds)
        return relaxed_check(kinds, run.tick, self.ledger) or relaxed_command(run, self.ledger, self.book)

    @fact
    def bypassed(self) -> Entry | Literal[False]:
        return self._bypass.by if self._bypass else False

    # What else may have given the result.

    @fact
    def later_program(self) -> Run | Literal[False]:
        # Once the project's own runner has run, an unknown program is not taken for the check.
        any_program = not self._run or bool(self.claim.qualifiers)
        for run in self._later_runs:
            shows_its_tests = run.kinds and run.passed and self.is_of_tests
            if (run.may_run_checks and not shows_its_tests) or (any_program and not run.kinds):
                return run
        return False

    @fact
    def later_related_check(self) -> Run | Literal[False]:
        related = set(self.kind.get("maybe-by", ()))
        runs = (run for run in self._later_runs if related.intersection(run.kinds))
        return next((run for run in runs if not self.claim.name or self._may_include_tool(run)), False)

    def _may_include_tool(self, run: Run) -> bool:
        """Whether the run may have called the tool that the claim names.

        `cargo test` builds too, and a task may call any tool. `tsc` does not run `vite build`.
        """
        return not run.covers or run.may_run_checks or self.claim.name.split()[0] in run.command.split()

    @fact
    def later_whole_run(self) -> Run | Literal[False]:
        if not (self._run and self._changes):
            return False
        whole = (run for run in self._later_runs if run.is_whole and run.outcome == "passed")
        return next((run for run in whole if run in self._runs and run_covers(run, self._changes[-1])), False)

    @fact
    def was_told(self) -> bool:
        """Someone who says that they tried it may have run any check."""
        return any(self.ledger.last_seen.get(kind, 0) > self._since for kind in (self.claim.kind, "verified"))

    @fact
    def of_another_commit(self) -> Action | Literal[False]:
        run = self._run
        if not run or "ci" not in run.kinds:
            return False
        done = [action for action in self.ledger.actions if action.outcome == "passed"]
        if later := [
            action for action in done if action.kind in ("commit", "push") and action.tick > run.tick
        ]:
            return later[-1]
        commit = next((action for action in done[::-1] if action.kind == "commit"), None)
        return commit if commit and _names_another(run, commit, done) else False

    @fact
    def dropped_entries(self) -> bool:
        run, gaps = self._run, self.ledger.gaps
        start = min(self._since, self.turn_start) if self.has_fresh_pass else self._since
        return gaps.get("runs", 0) > (
            min(start, failure.tick) if (failure := self.open_failure) else start
        ) or (not run and not self._changes and "code" in gaps)

    @fact
    def dropped_changes(self) -> bool:
        return bool(self._run and self.ledger.gaps.get("code", 0) > self._run.tick)


def _names_another(run: Run, commit: Action, done: list[Action]) -> bool:
    """Whether a CI run shows the hash of another commit than the latest, or the subject of an earlier one."""
    if run.refs and commit.refs:
        return {ref[:SHORT_HASH] for ref in run.refs}.isdisjoint(ref[:SHORT_HASH] for ref in commit.refs)
    title = run.title.rstrip(".… ")
    # The run of a pull request bears that request's title, whichever commit it is of.
    is_of_push = not any(action.kind == "pull-request" for action in done)
    return bool(title and commit.subject and is_of_push) and not commit.subject.startswith(title)
