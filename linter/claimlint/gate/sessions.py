"""The user's own sessions that worked on a branch."""

from __future__ import annotations

from collections.abc import Sequence

from claimlint.model.events import Command, Context, Event
from claimlint.readers.history import history
from claimlint.readers.logs import open_log
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository


def branch_sessions(
    folder: str = ".", branch: str = "", agents: Sequence[str] = (), since: float | None = None
) -> list[str]:
    """The local logs of the repository that holds `folder` which worked on `branch`, newest first.

    The default is the branch that is checked out. A detached HEAD has no sessions.
    """
    repository = Repository(folder)
    branch = branch or repository.branch()
    if not branch:
        return []
    return [path for path in history(agents, repository.root, since) if _worked_on(path, branch)]


def _worked_on(path: str, branch: str) -> bool:
    try:
        log = open_log(path)
        return log is not None and any(_shows(event, branch) for event in log.events())
    except ClaimlintError:
        return True  # it cannot be ruled out, and whoever reads it next reports the cause


def _shows(event: Event, branch: str) -> bool:
    """Some agents record the branch only at the start, or never. A commit's output names it too."""
    if isinstance(event, Command):
        return "commit" in event.command and f"\n[{branch} " in f"\n{event.output}"
    return isinstance(event, Context) and event.branch == branch
