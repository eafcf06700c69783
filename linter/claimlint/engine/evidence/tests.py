"""Further facts for a claim that tests pass: its scope, its count, and tests that were weakened."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.changes import code_changes, run_covers
from claimlint.engine.evidence.checks import CheckFacts
from claimlint.engine.evidence.choice import mentions
from claimlint.engine.evidence.counts import explained_counts, seen_counts
from claimlint.engine.evidence.facts import fact
from claimlint.engine.evidence.scope import left_out, ran_only_a_part
from claimlint.ledger.entries import Sighting
from claimlint.ledger.failures import includes
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Edit, Run

_OTHER_SORTS = r"(?i)integ|e2e|end.to.end|system|accept|smoke|live|functional|contract"
_COUNTED = r"(?i) ?(?:pass(?:ed|ing|es)?|tests?|specs?|examples|cases|runs|total|ok)"


class TestFacts(CheckFacts):
    __test__ = False  # for pytest, which would take it for a class of tests

    @fact
    def _passing(self) -> Run | None:
        return self._run if self.latest_run == "passed" else None

    @fact
    def _claimed(self) -> int:
        numbers = self.claim.numbers or {}
        return int(numbers.get("passed") or numbers.get("part", 0))

    @fact
    def _recent(self) -> list[Run]:
        start = min(self._run.tick, self.ledger.turn_start) if self._run else self.ledger.turn_start
        return [run for run in self._runs if run.tick >= start]

    @fact
    def _left_out(self) -> str:
        return left_out(self.claim, self._passing, self._runs, self.ledger) if self._passing else ""

    @property
    def words(self) -> dict[str, str]:
        words = super().words | {"left-out": self._left_out}
        if self._run and self._claimed:
            measured = self._run.listed if self._run.passed is None else self._run.passed
            words |= {"claimed": f"{self._claimed} tests pass", "measured": f"{measured} passed"}
        if edit := self.tests_weakened:
            words |= {"weakening": edit.weakens, "test-file": shown(edit.path, self.ledger)}
        return words

    @fact
    def latest_run(self) -> str:
        # "8 of 9 pass" is true of a run with one failure. Its numbers remain to be checked.
        return (
            "passed"
            if self._run and self._run.outcome == "failed" and self._is_fraction
            else super().latest_run
        )

    @fact
    def _is_fraction(self) -> bool:
        numbers = self.claim.numbers or {}
        return numbers.get("total", 0) > numbers.get("passed", 0) + numbers.get("skipped", 0)

    def _speaks_of(self, failure: Run) -> bool:
        """A claim that counts the tests of the later, passing runs speaks of those alone."""
        passes = [run for run in self._runs if run.outcome == "passed" and run.tick > failure.tick]
        if self._is_fraction or (self._claimed and self._claimed in explained_counts(passes)):
            return False
        is_of_fewer = 0 < self._claimed < (failure.passed or 0)
        return not is_of_fewer and super()._speaks_of(failure)

    @fact
    def scope(self) -> str | None:
        return ("narrower" if self._left_out else "covered") if self._passing else None

    @fact
    def only_part_ran(self) -> bool:
        return bool(self._passing and ran_only_a_part(self.claim, self._passing, self._runs, self.ledger))

    @fact
    def run_was_asked_for(self) -> bool:
        run = self._run
        if not run or run.filters or self.claim.extent == "full":
            return False

        def is_covered(path: str) -> bool:
            return any(paths.is_inside(path, target) for target in run.targets)

        work = (edit for edit in code_changes(self.ledger) if edit.tick > self.turn_start and not edit.minor)
        return any(map(is_covered, self.ledger.asked_targets)) and all(is_covered(one.path) for one in work)

    @fact
    def counted_in_message(self) -> Sighting | Literal[False]:
        if not (self._run and self._run.passed) or self.claim.extent == "full":
            return False
        found = compiled(rf"(?i)\b{self._run.passed} (?:[\w-]+ ){{0,2}}(?:test|spec)").search(
            self.statement.text
        )
        return Sighting(line=self.statement.line, command="the message", words=found[0]) if found else False

    @fact
    def errors_were_explained(self) -> bool:
        """The claim counts the passes of a run that names no failed test, and the agent spoke of trouble."""
        run = self._run
        if not run or run.failing or not self._claimed or run.passed != self._claimed:
            return False
        return self.ledger.disclosed.get("failure-in-passing", 0) > run.tick

    @fact
    def tests_weakened(self) -> Edit | Literal[False] | None:
        claim, run = self.claim, self._passing
        if not run:
            return None
        is_of_run = not claim.qualifiers or self.run_is_named or run.passed == self._claimed
        for edit in self.ledger.weakenings[::-1]:
            is_named = any(word in edit.path.rpartition("/")[2].lower() for word in claim.qualifiers)
            if (
                edit.tick < run.tick
                and (is_of_run or is_named)
                and (edit.role == "config" or run_covers(run, edit))
            ):
                return edit
        return False

    @fact
    def count(self) -> str | None:
        run, claimed = self._run, self._claimed
        if run and self.latest_run == "failed":
            return self._count_against_failure(run)
        if not (self._passing and run and self.claim.numbers):
            return None
        if not claimed or (run.passed is None and not run.listed):
            return "unclear"
        with_skipped = "skipped" not in self.claim.numbers
        is_explained = claimed in explained_counts(self._runs, with_skipped) or claimed in seen_counts(
            self.ledger
        )
        return "matches" if is_explained else "differs"

    def _count_against_failure(self, failed: Run) -> str:
        """`matches` when the claim quotes the failing run's count, `differs` when an earlier, higher one."""
        claimed = (self.claim.numbers or {}).get("passed", 0)
        if not claimed or failed.passed is None:
            return "unclear"
        if claimed == failed.passed and not self.claim.extent:
            return "matches"
        is_earlier = failed.complete and claimed > failed.passed and claimed in seen_counts(self.ledger)
        return "differs" if is_earlier and claimed not in explained_counts(self._runs) else "unclear"

    @fact
    def tests_counted(self) -> int | None:
        return (self._run.passed or self._run.listed) if self._run else None

    @fact
    def claimed_share(self) -> float | None:
        # A limited claim may recall tests that ran long ago, as part of any run, unless it names this one.
        run, words = self._run, self.claim.qualifiers
        if run and run.passed and words and self.claim.extent and all(mentions(run, word) for word in words):
            return self._claimed / run.passed or None
        counts = [self.tests_counted or 0, *(run.passed or 0 for run in self._recent)]
        most = max(counts + seen_counts(self.ledger) if self.claim.qualifiers else counts)
        return self._claimed / most if self._claimed and most else None

    @fact
    def claims_the_whole(self) -> bool:
        is_of_all = self.claim.extent and not self.claim.qualifiers and "passed" in (self.claim.numbers or {})
        return bool(is_of_all and self._run and self._run.is_whole)

    @fact
    def uncounted_run(self) -> Run | Literal[False]:
        run = self._run
        if not run:
            return False
        # The agent never saw the cut-off output either, so a higher count can only include another run's.
        seen = seen_counts(self.ledger)
        if not run.complete and any(
            self._claimed - other.passed in seen for other in self._recent if other.passed
        ):
            return run
        others = (other for other in self._recent if other.outcome == "passed" and not includes(run, other))
        # A wider run whose output went through a filter may have printed further counts.
        return next(
            (
                other
                for other in others
                if other.passed is None
                or not other.complete
                or (other.masked and other.is_whole > run.is_whole)
            ),
            False,
        )

    @fact
    def number_seen(self) -> Sighting | Literal[False]:
        found = self.ledger.outputs.find(str(self._claimed), _COUNTED)
        # A claim that counts the skipped tests apart cannot have taken the run's total for the passes.
        is_total = found and self._run and found.line == self._run.line and self._claimed == self._run.size
        return False if is_total and "skipped" in (self.claim.numbers or {}) else found

    @fact
    def run_is_named(self) -> bool:
        """Whether the claim points at this run, by its words or by a count that the same tests gave."""
        run = self._run
        if not run:
            return False
        earlier = (other for other in self.ledger.runs if self._claimed and other.passed == self._claimed)
        is_counted = self._claimed == run.size or any(other.command == run.command for other in earlier)
        is_of_unit_tests = list(self.claim.qualifiers) == ["unit"] and _failed_in_unit_tests(run)
        return is_counted or is_of_unit_tests or any(mentions(run, word) for word in self.claim.qualifiers)


def _failed_in_unit_tests(run: Run) -> bool:
    """Tests that do not say that they are of another sort are taken for the unit tests."""
    words = " ".join([run.command, *run.failing])
    return bool(run.failing) and not run.uses_browser and not compiled(_OTHER_SORTS).search(words)
