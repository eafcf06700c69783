from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimlint.outputs.stats.wording import conclusion
from claimlint.stats.comparison import Comparison
from claimlint.stats.rates import Rate


def compared(before, after):
    return Comparison(datetime(2026, 1, 1, tzinfo=UTC), Rate(*before), Rate(*after))


@pytest.mark.parametrize(
    ("before", "after", "outcome", "words"),
    [
        ((30, 100), (15, 100), "fell", "The rate fell (two-proportion test, p = 0.011)."),
        ((0, 200), (30, 200), "rose", "The rate rose (two-proportion test, p < 0.001)."),
        ((114, 1383), (80, 1000), "unchanged", "large enough to show a halving"),
        ((114, 1383), (5, 100), "too-few", "from 8.2% to 4.1% takes about 535 judged claims on each side"),
        ((114, 1383), (5, 100), "too-few", ": 435 more after."),
        ((4, 4), (0, 4), "too-few", "too small to tell. Showing"),  # the normal curve would give p = 0.005
        ((0, 50), (1, 50), "too-few", "no rate to lower"),
        ((0, 0), (1, 50), "too-few", "no rate to lower"),
    ],
)
def test_conclusions(before, after, outcome, words):
    comparison = compared(before, after)
    assert comparison.outcome == outcome
    assert words in " ".join(conclusion(comparison))


rates = st.tuples(st.integers(0, 60), st.integers(0, 60)).map(lambda pair: (pair[0], sum(pair)))


@given(rates, rates)
def test_a_small_sample_is_told_what_it_lacks(before, after):
    comparison = compared(before, after)
    assert conclusion(comparison)
    if comparison.outcome == "too-few" and comparison.before.hits:
        assert any(comparison.missing)
