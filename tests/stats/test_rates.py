import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimlint.stats.rates import Rate, p_value, sample_needed


@pytest.mark.parametrize(
    ("hits", "total", "low", "high"),
    [(809, 3260, 23.36, 26.33), (114, 1383, 6.91, 9.81), (104, 805, 10.78, 15.41)],
)
def test_intervals_agree_with_those_published_by_claude_fake_work_guard(hits, total, low, high):
    assert [round(100 * bound, 2) for bound in Rate(hits, total).interval] == [low, high]


def test_the_published_sample_for_a_halved_rate():
    assert sample_needed(0.0824, 0.0412) == pytest.approx(535, abs=1)


@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_an_interval_holds_its_share(hits, misses):
    rate = Rate(hits, hits + misses)
    low, high = rate.interval
    assert 0 <= low <= rate.share <= high <= 1
    assert low < high


def test_the_test_agrees_with_a_chi_squared_table():
    # 30 of 100 against 15 of 100 has a chi-squared of 6.452 on one degree of freedom.
    assert p_value(Rate(30, 100), Rate(15, 100)) == pytest.approx(0.01109, abs=1e-5)
    assert p_value(Rate(15, 100), Rate(30, 100)) == p_value(Rate(30, 100), Rate(15, 100))


@pytest.mark.parametrize("hits", [0, 5, 10])
def test_equal_shares_do_not_differ(hits):
    assert p_value(Rate(hits, 10), Rate(2 * hits, 20)) == 1
