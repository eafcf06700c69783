"""A copy of a summary that is safe to show."""

from __future__ import annotations

from claimlint.outputs.redaction import MAX_PATH, MAX_TEXT
from claimlint.stats.groups import Group
from claimlint.stats.summary import Summary
from claimlint.support.masking import printable

_FROM_LOGS = ("model", "project")


def masked(summary: Summary, *, quotes: bool = True) -> Summary:
    """The summary with its names safe to show. Without `quotes`, those from logs give way to numbers."""

    def shown(by: str, number: int, group: Group) -> Group:
        if by == "log":
            path = printable(group.path, MAX_PATH)
            session = printable(group.session, MAX_TEXT) if quotes else f"session {number}"
            name = path if group.name == group.path else f"{path}#{session}"
            return group._replace(name=name, path=path, session=session)
        if group.name and by in _FROM_LOGS and not quotes:
            return group._replace(name=f"{by} {number}")
        return group._replace(name=printable(group.name, MAX_PATH if by == "folder" else MAX_TEXT))

    return summary._replace(
        groups={
            by: [shown(by, number, group) for number, group in enumerate(groups, 1)]
            for by, groups in summary.groups.items()
        },
        worst=[shown("log", number, log) for number, log in enumerate(summary.worst, 1)],
    )
