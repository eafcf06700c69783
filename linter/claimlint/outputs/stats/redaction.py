"""A copy of a summary that is safe to show."""

from __future__ import annotations

from claimlint.outputs.redaction import MAX_PATH, MAX_TEXT
from claimlint.stats.summary import Summary
from claimlint.support.masking import printable

_FROM_LOGS = ("model", "project")


def masked(summary: Summary, *, quotes: bool = True) -> Summary:
    """The summary with its names safe to show. Without `quotes`, those from logs give way to numbers."""

    def shown(by: str, number: int, name: str) -> str:
        return f"{by} {number}" if name and by in _FROM_LOGS and not quotes else printable(name, MAX_TEXT)

    return summary._replace(
        groups={
            by: [group._replace(name=shown(by, n, group.name)) for n, group in enumerate(groups, 1)]
            for by, groups in summary.groups.items()
        },
        worst=[log._replace(name=printable(log.name, MAX_PATH)) for log in summary.worst],
    )
