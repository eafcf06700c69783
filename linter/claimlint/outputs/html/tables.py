"""Tables of rates and of counts. A row that has findings links to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from claimlint.model.report import LEVELS
from claimlint.model.results import Finding
from claimlint.outputs.html import charts
from claimlint.outputs.html.filters import address
from claimlint.outputs.html.findings import FindingList
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.stats import wording
from claimlint.outputs.wording import session
from claimlint.stats.rates import Rate
from claimlint.stats.tables import Row, Table

# The filter that the rows of a table set, where it is not named as the table is.
_FILTER_OF = {"rules": "rule", "turn_rules": "rule", "worst": "log"}


def share_and_interval(rate: Rate) -> tuple[str, str]:
    return (wording.percent(rate.share), wording.interval(rate)) if rate.total else ("–", "")


def is_of_groups(table: Table) -> bool:
    return table.rows[0].unknown is not None


def rate_table(table: Table, found: FindingList, top: float | None, most_rows: int | None = None) -> str:
    """Each rate is drawn on a scale that ends at `top`, if one is given. Rows past `most_rows` are folded."""
    name, filters = _FILTER_OF.get(table.key, table.key), found.filters
    sessions = {one.path: session(one) for one in found.findings if one.project} if name == "log" else {}
    # Findings are filtered by file, so they cannot be counted for one of a file's several sessions.
    is_counted = all(row.path in ("", row.name) for row in table.rows)
    cells = [_cells(row, table, filters.count(name, row.name) if is_counted else None) for row in table.rows]
    head = joined(
        tag("td"),
        tag("td.gauge", charts.axis(top)) if top else "",
        *(tag("th", title, scope="col") for title in cells[0]),
    )
    rows = [
        joined(
            tag(
                "th",
                tag("div", sessions[row.name]) if row.name in sessions else "",
                _link(row.name or wording.UNNAMED, filters.address(name, row.path or row.name)),
                scope="row",
            ),
            tag("td.gauge", charts.gauge(row.rate, top)) if top else "",
            *(tag("td", text, data_title=title) for title, text in figures.items()),
        )
        for row, figures in zip(table.rows, cells, strict=True)
    ]
    return _folded("table.rates", head, rows, most_rows)


def _cells(row: Row, table: Table, findings: int | None) -> dict[str, str]:
    """The figures of a row, by the titles of their columns."""
    share, interval = share_and_interval(row.rate)
    cells = {
        "rate": share,
        "interval": interval,
        f"of {table.unit}": f"{row.rate.hits:,} / {row.rate.total:,}",
    }
    if row.unknown is not None:
        cells["unknown"] = f"{row.unknown:,}"
        if findings is not None:
            cells["findings"] = f"{findings:,}"
    return cells


def rule_table(findings: Sequence[Finding], rules: Mapping[str, Mapping[str, Any]]) -> str:
    """Every finding is in one row, so the total is the headline's. Give it the findings worst first."""
    found = Counter(finding.rule for finding in findings)
    settled = Counter(finding.rule for finding in findings if finding.settled)
    worst = {finding.rule: finding.level for finding in reversed(findings)}

    def figures(number: int, number_settled: int, **chosen: str) -> str:
        to_settled = address(**chosen, settled="yes") if number_settled else None
        return joined(tag("td", f"{number:,}"), tag("td", _link(f"{number_settled:,}", to_settled)))

    def name(rule: str) -> str:
        link = tag("a", rule, href=address(rule=rule), title=rules.get(rule, {}).get("summary"))
        return tag("th", tag(f"span.dot.{worst[rule]}", title=worst[rule]), link, scope="row")

    head = joined(tag("td"), tag("th", "findings", scope="col"), tag("th", "settled", scope="col"))
    order = sorted(found, key=lambda rule: (LEVELS.index(worst[rule]), -found[rule], rule))
    rows = [tag("tr", name(rule), figures(found[rule], settled[rule], rule=rule)) for rule in order]
    total = tag("tr", tag("th", "All", scope="row"), figures(found.total(), settled.total()))
    return tag("table.counts", tag("thead", tag("tr", head)), tag("tbody", *rows), tag("tfoot", total))


def _folded(selector: str, head: str, rows: Sequence[str], most_rows: int | None) -> str:
    """The style shows the folded rows when the `details` after the table is open, and in print."""
    shown = most_rows if most_rows and len(rows) > most_rows + 1 else len(rows)
    body = (tag("tr" if number < shown else "tr.folded", row) for number, row in enumerate(rows))
    table = tag(selector, tag("thead", tag("tr", head)), tag("tbody", *body))
    if shown == len(rows):
        return table
    return joined(table, tag("details.unfold", tag("summary", f"All {len(rows):,} rows")))


def _link(text: str, href: str | None) -> str:
    return tag("a", text, href=href) if href else text
