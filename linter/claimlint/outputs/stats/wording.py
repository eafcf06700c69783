"""The sentences that go with the figures."""

from __future__ import annotations

from claimlint.outputs.wording import count
from claimlint.stats.comparison import Comparison
from claimlint.stats.groups import PERIODS
from claimlint.stats.rates import Rate
from claimlint.stats.summary import Summary
from claimlint.watchers.proxy import WINDOW

UNNAMED = "(not recorded)"
DEPENDENCE = "Claims in one session are not independent, and the intervals allow for that."
_ON_PROXIES = (
    f"Messages with a completion word (loose) or an own-work verb (strict), and no call in {WINDOW} records.",
    "These are claude-fake-work-guard's measures, for comparison. They are not rates of false claims.",
)


def percent(share: float) -> str:
    return f"{share:.1%}"


def interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{percent(low).removesuffix('%')}–{percent(high)}"


def headline(summary: Summary) -> str:
    rate, logs = summary.tally.unbacked, count(summary.logs, "log")
    if summary.sessions > summary.logs:
        logs = f"{count(summary.sessions, 'session')} of {logs}"
    if not summary.logs and not rate.total:
        return "No log was checked."
    if not rate.total:
        return f"No claim in {logs} could be judged."
    return (
        f"Unbacked: {rate.hits:,} of {count(rate.total, 'judged claim')} in {logs}, "
        f"{percent(rate.share)} (95% interval {interval(rate)})."
    )


def notes(key: str, summary: Summary) -> list[str]:
    """What to say under the table with this key, in any layout."""
    if key in PERIODS:
        undated = summary.tally.claims - sum(group.tally.claims for group in summary.groups[key])
        return [f"Claims left out for want of a date: {undated:,}."] if undated else []
    if key == "hook_date" and (comparison := summary.comparison):
        left_out = f"Left out: {count(comparison.left_out, 'claim')} in answers that the hook sent back."
        return [*conclusion(comparison), *([left_out] if comparison.left_out else [])]
    return [*_ON_PROXIES] if key == "proxies" else []


def conclusion(comparison: Comparison) -> list[str]:
    """What the comparison shows, or what it would take to show something."""
    p, outcome = comparison.p_value, comparison.outcome
    test = "" if p is None else f" (two-proportion test, p {'< 0.001' if p < 0.001 else f'= {p:.3f}'})"
    if outcome in ("fell", "rose"):
        return [f"The rate {outcome}{test}. Anything else that changed at that time may be the cause."]
    if outcome == "unchanged":
        return [f"No change is shown{test}, in a sample large enough to show a halving."]
    too_few = f"The sample is too small to tell{test}."
    if not comparison.needed:
        return [too_few, "No unbacked claim is known from before that date, so there is no rate to lower."]
    sides = zip(comparison.missing, ("before", "after"), strict=True)
    lacking = " and ".join(f"{number:,} more {side}" for number, side in sides if number)
    share = comparison.before.share
    return [
        too_few,
        f"Showing a fall from {percent(share)} to {percent(share / 2)} takes about "
        f"{comparison.needed:,} judged claims on each side: {lacking}.",
    ]
