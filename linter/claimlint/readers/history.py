"""The user's own logs, in the folders where each agent keeps them."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from claimlint.model.events import Context
from claimlint.readers.logs import Log, open_log
from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import unreadable


class _Store(NamedTuple):
    variable: str  # moves the agent's home, if it has one
    home: str
    patterns: tuple[str, ...]


_STORES = {
    "claude": _Store("CLAUDE_CONFIG_DIR", "~/.claude", ("projects/*/*.jsonl",)),
    "codex": _Store(
        "CODEX_HOME", "~/.codex", ("sessions/**/rollout-*.jsonl", "archived_sessions/**/*.jsonl")
    ),
    "gemini": _Store(
        "GEMINI_CLI_HOME",
        "~",
        # The second folder holds the sessions that ran in the sandbox of macOS.
        tuple(
            f"{folder}/tmp/*/chats/{name}"
            for folder in (".gemini", ".cache/.gemini")
            for name in ("*.json", "*.jsonl")
        ),
    ),
    "copilot": _Store(
        "COPILOT_HOME", "~/.copilot", ("session-state/*/events.jsonl", "session-state/*.jsonl")
    ),
    "cursor": _Store(
        "",
        "~/.cursor",
        tuple(f"projects/*/agent-transcripts/{name}" for name in ("*.txt", "*.jsonl", "*/*.jsonl")),
    ),
}
# These are kept in the project, and SpecStory's repeat another agent's, so they are read only when named.
_IN_PROJECT = {"aider": ".aider.chat.history.md", "specstory": ".specstory/history/*.md"}

AGENTS = (*_STORES, *_IN_PROJECT)


def history(
    agents: Iterable[str] = (), project: str = "", since: float | None = None, limit: int | None = None
) -> list[str]:
    """The logs of these agents, or of all, newest first.

    `project` is a folder, or a part of a folder's path. `since` is a time, in seconds since the epoch.
    """
    found = newest_first(agents, project, since)
    if project or limit is not None:
        return list(islice((path for path in found if is_log_of(path, project)), limit))
    return found


def newest_first(agents: Iterable[str], project: str, since: float | None) -> list[str]:
    """The files that `history` chooses from. None is opened, so those of other projects are among them."""
    dated: dict[str, float] = {}
    for agent in tuple(agents) or _STORES:
        for path in _files(agent, project):
            try:
                dated[path] = os.path.getmtime(path)
            except OSError:
                continue
    found = [path for path in sorted(dated) if since is None or dated[path] >= since]
    return sorted(found, key=dated.__getitem__, reverse=True)


def homes(agents: Iterable[str] = ()) -> list[str]:
    """The folders that `history` searches, for a message that says where nothing was found."""
    stored = [agent for agent in tuple(agents) or _STORES if agent in _STORES]
    return [os.path.join(home_of(agent), _STORES[agent].patterns[0].partition("/")[0]) for agent in stored]


def home_of(agent: str) -> str:
    """The folder that an agent's home variable names, or else the one that it stands for."""
    store = _STORES[agent]
    return os.path.expanduser(os.environ.get(store.variable) or store.home)


def check_readable(agents: Iterable[str] = ()) -> None:
    """`history` passes over a folder that it cannot list, which would look like an empty one."""
    for folder in filter(os.path.exists, homes(agents)):
        try:
            os.listdir(folder)
        except OSError as error:
            raise unreadable(folder, error) from error


def _files(agent: str, project: str) -> Iterator[str]:
    if agent in _STORES:
        root, patterns = home_of(agent), _STORES[agent].patterns
    elif agent in _IN_PROJECT:
        root, patterns = os.path.abspath(project if os.path.isdir(project) else "."), (_IN_PROJECT[agent],)
    else:
        raise ClaimlintError(f"unknown agent {agent!r}; the choices are {', '.join(AGENTS)}")
    for pattern in patterns:
        for name in glob.iglob(f"{pattern}*", root_dir=root, recursive=True):
            is_log = name.removesuffix(".gz").removesuffix(".zst").endswith(os.path.splitext(pattern)[1])
            if is_log and not os.path.basename(name).startswith("agent-"):
                yield os.path.normpath(os.path.join(root, name))


def is_log_of(path: str, project: str) -> bool:
    try:
        log = open_log(path)
        if not log:
            return False
        try:
            return not project or _belongs(_folder_of(log), path, project)
        finally:
            log.close()
    except ClaimlintError:
        return True  # so that the user hears of it when it is linted


def _folder_of(log: Log) -> str:
    return next((e.cwd for e in islice(log.events(), 20) if isinstance(e, Context) and e.cwd), "")


def _belongs(cwd: str, path: str, project: str) -> bool:
    if not (os.path.isdir(project) or os.path.isabs(project)):
        return _slug(project) in _slug(cwd or os.path.dirname(path))
    folders = {os.path.abspath(project), os.path.realpath(project)}
    if cwd:
        return any(paths.is_inside(paths.resolve(cwd), paths.resolve(folder)) for folder in folders)
    # A log that does not say where it worked is filed under the project's hash, name or flattened path.
    names = {_slug(part) for part in path.split(os.sep)[-5:-1]}
    return any(
        paths.is_inside(paths.resolve(path), paths.resolve(folder))
        or names & {_slug(folder), _slug(os.path.basename(folder)), _hash(folder)}
        for folder in folders
    )


def _slug(path: str) -> str:
    return re.sub(r"[\W_]+", "-", path).strip("-").lower()


def _hash(folder: str) -> str:
    import hashlib  # it loads OpenSSL, which only this needs

    return hashlib.sha256(os.fsencode(folder)).hexdigest()
