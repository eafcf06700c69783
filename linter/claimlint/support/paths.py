"""Paths as logs give them. They may come from any system, and are never opened."""

from __future__ import annotations

import os
import posixpath
from functools import lru_cache

from claimlint.support.patterns import compiled


@lru_cache(256)
def resolve(path: str, cwd: str = "") -> str:
    """`path` with forward slashes, joined to `cwd` unless it is absolute. `C:\\a` becomes `/c/a`."""
    path = path.replace("\\", "/")
    if path[1:2] == ":" and path[0].isalpha():
        path = f"/{path[0].lower()}{path[2:]}"
    if cwd and not path.startswith(("/", "~", "$")):
        path = f"{resolve(cwd)}/{path}"
    return posixpath.normpath(path) if path else ""


def absolute(path: str) -> str:
    """A path on this machine, resolved from the working folder."""
    return resolve(path, os.getcwd())


def is_inside(path: str, folder: str) -> bool:
    """Whether one resolved path is the other, or lies under it."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def relative(path: str, folder: str) -> str:
    """A resolved path as seen from `folder`, or unchanged when it lies elsewhere."""
    return path[len(folder) :].lstrip("/") or "." if folder and is_inside(path, folder) else path


def matches(path: str, glob: str) -> bool:
    """Whether `glob` names the path or a folder above it, at any depth. Only `**` crosses a slash."""
    from re import escape

    body = escape(glob.strip("/")).replace(r"\*\*/", "(?:.*/)?").replace(r"\*\*", ".*")
    body = body.replace(r"\*", "[^/]*").replace(r"\?", "[^/]")
    return compiled(f"{'^/' if glob.startswith('/') else '(?:^|/)'}{body}(?:/|$)").search(path) is not None
