"""The numbers of tests that runs account for."""

from __future__ import annotations

from itertools import accumulate, combinations, permutations

from claimlint.ledger.failures import includes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger

_MOST_SUMMED = 6  # the sums of more runs would give almost any number


def explained_counts(runs: list[Run], with_skipped: bool = True) -> set[int]:
    """Every number that some run, some of its parts or a sum of runs gives."""
    counted = [run for run in runs if run.passed][-_MOST_SUMMED:]
    sums = set()
    for size in range(1, len(counted) + 1):
        for group in combinations(counted, size):
            if not any(includes(one, other) for one, other in permutations(group, 2)):
                passed = sum(run.passed or 0 for run in group)
                sums |= {passed, sum(run.size for run in group) if with_skipped else passed}
    return sums | {count for run in runs for count in (*run.parts, *accumulate(run.parts))}


def seen_counts(ledger: Ledger) -> list[int]:
    """Those of all the runs that the ledger holds, including runs that later ones have replaced."""
    return [count for run in ledger.runs for count in (run.passed, run.listed, *run.parts) if count]
