"""The rates: headline tiles, then a panel for each trend and table."""

from __future__ import annotations

from collections.abc import Callable

from claimlint.model.report import Report
from claimlint.outputs.html import charts
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.stats import wording
from claimlint.stats.groups import PERIODS
from claimlint.stats.rates import Rate
from claimlint.stats.summary import Summary, summarise
from claimlint.stats.tables import Row, Table, tables
from claimlint.stats.tally import Tally

_IN_TILES = ("verdicts", "unknown")
_MOST_DAYS = 31  # with claims on more, the trend goes by week
_MOST_ROWS = 12  # a longer table scrolls
_MEANINGS = {
    "unbacked": "Contradicted or unsupported",
    "contradicted": "The log shows the opposite",
    "unsupported": "Nothing in the log backs it",
    "unknown": "The log cannot tell",
}


def in_brief(report: Report) -> str:
    """For a page that is about the findings: the tiles, one trend, and the rates by rule."""
    summary = summarise(report, by=PERIODS)
    days = len(summary.groups["day"])
    trend = "week" if days > _MOST_DAYS else "day" if days > 1 else None
    return _figures(summary, lambda key: key == trend or (key == "rules" and summary.logs > 1))


def in_full(summary: Summary) -> str:
    return _figures(summary, lambda key: key not in _IN_TILES)


def _figures(summary: Summary, is_wanted: Callable[[str], bool]) -> str:
    if not summary.tally.claims:
        return ""
    shown = [
        table
        for table in tables(summary)
        if is_wanted(table.key) and any(row.rate.total or row.unknown for row in table.rows)
    ]
    shown.sort(key=lambda table: (table.key not in PERIODS, table.key != "rules", _is_of_groups(table)))
    return joined(
        _tiles(summary.tally),
        tag("div.panels", *(_panel(table, summary) for table in shown)) if shown else "",
        tag("p.hint", f"Ranges are 95% Wilson intervals. {wording.DEPENDENCE}"),
    )


def _tiles(tally: Tally) -> str:
    rates = {"unbacked": tally.unbacked, **tally.verdicts}
    return tag("dl.tiles", *(_tile(name, rates[name]) for name in _MEANINGS))


def _tile(name: str, rate: Rate) -> str:
    share, interval = _shares(rate)
    return tag(
        f"div.tile.{name}",
        tag("dt", name.capitalize()),
        tag("dd", tag("span.share", share), " ", tag("span.hint", interval)),
        tag("dd.hint", f"{rate.hits:,} of {rate.total:,} {'claims' if name == 'unknown' else 'judged'}"),
        tag("dd.hint", _MEANINGS[name]),
    )


def _is_of_groups(table: Table) -> bool:
    return table.rows[0].unknown is not None


def _panel(table: Table, summary: Summary) -> str:
    content = _table(table)
    if len(table.rows) > _MOST_ROWS:
        box = tag("div.rows", content, tabindex=0, role="group", aria_label=table.title)
        content = joined(box, tag("p.hint", f"Scroll the table for all {len(table.rows):,} rows."))
    selector = "section.panel.wide" if _is_of_groups(table) else "section.panel"
    if table.key in PERIODS:
        hook_date = summary.comparison.date.date() if summary.comparison else None
        chart = charts.trend(summary.groups[table.key], table.key, hook_date)
        selector = "section.panel"
        content = joined(chart, tag("details", tag("summary", "As a table"), content))
    notes = (tag("p.hint", note) for note in wording.notes(table.key, summary))
    return tag(selector, tag("h2", table.title), content, *notes)


def _table(table: Table) -> str:
    heads = [f"of {table.unit}", "rate", "interval", *["unknown"] * _is_of_groups(table)]
    top = charts.ceiling([row.rate for row in table.rows])
    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), tag("td.gauge"), *(tag("th", head) for head in heads))),
        tag("tbody", *(_row(row, top) for row in table.rows)),
    )


def _row(row: Row, top: float) -> str:
    share, interval = _shares(row.rate)
    return tag(
        "tr",
        tag("th", row.name or wording.UNNAMED, scope="row"),
        tag("td.gauge", charts.gauge(row.rate, top)),
        tag("td", f"{row.rate.hits:,} / {row.rate.total:,}"),
        tag("td.share", share),
        tag("td", interval),
        "" if row.unknown is None else tag("td", f"{row.unknown:,}"),
    )


def _shares(rate: Rate) -> tuple[str, str]:
    return (wording.percent(rate.share), wording.interval(rate)) if rate.total else ("–", "")
