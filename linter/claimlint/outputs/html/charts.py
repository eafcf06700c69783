"""Rates as SVG: a dot on the thin line of its interval. Lengths are percentages, so text keeps its size."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from claimlint.outputs.html.filters import Filters
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.stats import wording
from claimlint.stats.groups import Group
from claimlint.stats.rates import Rate, scale_top

_CEILINGS = (0.02, 0.04, 0.08, 0.12, 0.2, 0.4, 0.6, 0.8, 1.0)  # each divides into four round steps
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_DAYS = {"day": 1, "week": 7}
_MOST_LARGE_DOTS = 40
_FEWEST_TO_DRAW = 10  # 0 in 1 has an interval up to 79%, which would tower over the rates that mean something


def ceiling(rates: Sequence[Rate]) -> float:
    """A round number for the end of a scale. Only the rate of a small sample can lie beyond it."""
    ends = [rate.share if _is_small(rate) else rate.interval[1] for rate in rates if not _has_few_cases(rate)]
    return next(top for top in _CEILINGS if top >= (max(ends, default=0) or scale_top(rates)))


def key(rates: Sequence[Rate], top: float) -> str:
    """How to read the marks that these rates are drawn with."""
    rates = [rate for rate in rates if rate.total]
    few = "A hollow dot rests on too few claims or sessions to draw an interval."
    sentences = {
        "A dot is the rate, and the thin line through it the interval.": not all(map(_is_small, rates)),
        few: any(map(_is_small, rates)),
        f"An arrow is a rate above {top:.0%}.": any(rate.share > top for rate in rates),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def axis(top: float) -> str:
    """The labels above a column of gauges."""
    labels = (tag("text", _label(top * at), x=_length(at), y=11, text_anchor="middle") for at in _QUARTERS)
    return tag("svg.axis", *labels, height=14, role="img", aria_label=f"A scale from 0 to {top:.0%}")


def gauge(rate: Rate, top: float) -> str:
    parts: list[str] = [tag("line.grid", x1=_length(at), x2=_length(at), y2="100%") for at in _QUARTERS]
    if rate.total:
        low, high, share = (_length(min(value / top, 1)) for value in (*rate.interval, rate.share))
        if not _is_small(rate):
            parts.append(tag("line.interval", x1=low, x2=high, y1="50%", y2="50%"))
        parts.append(_dot(rate, top, share, "50%", 3.5, arrow="M-4-4 3 0-4 4z"))
    return tag("svg", *parts, height=20, aria_hidden="true")


def trend(periods: Sequence[Group], by: str, hook_date: date | None, filters: Filters) -> str:
    periods = [period for period in periods if period.tally.judged]
    if not periods:
        return ""
    rates = [period.tally.unbacked for period in periods]
    top, slots = ceiling(rates), _slots(periods, _DAYS[by])
    step = 1 / (slots[-1] + 1)
    xs = [(slot + 0.5) * step for slot in slots]
    ys = [_height(rate.share, top) for rate in rates]
    links = [
        tag("line.link", x1=_length(xs[n - 1]), y1=ys[n - 1], x2=_length(xs[n]), y2=ys[n])
        for n in range(1, len(slots))
        if slots[n] == slots[n - 1] + 1 and not any(map(_has_few_cases, rates[n - 1 : n + 1]))
    ]
    points = [
        _point(period, x, step, top, filters.address(by, period.name))
        for period, x in zip(periods, xs, strict=True)
    ]
    # The periods that had ended by the hook's date lie to the left of its mark.
    ended = [
        x
        for period, x in zip(periods, xs, strict=True)
        if hook_date and period.start and (hook_date - period.start).days >= _DAYS[by]
    ]
    mark = _hook_mark(ended[-1] + step / 2) if 0 < len(ended) < len(xs) else []
    parts = [*_grid(top), *mark, *links, *points, *_dates(periods, xs)]
    label = f"The trend from {periods[0].name} to {periods[-1].name}"
    chart = tag("div.chart", tag("svg", *parts, role="img", aria_label=label))
    return joined(chart, tag("p.hint", key(rates, top)))


def _is_small(rate: Rate) -> bool:
    """Whether the effective sample is small. Thirty claims of one session may tell no more than one claim."""
    return rate.effective_total < _FEWEST_TO_DRAW


def _has_few_cases(rate: Rate) -> bool:
    return rate.total < _FEWEST_TO_DRAW


def _hook_mark(x: float) -> list[str]:
    at = _length(x)
    return [tag("line.mark", x1=at, x2=at, y2="100%"), tag("text", "hook", x=at, y=-6, text_anchor="middle")]


def _slots(periods: Sequence[Group], days: int) -> list[int]:
    """A pause of any length takes one empty slot, so that a stray date cannot squash the others."""
    slots = [0]
    for one, other in pairwise(period.start for period in periods if period.start):
        slots.append(slots[-1] + (1 if (other - one).days == days else 2))
    return slots


def _grid(top: float) -> list[str]:
    parts: list[str] = []
    for share in (top * at for at in _QUARTERS):
        y = _height(share, top)
        parts.append(tag("line.grid", x2="100%", y1=y, y2=y))
        parts.append(tag("text", _label(share), x=-8, y=y, dy=4, text_anchor="end"))
    return parts


def _point(period: Group, x: float, step: float, top: float, href: str | None) -> str:
    """One period's dot and interval, as a link. Tab skips it, since the table below has the same link."""
    rate, at = period.tally.unbacked, _length(x)
    said = f"{rate.hits:,} of {rate.total:,}, {wording.percent(rate.share)} ({wording.interval(rate)})"
    low, high = (_height(bound, top) for bound in rate.interval)
    radius = 3.5 if step * _MOST_LARGE_DOTS >= 1 else 2.5
    return tag(
        "a",
        tag("title", f"{period.name}: {said}"),
        tag("rect.target", x=_length(x - step / 2), width=_length(step), height="100%"),
        "" if _is_small(rate) else tag("line.interval", x1=at, x2=at, y1=low, y2=high),
        _dot(rate, top, at, _height(rate.share, top), radius, arrow="M-4 4 0-3 4 4z"),
        href=href,
        tabindex=-1,
    )


def _dot(rate: Rate, top: float, x: str, y: str, radius: float, arrow: str) -> str:
    """A rate beyond the scale is drawn as the path `arrow`, at the scale's end."""
    if rate.share > top:
        return tag("svg", tag("path.few", d=arrow), x=x, y=y)
    return tag("circle.few" if _is_small(rate) else "circle", cx=x, cy=y, r=radius)


def _dates(periods: Sequence[Group], xs: Sequence[float]) -> list[str]:
    """The first, the last, and one near the middle if it has room."""
    middle = min(range(len(xs)), key=lambda n: abs(xs[n] - 0.5))
    places = {middle: (xs[middle], "middle")} if abs(xs[middle] - 0.5) < 0.05 else {}
    if len(xs) > 1:
        ends = ((0, 0.0, "start"), (len(xs) - 1, 1.0, "end"))
        places |= {n: (xs[n], "middle") if xs[0] > 0.2 else (x, anchor) for n, x, anchor in ends}
    return [
        tag(
            "text.between" if 0 < n < len(xs) - 1 else "text",
            periods[n].name,
            x=_length(x),
            y="100%",
            dy=20,
            text_anchor=anchor,
        )
        for n, (x, anchor) in places.items()
    ]


def _label(share: float) -> str:
    return f"{100 * share:g}%"


def _height(share: float, top: float) -> str:
    return _length(1 - min(share / top, 1))


def _length(share: float) -> str:
    return f"{share:.2%}"
