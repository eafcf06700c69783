import random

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


def test_sessions_of_one_claim_each_are_independent():
    assert Rate.across([(1, 1)] * 3 + [(0, 1)] * 17).interval == Rate(3, 20).interval


def test_claims_that_always_agree_count_as_one_for_each_session():
    assert Rate.across([(5, 5)] * 3 + [(0, 5)] * 17).interval == pytest.approx(Rate(3, 20).interval)


def test_the_effective_sample_of_a_worked_example():
    rate = Rate.across((hits, 10) for hits in (0, 0, 0, 1, 1, 3, 3, 4, 4, 4))
    # The squares around the mean of 2 add up to 28. The quantiles are from a table of Student's t.
    design_effect = (10 / 9 * 28 / 100**2) / (0.2 * 0.8 / 99)
    assert rate.effective_total == pytest.approx(100 / design_effect * (1.984 / 2.262) ** 2, rel=1e-3)


@pytest.mark.parametrize("sessions", [10, 60])
def test_intervals_hold_the_true_rate_where_sessions_differ_widely(sessions):
    chance, true_rate, rounds = random.Random(sessions), 0.2, 1000
    held = held_if_independent = 0
    for _ in range(rounds):
        habits = ((chance.betavariate(0.3, 1.2), chance.randint(1, 20)) for _ in range(sessions))
        rate = Rate.across((sum(chance.random() < p for _ in range(size)), size) for p, size in habits)
        held += rate.interval[0] <= true_rate <= rate.interval[1]
        low, high = Rate(rate.hits, rate.total).interval
        held_if_independent += low <= true_rate <= high
    assert held / rounds > 0.9
    assert held_if_independent / rounds < 0.7
