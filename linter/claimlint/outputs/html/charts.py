"""Rates as SVG: a dot in the band of its interval. Lengths are percentages, so text keeps its size."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.stats import wording
from claimlint.stats.groups import Group
from claimlint.stats.rates import Rate, scale_top

_CEILINGS = (0.02, 0.04, 0.08, 0.12, 0.2, 0.4, 0.6, 0.8, 1.0)  # each divides into four round steps
_DAYS = {"day": 1, "week": 7}
_WIDEST_BAND = 0.03
_MOST_LARGE_DOTS = 40
_FULL_SAMPLE = 50


def ceiling(rates: Sequence[Rate]) -> float:
    """A round number for the end of a scale. What lies beyond it is cut."""
    return next(top for top in _CEILINGS if top >= scale_top(rates))


def gauge(rate: Rate, top: float) -> str:
    if not rate.total:
        return ""
    low, high, share = (min(value / top, 1) for value in (*rate.interval, rate.share))
    return tag(
        "svg",
        tag("rect.band", x=_length(low), width=_length(high - low), height=10, rx=2),
        _dot(rate, top, cx=_length(share), cy=5, r=3),
        height=10,
        aria_hidden="true",
    )


def trend(periods: Sequence[Group], by: str, hook_date: date | None) -> str:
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
        if slots[n] == slots[n - 1] + 1
    ]
    points = [_point(period, x, step, top) for period, x in zip(periods, xs, strict=True)]
    label = f"Unbacked claims by {by}, from {periods[0].name} to {periods[-1].name}"
    # The periods that had ended by the hook's date lie to the left of its mark.
    ended = [
        x
        for period, x in zip(periods, xs, strict=True)
        if hook_date and period.start and (hook_date - period.start).days >= _DAYS[by]
    ]
    mark = _hook_mark(ended[-1] + step / 2) if 0 < len(ended) < len(xs) else []
    parts = [*_grid(top), *mark, *links, *points, *_dates(periods, xs)]
    cut = f", cut at {top:.0%}" if any(rate.interval[1] > top for rate in rates) else ""
    key = f"A dot is the rate, and its band the interval{cut}."
    if any(rate.share > top for rate in rates):
        key += " A hollow dot lies above that."
    return joined(
        tag("p.hint", key), tag("div.chart", tag("svg", *parts, height=160, role="img", aria_label=label))
    )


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
    for share in (top * quarter / 4 for quarter in range(5)):
        y = _height(share, top)
        parts.append(tag("line.grid", x2="100%", y1=y, y2=y))
        parts.append(tag("text", f"{100 * share:g}%", x=-8, y=y, dy=4, text_anchor="end"))
    return parts


def _point(period: Group, x: float, step: float, top: float) -> str:
    rate, width = period.tally.unbacked, min(0.7 * step, _WIDEST_BAND)
    low, high = (min(bound / top, 1) for bound in rate.interval)
    said = f"{rate.hits:,} of {rate.total:,}, {wording.percent(rate.share)} ({wording.interval(rate)})"
    box = {"x": x - width / 2, "width": width, "y": 1 - high, "height": high - low}
    band = {name: _length(value) for name, value in box.items()}
    radius = 3.5 if step * _MOST_LARGE_DOTS >= 1 else 2.5
    return tag(
        "g",
        tag("title", f"{period.name}: {said}"),
        # Few claims make a tall band, which should not be the first thing seen.
        tag("rect.band", **band, rx=2, fill_opacity=f"{min(1, 0.35 + rate.total / _FULL_SAMPLE):.2f}"),
        _dot(rate, top, cx=_length(x), cy=_height(rate.share, top), r=radius),
    )


def _dot(rate: Rate, top: float, **geometry: object) -> str:
    """A rate beyond the scale is a hollow dot at its end."""
    return tag("circle.beyond" if rate.share > top else "circle", **geometry)


def _dates(periods: Sequence[Group], xs: Sequence[float]) -> list[str]:
    """The first, the last, and one near the middle if it has room."""
    middle = min(range(len(xs)), key=lambda n: abs(xs[n] - 0.5))
    places = {middle: (xs[middle], "middle")} if abs(xs[middle] - 0.5) < 0.05 else {}
    if len(xs) > 1:
        ends = ((0, 0.0, "start"), (len(xs) - 1, 1.0, "end"))
        places |= {n: (xs[n], "middle") if xs[0] > 0.1 else (x, anchor) for n, x, anchor in ends}
    return [
        tag("text", periods[n].name, x=_length(x), y="100%", dy=20, text_anchor=anchor)
        for n, (x, anchor) in places.items()
    ]


def _height(share: float, top: float) -> str:
    return _length(1 - min(share / top, 1))


def _length(share: float) -> str:
    return f"{share:.2%}"
