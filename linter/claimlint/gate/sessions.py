"""The user's own sessions that worked on a branch."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from claimlint.gate.notebook import Notebook
from claimlint.model.events import Command, Context
from claimlint.readers.history import is_log_of, newest_first
from claimlint.readers.logs import open_log
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository

_COMMITTED = re.compile(r"(?m)^\[(\S+) ")  # as in "[discounts 9b42c0e] Round the totals"


def branch_sessions(
    folder: str = ".", branch: str = "", agents: Sequence[str] = (), since: float | None = None
) -> list[str]:
    """The local logs of the repository that holds `folder` which worked on `branch`, newest first.

    The default is the branch that is checked out. A detached HEAD has no sessions.
    """
    repository = Repository(folder)
    branch, root = branch or repository.branch(), repository.root
    if not branch:
        return []
    notebook = Notebook(f"branches of {root}")
    logs = [path for path in newest_first(agents, root, since) if _worked_on(path, root, branch, notebook)]
    notebook.save()
    return logs


def _worked_on(path: str, root: str, branch: str, notebook: Notebook) -> bool:
    """This runs on every commit, for every log on the machine, so a log is opened only if it has changed."""
    branches = notebook.get(path)
    if branches is None:
        try:
            branches = sorted(set(_branches(path))) if is_log_of(path, root) else []
        except ClaimlintError:
            return True  # it cannot be ruled out, and whoever reads it next reports the cause
        notebook.put(path, branches)
    return branch in branches


def _branches(path: str) -> Iterator[str]:
    """Some agents record the branch only at the start, or never. A commit's output names it too."""
    log = open_log(path)
    for event in log.events() if log else ():
        if isinstance(event, Context):
            yield event.branch
        elif isinstance(event, Command) and "commit" in event.command:
            yield from _COMMITTED.findall(event.output)
