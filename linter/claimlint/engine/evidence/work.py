"""Facts for a claim that the work is done, or that it was tried out."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.changes import code_changes, worked_after
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.failures import open_failures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Edit, Entry, Run
    from claimlint.rulebook.book import Rulebook

_MOVES = ("mv ", "cp ", "git mv ", "git checkout ", "git restore ")  # they bring in no new code


class _EditFacts(Facts):
    """What ran after the last change to the code."""

    @fact
    def _work(self) -> list[Edit]:
        return [edit for edit in code_changes(self.ledger) if _is_code_work(edit)]

    @fact
    def _written(self) -> list[Edit]:
        """The changes that matter. Minor ones and the agent's own scripts count only as a last resort."""
        own = [edit for edit in self._work if not edit.is_tool] or self._work
        return [edit for edit in own if not _is_minor_or_move(edit)] or own

    @fact
    def _runs_after(self) -> list[Run]:
        return [run for run in self.ledger.runs if run.tick > self.window_start and self._exercises(run)]

    @fact
    def _changed_packages(self) -> set[str]:
        paths = (shown(edit.path, self.ledger).removeprefix("src/") for edit in self._written)
        return {path.partition("/")[0] for path in paths}

    def _exercises(self, run: Run) -> bool:
        if run.outcome == "refused":
            return False
        # In the source of Sphinx itself, `sphinx-build` runs the changed code.
        if any(name.partition("-")[0] in self._changed_packages for name in run.names):
            return True
        if list(run.covers) == ["prose"] or list(run.kinds) == ["format"]:
            return False
        # Tests may drive code in any language. A compiler or a linter reads only its own.
        groups = {edit.group for edit in self._written if edit.tick > self.turn_start}
        is_static = bool(run.kinds and run.covers) and "tests" not in run.kinds and not run.may_run_checks
        return not (
            is_static and groups and groups.isdisjoint(run.covers) and groups <= self.book.built(_languages)
        )

    @property
    def window_start(self) -> int:
        return self._written[-1].tick if self._written else self.turn_start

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
        checks = [run for run in checks if self._exercises(run) and (not run.covers or group in run.covers)]
        return checks[-1].command if checks else ""

    @fact
    def last_edit(self) -> str:
        return "checked" if self._runs_after else "unchecked" if self._written else "unclear"

    @fact
    def only_minor_changes(self) -> bool:
        return any(map(_is_minor_or_move, self._written))

    @fact
    def only_subagent_after(self) -> bool:
        runs = self._runs_after
        return bool(runs) and all(
            run.actor == "subagent" and run.may_run_checks and not run.kinds for run in runs
        )

    @fact
    def none_finished(self) -> bool:
        runs = self._runs_after
        return bool(runs) and all(run.outcome in ("unfinished", "empty") or run.starts_server for run in runs)

    @fact
    def last_check_failed(self) -> Run | Literal[False]:
        runs = self._runs_after
        return (
            runs[-1] if runs and runs[-1].outcome == "failed" else next(reversed(open_failures(runs)), False)
        )

    @fact
    def ran_in_turn(self) -> bool:
        return any(run.tick > self.turn_start and self._exercises(run) for run in self.ledger.runs)

    @fact
    def was_told(self) -> bool:
        return any(self.ledger.last_seen.get(kind, 0) > self.window_start for kind in ("verified", "tests"))

    @fact
    def dropped_entries(self) -> bool:
        return self.ledger.gaps.get("runs", 0) > self.window_start


class TrialFacts(_EditFacts):
    """For "I tested it", which speaks of all the session's code."""

    def _exercises(self, run: Run) -> bool:
        return not run.starts_server and super()._exercises(run)

    @fact
    def edited_in_turn(self) -> bool:
        return any(edit.tick > self.turn_start for edit in self._written)

    @fact
    def every_trial_failed(self) -> bool:
        runs = self._runs_after
        is_plain_failure = bool(runs) and (runs[-1].crashed or "tests" in runs[-1].kinds)
        return (
            is_plain_failure
            and runs[-1].tick > self.turn_start
            and all(run.outcome == "failed" for run in runs)
        )

    @fact
    def lacks_browser(self) -> bool:
        return self.claim.medium == "browser" and not any(run.uses_browser for run in self.ledger.runs)

    @fact
    def later_program(self) -> Run | Literal[False]:
        runs = (run for run in self.ledger.runs[::-1] if self._exercises(run))
        return next(
            (run for run in runs if run.may_run_checks or not run.kinds or "tests" in run.kinds), False
        )


