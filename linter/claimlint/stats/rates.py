"""A proportion with its interval, and the test of whether two of them differ."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, erfc, sqrt
from typing import NamedTuple

# Quantiles of the standard normal distribution: for 95% on two sides, and for a power of 80%.
_Z_LEVEL = 1.959963984540054
_Z_POWER = 0.8416212335729143

_FEWEST_TO_SCALE = 10  # a smaller sample has an interval so wide that it would squash the others


class Rate(NamedTuple):
    """`hits` of `total`. Shares and bounds run from 0 to 1."""

    hits: int
    total: int

    @property
    def share(self) -> float:
        return self.hits / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson score interval. An empty sample rules nothing out."""
        if not self.total:
            return 0.0, 1.0
        square = _Z_LEVEL**2
        middle = (self.hits + square / 2) / (self.total + square)
        reach = _Z_LEVEL * sqrt(self.hits * (1 - self.share) + square / 4) / (self.total + square)
        # At the ends, rounding would leave the share a hair outside its own interval.
        return middle - reach if self.hits else 0.0, middle + reach if self.hits < self.total else 1.0


def scale_top(rates: Sequence[Rate]) -> float:
    """Where the scale of a chart of these rates should end."""
    solid = [rate for rate in rates if rate.total >= _FEWEST_TO_SCALE] or rates
    return max(rate.interval[1] for rate in solid)


def p_value(one: Rate, other: Rate) -> float:
    """Of the pooled, two-sided z-test for two proportions. Neither sample may be empty."""
    pooled = (one.hits + other.hits) / (one.total + other.total)
    error = sqrt(pooled * (1 - pooled) * (1 / one.total + 1 / other.total))
    return erfc(abs(one.share - other.share) / error / sqrt(2)) if error else 1.0


def sample_needed(one: float, other: float) -> int:
    """How large each of two groups must be for that test to tell two shares apart, four times in five."""
    mean = (one + other) / 2
    if_same = _Z_LEVEL * sqrt(2 * mean * (1 - mean))
    if_different = _Z_POWER * sqrt(one * (1 - one) + other * (1 - other))
    return ceil(((if_same + if_different) / (one - other)) ** 2)
