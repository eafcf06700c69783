"""The panels of a page: which trends and tables it shows, and in what order."""

from __future__ import annotations

from claimlint.model.report import Report
from claimlint.outputs.html import charts
from claimlint.outputs.html.findings import FindingList
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.html.tables import is_of_groups, rate_table, rule_table
from claimlint.outputs.stats import wording
from claimlint.stats.groups import PERIODS
from claimlint.stats.summary import Summary
from claimlint.stats.tables import Table, tables

BRIEF_GROUPINGS = ("model", *PERIODS)

_IN_TILES = ("verdicts", "unknown")
_MOST_WEEKS_BY_DAY = 4  # with claims in more, the trend goes by week
_MOST_ROWS = 10
_MOST_MODELS_IN_BRIEF = 5


def in_brief(report: Report, summary: Summary, found: FindingList) -> str:
    """For a page that is about the findings: one trend, the rules, and the models if there are several."""
    known = {table.key: table for table in _with_figures(summary)}
    period = "week" if len(summary.groups["week"]) > _MOST_WEEKS_BY_DAY else "day"
    trend = known.get(period) if len(summary.groups[period]) > 1 else None
    models = known.get("model") if sum(bool(group.name) for group in summary.groups["model"]) > 1 else None
    return _panels(
        _trend(trend, summary, found) if trend else "",
        _rules(report, found) if len(found.findings) > 1 else "",
        _rates(models, summary, found, _top([models]), _MOST_MODELS_IN_BRIEF) if models else "",
    )


def in_full(report: Report, summary: Summary, found: FindingList) -> str:
    """The panels of `stats`. The tables that `--by` asked for come first, led by models, on one scale."""
    shown = [table for table in _with_figures(summary) if table.key not in _IN_TILES]
    groups = [table for table in shown if table.key in summary.groups and table.key not in PERIODS]
    groups.sort(key=lambda table: table.key != "model")
    others = sorted((table for table in shown if table.key not in summary.groups), key=is_of_groups)
    return _panels(
        *(
            _rates(table, summary, found, _top(groups), None if table.key == "model" else _MOST_ROWS)
            for table in groups
        ),
        *(_trend(table, summary, found) for table in shown if table.key in PERIODS),
        _rules(report, found) if found.findings else "",
        *(_rates(table, summary, found, _top([table]), None) for table in others),
    )


def _with_figures(summary: Summary) -> list[Table]:
    return [table for table in tables(summary) if any(row.rate.total or row.unknown for row in table.rows)]


def _top(on_one_scale: list[Table]) -> float:
    return charts.ceiling([row.rate for table in on_one_scale for row in table.rows])


def _panels(*panels: str) -> str:
    return tag("div.panels", *panels) if any(panels) else ""


def _rules(report: Report, found: FindingList) -> str:
    return tag("section.panel", tag("h2", "Findings by rule"), rule_table(found.findings, report.rules))


def _rates(table: Table, summary: Summary, found: FindingList, top: float, most_rows: int | None) -> str:
    key = tag("p.hint", charts.key([row.rate for row in table.rows], top))
    content = joined(rate_table(table, found, top, most_rows), key if is_of_groups(table) else "")
    return _panel("section.panel.wide" if is_of_groups(table) else "section.panel", table, summary, content)


def _trend(table: Table, summary: Summary, found: FindingList) -> str:
    hook_date = summary.comparison.date.date() if summary.comparison else None
    chart = charts.trend(summary.groups[table.key], table.key, hook_date, found.filters)
    as_table = tag("details", tag("summary", "As a table"), rate_table(table, found, None))
    return _panel("section.panel.trend", table, summary, joined(chart, as_table))


def _panel(selector: str, table: Table, summary: Summary, content: str) -> str:
    notes = (tag("p.hint", note) for note in wording.notes(table.key, summary))
    return tag(selector, tag("h2", table.title), content, *notes)