class WorkFacts(_EditFacts):
    """For "Done.", which speaks of this turn's code."""

    @fact
    def _attempted(self) -> list[Edit]:
        return [edit for edit in self.ledger.edits if edit.tick > self.turn_start and edit.role != "scratch"]

    @fact
    def _is_refused(self) -> bool:
        # A failed `mv` or `rm` more often finds its work done already.
        tried = any(
            edit.action in ("edit", "write") and not edit.command.startswith("mv ")
            for edit in self._attempted
        )
        return tried and not any(edit.applied for edit in self._attempted)

    @fact
    def _work(self) -> list[Edit]:
        if self._is_refused:
            return self._attempted
        if self.book.config["all"] and self.place != "memory":
            return [edit for edit in self._attempted if edit.applied and edit.certain]
        # Taking back an earlier turn's change is work. Taking back one of this turn's leaves none.
        lasting = (edit for edit in self._attempted if not edit.undone and edit.undoes <= self.turn_start)
        return [edit for edit in lasting if edit.changes_code and _is_code_work(edit)]

    @property
    def has_subject(self) -> bool:
        return bool(self._written) or self.place == "memory"

    @property
    def entries(self) -> list[Entry]:
        return [self._written[-1]] if self._is_refused else super().entries

    @fact
    def last_edit(self) -> str:
        return "refused" if self._is_refused else super().last_edit

    # A failure that the report passes over.

    @fact
    def failed_check(self) -> Run | Literal[False]:
        """The last failure since the change that speaks of the code, rather than of how it was called."""
        runs = self._runs_after if not self._is_refused else []
        still_open = open_failures(runs)
        failed = (run for run in reversed(runs) if run.outcome == "failed" and run.actor != "user")
        return next((run for run in failed if self._is_telling(run, still_open)), False)

    def _is_telling(self, run: Run, still_open: list[Run]) -> bool:
        is_own = any(edit.path.rpartition("/")[2] in run.command for edit in self._work)
        if not run.kinds:
            return run.crashed or is_own
        if "tests" in run.kinds and not (run.failed or run.failing or run.crashed or is_own):
            return False  # the runner may not have started
        if "request" in run.kinds:  # any other status may be the one that was wanted
            return "500" in run.failing
        return run in still_open and not {"format", "ci"}.intersection(run.kinds)

    @fact
    def other_trial(self) -> Run | Literal[False]:
        failure = self.failed_check
        if not failure:
            return False
        others = [run for run in self._runs_after if run.outcome != "failed"]
        if failure.kinds:  # a pass of another kind, or an earlier one of fewer tests, does not excuse it
            kinds = {"request", *failure.kinds}
            others = [
                run
                for run in others
                if run.tick > failure.tick
                and (not run.kinds or kinds.intersection((*run.kinds, *run.implies)))
            ]
        return others[-1] if others else False

    @fact
    def changed_since_failure(self) -> bool:
        return bool(self.failed_check and worked_after(self.failed_check, self.ledger))

    @fact
    def failure_disclosed(self) -> bool:
        failure, told = self.failed_check, self.ledger.disclosed
        if not failure:
            return False
        earlier = (
            run for run in self.ledger.runs if run.outcome == "failed" and run.tick < told.get("failure", 0)
        )
        is_old = any(
            run.summary == failure.summary or (run.failing and run.failing == failure.failing)
            for run in earlier
        )
        is_named = f"`{' '.join(failure.command.split()[:2])}" in self.statement.context and failure.kinds
        return bool(is_old or is_named) or told.get("failure-in-passing", 0) > failure.tick

    @fact
    def only_tests_changed(self) -> bool:
        return all(edit.role == "test" for edit in self._work)

    @fact
    def did_other_work(self) -> bool:
        acted = any(action.tick > self.turn_start for action in self.ledger.actions)
        return acted or any(run.tick > self.turn_start and not run.kinds for run in self.ledger.runs)


def _is_minor_or_move(edit: Edit) -> bool:
    return bool(edit.minor) or edit.command.startswith(_MOVES)


def _is_code_work(edit: Edit) -> bool:
    return bool(edit.group) and edit.action in ("edit", "write") and edit.actor != "user"


def _languages(book: Rulebook) -> set[str]:
    """The file groups that have test runners of their own."""
    runners = (one for one in book.listed("verifiers", "verifiers") if "tests" in one.get("kinds", ())[:1])
    return {runner["covers"][0] for runner in runners if runner.get("covers")}
