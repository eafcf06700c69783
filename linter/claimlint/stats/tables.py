"""A summary as tables of rates: the one layout behind the text, JSON and CSV."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from claimlint.stats.groups import Group
from claimlint.stats.rates import Rate
from claimlint.stats.summary import Summary


class Row(NamedTuple):
    name: str
    rate: Rate
    unknown: int | None = None  # a group's claims that are outside its rate
    path: str = ""  # this and the next are set in the row of a log
    session: str = ""


class Table(NamedTuple):
    key: str  # scripts rely on it
    title: str
    unit: str  # what the rates are shares of
    rows: list[Row]


def tables(summary: Summary) -> Iterator[Table]:
    verdicts = summary.tally.verdicts
    unknown = {"unknown": verdicts.pop("unknown")}
    yield Table("verdicts", "Verdicts", "judged", _rows({"unbacked": summary.tally.unbacked, **verdicts}))
    yield Table("unknown", "Where the log cannot tell", "claims", _rows(unknown))
    yield Table("numbers", "Claims that state a number", "claims", _rows(summary.numbers))
    yield Table("rules", "Findings on claims", "judged", _rows(summary.rules))
    yield Table("turn_rules", "Findings on turns", "turns", _rows(summary.turn_rules))
    for by, groups in summary.groups.items():
        yield Table(by, f"Unbacked, by {by}", "judged", _group_rows(groups))
    yield Table("worst", "Worst sessions", "judged", _group_rows(summary.worst))
    yield Table("proxies", "Proxies: no recent tool call", "texts", _rows(summary.proxies))
    yield Table("blocks", "How the hook's blocks ended", "blocks", _rows(summary.blocks))
    if comparison := summary.comparison:
        title = f"Unbacked, around {comparison.date.date()}"
        yield Table(
            "hook_date", title, "judged", _rows({"before": comparison.before, "after": comparison.after})
        )


def _rows(rates: Mapping[str, Rate]) -> list[Row]:
    return [Row(name, rate) for name, rate in rates.items()]


def _group_rows(groups: Iterable[Group]) -> list[Row]:
    return [
        Row(group.name, group.tally.unbacked, group.tally.unknown, group.path, group.session)
        for group in groups
    ]
