"""The files under a folder that are worth a look."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from claimlint.support.errors import ClaimlintError
from claimlint.support.text import unreadable

_PASSED_OVER = frozenset({".git", "node_modules", "__pycache__"})
_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})


def walk(folder: str, on_error: Callable[[ClaimlintError], None] | None = None) -> Iterator[str]:
    """The regular files under `folder`, sorted. Links to folders are not followed.

    Raises ClaimlintError when `folder` cannot be listed. A folder below it that cannot goes to `on_error`.
    """
    stack = _entries(folder)
    while stack:
        entry = stack.pop()
        if not entry.is_dir(follow_symlinks=False):
            if os.path.isfile(entry.path) if entry.is_symlink() else entry.is_file():
                yield entry.path
        elif entry.name not in _PASSED_OVER:
            try:
                inner = _entries(entry.path)
            except ClaimlintError as error:
                if on_error:
                    on_error(error)
                continue
            if not any(child.name in _ENVIRONMENT_MARKS for child in inner):
                stack += inner


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name, reverse=True)
    except OSError as error:
        raise unreadable(folder, error) from error
