"""A summary for the terminal. The caller strips the colour where it is not wanted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from click import style

from claimlint.outputs.stats import wording
from claimlint.stats.groups import PERIODS, PLACES
from claimlint.stats.rates import Rate, scale_top
from claimlint.stats.summary import Summary
from claimlint.stats.tables import Row, Table, tables

_WIDEST_NAME = 40  # a longer one gets a line of its own, since a cut path cannot be opened
_BAR_WIDTH = 20


def as_text(summary: Summary) -> str:
    shown = list(filter(_is_shown, tables(summary)))
    names = [_width(name) for table in shown for name in (table.title, *map(_name, table.rows))]
    width = max((name for name in names if name <= _WIDEST_NAME), default=0)
    blocks = [[style(wording.headline(summary), bold=True)]]
    blocks += [[*_table(table, width), *_notes(table, summary)] for table in shown]
    if summary.tally.judged:
        blocks.append([wording.DEPENDENCE])
    return "\n".join("".join(f"{line.rstrip()}\n" for line in block) for block in blocks)


def _is_shown(table: Table) -> bool:
    return any(row.rate.total or row.unknown or table.key in PLACES for row in table.rows)


def _table(table: Table, width: int) -> Iterator[str]:
    has_unknown = table.rows[0].unknown is not None
    heads = _columns("count", table.unit, "rate", "95% interval", "unknown" * has_unknown)
    yield style(_padded(table.title, width), bold=True) + style(heads.rstrip(), dim=True)
    bars = _bars([row.rate for row in table.rows]) if table.key in PERIODS else [""] * len(table.rows)
    for row, bar in zip(table.rows, bars, strict=True):
        name, rate = _name(row), row.rate
        if _width(name) > width:
            yield name
            name = ""
        shares = (wording.percent(rate.share), wording.interval(rate)) if rate.total else ("-", "-")
        unknown = f"{row.unknown:,}" if has_unknown else ""
        figures = _columns(f"{rate.hits:,}", f"{rate.total:,}", *shares, unknown)
        yield f"{_padded(name, width)}{figures}  {bar}"


def _notes(table: Table, summary: Summary) -> list[str]:
    notes = wording.notes(table.key, summary)
    if table.key in PERIODS:
        notes.insert(0, "The bar is the rate, and the dots reach to the top of its interval.")
    return [f"  {note}" for note in notes]


def _bars(rates: Sequence[Rate]) -> list[str]:
    """On one scale. A bar that would run past its end is cut, and shows it."""
    top = scale_top(rates)
    return [_bar(rate, _BAR_WIDTH / top) if rate.total else "" for rate in rates]


def _bar(rate: Rate, scale: float) -> str:
    filled = max(round(rate.share * scale), bool(rate.hits))
    reach = max(round(rate.interval[1] * scale), filled)
    bar, dots = "█" * min(filled, _BAR_WIDTH), "·" * (min(reach, _BAR_WIDTH) - filled)
    return style(bar, fg="cyan") + style(dots + "›" * (reach > _BAR_WIDTH), dim=True)


def _columns(hits: str, total: str, share: str, interval: str, unknown: str) -> str:
    return f" {hits:>7} {total:>7} {share:>7} {interval:>13} {unknown:>8}"


def _name(row: Row) -> str:
    return f"  {row.name or wording.UNNAMED}"


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
