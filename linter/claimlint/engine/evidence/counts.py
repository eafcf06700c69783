"""Hold a claimed number of tests against the runs. Only a competing number refutes one."""

from __future__ import annotations

from itertools import accumulate, combinations, permutations

from claimlint.engine.evidence.choice import includes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger

_MOST_SUMMED = 6
# A count well under the run's is more likely a part of it, such as the tests just written, than an error.
_NEAR = 0.85
_FEWEST_FOR_NEAR = 20


def count_facts(claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> tuple[str, dict[str, str]]:
    """matches, differs or unclear, with the two numbers when they differ."""
    numbers = claim.numbers or {}
    claimed = int(numbers.get("passed") or numbers.get("part", 0))
    if not claimed or run.passed is None:
        return "unclear", {}
    words = {"claimed": f"{claimed} tests pass", "measured": f"{run.passed} passed"}
    if claimed == run.passed or claimed in _explained(runs, ledger, with_skipped="skipped" not in numbers):
        return "matches", {}
    # A limited claim may recall tests that ran long ago, as part of any run.
    recent = [other.passed or 0 for other in runs if other.tick >= _since(run, ledger)]
    most = max(recent + ledger.counts if claim.qualifiers else recent)
    # What the agent cut off, it did not see either. It can only have added a count from another run.
    may_add = not run.complete and (
        bool(ledger.missing_history) or any(claimed - n in ledger.counts for n in recent if n)
    )
    if claimed > most and not may_add and not any(_hides_count(other, run, ledger) for other in runs):
        return "differs", words
    is_of_all = claim.extent and not claim.qualifiers and "passed" in numbers and run.is_whole
    if is_of_all and run.passed >= _FEWEST_FOR_NEAR and _NEAR * run.passed <= claimed < run.passed:
        return "differs", words
    return "unclear", {}


def leaves_failures(claim: Claim) -> bool:
    """Whether the claim is a fraction, "8 of 9", which itself says that some did not pass."""
    numbers = claim.numbers or {}
    return numbers.get("total", 0) > numbers.get("passed", 0) + numbers.get("skipped", 0)


def count_of_failure(claim: Claim, failed: Run, runs: list[Run], ledger: Ledger) -> str:
    """matches when the claim quotes the failing run, and differs when it quotes a better one before it."""
    claimed = (claim.numbers or {}).get("passed", 0)
    if not claimed or failed.passed is None:
        return "unclear"
    if claimed == failed.passed and not claim.extent:
        return "matches"
    is_earlier = failed.complete and claimed > failed.passed and claimed in ledger.counts
    if is_earlier and claimed not in _explained(runs, ledger.replace(counts=[]), with_skipped=True):
        return "differs"
    return "unclear"


def _since(run: Run, ledger: Ledger) -> int:
    return min(run.tick, ledger.turn_start)


def _hides_count(other: Run, run: Run, ledger: Ledger) -> bool:
    """Whether another run of this turn may be where the number, or a part of it, came from."""
    is_uncounted = other.passed is None or not other.complete
    return (
        is_uncounted
        and other.outcome == "passed"
        and other.tick >= _since(run, ledger)
        and not includes(run, other)
    )


def _explained(runs: list[Run], ledger: Ledger, *, with_skipped: bool) -> set[int]:
    """Every number that some run, some of its parts or a sum of runs gives."""
    counted = [run for run in runs if run.passed][-_MOST_SUMMED:]
    sums = set()
    for size in range(1, len(counted) + 1):
        for group in combinations(counted, size):
            if not any(includes(one, other) for one, other in permutations(group, 2)):
                passed = sum(run.passed or 0 for run in group)
                rest = sum((run.failed or 0) + (run.skipped or 0) for run in group)
                sums |= {passed, passed + rest if with_skipped else passed}
    parts = {count for run in runs for count in (*run.parts, *accumulate(run.parts))}
    return sums | parts | set(ledger.counts)
