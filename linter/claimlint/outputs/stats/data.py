"""A summary for programs: JSON and CSV, with the same rows."""

from __future__ import annotations

import csv
import io
from typing import Any

from claimlint import __version__
from claimlint.outputs.json import dumps
from claimlint.stats.summary import Summary
from claimlint.stats.tables import Row, tables

VERSION = 1

_COLUMNS = ("name", "count", "total", "rate", "low", "high", "unknown")
_LOG_COLUMNS = ("path", "session")  # only with `--by log`
_DECIMALS = 6
# A spreadsheet runs a cell that starts with one of these.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def as_json(summary: Summary) -> str:
    comparison = summary.comparison
    return dumps(
        {
            "version": VERSION,
            "claimlint": __version__,
            "logs": summary.logs,
            "sessions": summary.sessions,
            "claims": summary.tally.claims,
            "tables": {
                table.key: [_cells(row, table.key) for row in table.rows] for table in tables(summary)
            },
            "comparison": comparison
            and {
                "date": comparison.date.isoformat(),
                "outcome": comparison.outcome,
                "p_value": comparison.p_value,
                "left_out": comparison.left_out,
                "needed": comparison.needed,
                "missing_before": comparison.missing[0],
                "missing_after": comparison.missing[1],
            },
        }
    )


def as_csv(summary: Summary) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(
        text, ("table", *_COLUMNS, *_LOG_COLUMNS * ("log" in summary.groups)), lineterminator="\n"
    )
    writer.writeheader()
    for table in tables(summary):
        for row in table.rows:
            cells = {"table": table.key, **_cells(row, table.key)}
            writer.writerow({key: _inert(cell) if type(cell) is str else cell for key, cell in cells.items()})
    return text.getvalue()


def _cells(row: Row, table: str) -> dict[str, Any]:
    rate = row.rate
    shares = [round(share, _DECIMALS) if rate.total else None for share in (rate.share, *rate.interval)]
    cells = dict(zip(_COLUMNS, (row.name, rate.hits, rate.total, *shares, row.unknown), strict=True))
    return cells | {key: getattr(row, key) for key in _LOG_COLUMNS if table == "log"}


def _inert(cell: str) -> str:
    """Some locales divide cells at a semicolon, so what follows one is guarded too."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in cell.split(";")
    )
