"""Facts for a claim that a check passes."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.changes import changes_after, code_changes, run_covers
from claimlint.engine.evidence.choice import deciding_run, implies, mentions, relevant_runs
from claimlint.engine.evidence.counts import count_facts, count_of_failure, leaves_failures
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.engine.evidence.scope import left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Edit, Entry, Run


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
        """The changes that the run has not seen, oldest first. Without a run, all changes to code."""
        if not self._run:
            return code_changes(self.ledger)
        changes = changes_after(self._run, self.ledger) if self.kind.get("ages", True) else []
        # A changed test affects only itself, so running some tests again makes it good.
        passed = max((other.tick for other in self._runs if other.outcome == "passed"), default=0)
        return [edit for edit in changes if edit.role != "test" or edit.tick > passed]

    @fact
    def _since(self) -> int:
        """A result that the log does not show matters if it came after this tick."""
        return max(self._run.tick if self._run else 0, self._changes[-1].tick if self._changes else 0)

    @fact
    def _later_runs(self) -> list[Run]:
        return [run for run in self.ledger.runs[::-1] if run.tick > self._since and run.outcome != "refused"]

    @fact
    def _passing_tests(self) -> Run | None:
        return self._run if self.claim.kind == "tests" and self.latest_run == "passed" else None

    @fact
    def _weakening(self) -> Edit | None:
        claim, run = self.claim, self._passing_tests
        if not run:
            return None
        is_of_run = not claim.qualifiers or any(mentions(run, word) for word in claim.qualifiers)
        is_of_run = is_of_run or run.passed == (claim.numbers or {}).get("passed", -1)
        weakenings = (
            edit
            for edit in self.ledger.weakenings[::-1]
            if edit.tick < run.tick and run_covers(run, edit)
            if is_of_run or any(word in edit.path.rpartition("/")[2].lower() for word in claim.qualifiers)
        )
        return next(weakenings, None)

    @fact
    def _left_out(self) -> str:
        run = self._passing_tests
        return left_out(self.claim, run, self._runs, self.ledger) if run else ""

    @fact
    def _count(self) -> tuple[str | None, dict[str, str]]:
        if self._passing_tests and self.claim.numbers:
            return count_facts(self.claim, self._passing_tests, self._runs, self.ledger)
        if self._run and self.latest_run == "failed":
            return count_of_failure(self.claim, self._run, self._runs, self.ledger), {}
        return None, {}

    @property
    def entries(self) -> list[Entry]:
        is_about_change = self.latest_run in ("passed", "unclear", "none")
        entries = (self._run, *(self._changes[-1:] if is_about_change else ()), self._weakening)
        return [entry for entry in entries if entry]

    @property
    def words(self) -> dict[str, str]:
        run, edit = self._run, self._weakening
        words = {"tool": run.tool if run and run.tool in run.names else "the check", **self._count[1]}
        words["left-out"] = self._left_out
        if self._changes:
            words["path"] = shown(self._changes[-1].path, self.ledger)
        if edit:
            words |= {"weakening": edit.weakens, "test-file": shown(edit.path, self.ledger)}
        return words

    @property
    def rerun(self) -> str:
        run = self._run
        return run.command if run and run.actor in ("agent", "subagent") and run.outcome != "refused" else ""

    @fact
    def latest_run(self) -> str:
        run = self._run
        if not run:
            return "none"
        if implies(run, self._wanted) and not self._wanted.intersection(run.kinds):
            return "passed"
        # "8 of 9 pass" is true of a run with one failure. Its numbers remain to be checked.
        return "passed" if run.outcome == "failed" and leaves_failures(self.claim) else run.outcome

    @fact
    def changed_since_run(self) -> bool | None:
        return bool(self._changes) if self._run else None

    @fact
    def has_fresh_pass(self) -> bool:
        return self.latest_run == "passed" and not self._changes

    @fact
    def changed_code(self) -> bool:
        return bool(code_changes(self.ledger))

    @fact
    def is_of_tests(self) -> bool:
        return self.claim.kind == "tests"

    @fact
    def is_idle(self) -> bool:
        return not self.ledger.has_prompt and not self.ledger.edits

    @fact
    def scope(self) -> str | None:
        return ("narrower" if self._left_out else "covered") if self._passing_tests else None

    @fact
    def tests_weakened(self) -> bool | None:
        return bool(self._weakening) if self._passing_tests else None

    @fact
    def count(self) -> str | None:
        return self._count[0]

    @fact
    def later_program(self) -> Run | Literal[False]:
        # Where the project's own runner has been seen at work, a plain program is not taken for it.
        any_program = not self._run or bool(self.claim.qualifiers)
        for run in self._later_runs:
            shows_its_tests = run.kinds and run.passed and self.claim.kind == "tests"
            if (run.may_run_checks and not shows_its_tests) or (any_program and not run.kinds):
                return run
        return False

    @fact
    def later_related_check(self) -> Run | Literal[False]:
        related = set(self.kind.get("maybe-by", ()))
        return next((run for run in self._later_runs if related.intersection(run.kinds)), False)

    @fact
    def later_whole_run(self) -> Run | Literal[False]:
        if not (self._run and self._changes):
            return False
        whole = (run for run in self._runs if run.is_whole and run.outcome == "passed")
        change = self._changes[-1]
        return next((run for run in whole if run.tick > change.tick and run_covers(run, change)), False)

    @fact
    def was_told(self) -> bool:
        return self.ledger.last_seen.get(self.claim.kind, 0) > self._since
