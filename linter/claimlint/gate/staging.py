"""Putting files into the commit that is being made, from inside its pre-commit hook."""

from __future__ import annotations

import os
import time
from pathlib import Path

from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository

_LONGEST_RUN = 600  # seconds; an older patch is left over from an earlier run of pre-commit


def stage(repository: Repository, files: list[str]) -> None:
    names = [repository.path_of(file) for file in files]
    add = ["--literal-pathspecs", "add", "--pathspec-from-file=-"]
    repository.run(*add, lines=names)
    # `git commit PATH` commits a temporary index. The real one waits in index.lock, and would fall behind.
    index = Path(os.environ.get("GIT_INDEX_FILE", "index"))
    if index.name.startswith("next-index-") and (real := index.with_name("index.lock")).exists():
        repository.run(*add, lines=names, variables={"GIT_INDEX_FILE": str(real)})


def is_put_aside(repository: Repository, file: str) -> bool:
    """Whether the pre-commit framework has put unstaged changes to this file aside while its hooks run.

    It keeps them in one patch with those of all other files. If a hook stages a newer version of the file,
    that patch fails to apply afterwards, and the user is left without any of their unstaged changes.
    """
    if not os.environ.get("PRE_COMMIT"):
        return False
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    store = Path(os.environ.get("PRE_COMMIT_HOME") or os.path.join(cache, "pre-commit"))
    name = os.path.basename(file)
    return any(
        time.time() - patch.stat().st_mtime < _LONGEST_RUN
        and os.fsencode(f"/{name}\n") in patch.read_bytes()
        and _applies(repository, patch, name)
        for patch in store.glob("patch*")
    )


def _applies(repository: Repository, patch: Path, name: str) -> bool:
    try:
        repository.run("apply", "--check", "--ignore-whitespace", f"--include=*{name}", str(patch.resolve()))
    except ClaimlintError:
        return False
    return True
