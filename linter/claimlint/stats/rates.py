"""A proportion with its interval, and the test of whether two of them differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import ceil, erfc, sqrt
from typing import NamedTuple

# Quantiles of the standard normal distribution: for 95% on two sides, and for a power of 80%.
_Z_LEVEL = 1.959963984540054
_Z_POWER = 0.8416212335729143

# The same quantile of Student's t, for 1 to 4 degrees of freedom.
_T_LEVELS = (12.706204736, 4.302652730, 3.182446305, 2.776445105)

_FEWEST_TO_SCALE = 10  # a smaller sample has an interval so wide that it would squash the others


class _Counts(NamedTuple):
    hits: int
    total: int


class Rate(_Counts):
    """`hits` of `total`. Shares and bounds run from 0 to 1."""

    sessions: tuple[tuple[int, int], ...] = ()  # the hits and total of each; none when all are independent

    @classmethod
    def of(cls, cases: Iterable[tuple[Hashable, bool]]) -> Rate:
        """The rate among cases, each given as its session and whether it is a hit."""
        hits: Counter[Hashable] = Counter()
        totals: Counter[Hashable] = Counter()
        for session, is_hit in cases:
            hits[session] += is_hit
            totals[session] += 1
        return cls.across((hits[session], total) for session, total in totals.items())

    @classmethod
    def across(cls, sessions: Iterable[tuple[int, int]]) -> Rate:
        """The rate over sessions, each given as its hits and its total."""
        counts = tuple(sorted((hits, total) for hits, total in sessions if total))
        if any(not 0 <= hits <= total for hits, total in counts):
            raise ValueError("a session's hits must lie between 0 and its total")
        rate = cls(sum(hits for hits, _ in counts), sum(total for _, total in counts))
        rate.sessions = counts
        return rate

    @property
    def share(self) -> float:
        return self.hits / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval at the effective sample size. An empty sample rules nothing out."""
        if not self.total:
            return 0.0, 1.0
        size, square = self.effective_total, _Z_LEVEL**2
        middle = (size * self.share + square / 2) / (size + square)
        reach = _Z_LEVEL * sqrt(size * self.share * (1 - self.share) + square / 4) / (size + square)
        # At the ends, rounding would leave the share a hair outside its own interval.
        return middle - reach if self.hits else 0.0, middle + reach if self.hits < self.total else 1.0

    @property
    def effective_total(self) -> float:
        """How many independent cases would tell as much. docs/stats.md gives the method."""
        if len(self.sessions) in (0, self.total):
            return self.total
        # The effective size if a session's cases always agree. That is assumed when the data cannot tell.
        fewest = self.total**2 / sum(total**2 for _, total in self.sessions)
        if len(self.sessions) == 1 or self.hits in (0, self.total):
            return fewest
        for_few_sessions = (_t_level(self.total - 1) / _t_level(len(self.sessions) - 1)) ** 2
        return max(fewest, self.total / self._design_effect() * for_few_sessions)

    def _design_effect(self) -> float:
        """The share's variance between sessions, over that of independent cases. It is at least 1."""
        count, share = len(self.sessions), self.share
        squares = sum((hits - share * total) ** 2 for hits, total in self.sessions)
        variance = count / (count - 1) * squares / self.total**2
        return max(1.0, variance / (share * (1 - share) / (self.total - 1)))


def _t_level(freedom: int) -> float:
    """Past the table, the series of Abramowitz and Stegun (26.7.5) is right to within 0.001."""
    if freedom <= len(_T_LEVELS):
        return _T_LEVELS[freedom - 1]
    z = _Z_LEVEL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def scale_top(rates: Sequence[Rate]) -> float:
    """Where the scale of a chart of these rates should end."""
    solid = [rate for rate in rates if rate.total >= _FEWEST_TO_SCALE] or rates
    return max(rate.interval[1] for rate in solid)


def p_value(one: Rate, other: Rate) -> float:
    """Of the pooled, two-sided z-test, at the effective sample sizes. Neither sample may be empty."""
    pooled = (one.hits + other.hits) / (one.total + other.total)
    error = sqrt(pooled * (1 - pooled) * (1 / one.effective_total + 1 / other.effective_total))
    return erfc(abs(one.share - other.share) / error / sqrt(2)) if error else 1.0


def sample_needed(one: float, other: float) -> int:
    """How large each of two groups must be for that test to tell two shares apart, four times in five."""
    mean = (one + other) / 2
    if_same = _Z_LEVEL * sqrt(2 * mean * (1 - mean))
    if_different = _Z_POWER * sqrt(one * (1 - one) + other * (1 - other))
    return ceil(((if_same + if_different) / (one - other)) ** 2)
