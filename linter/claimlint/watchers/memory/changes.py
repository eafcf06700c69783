"""A repository's files before and after a change."""

from __future__ import annotations

import os

from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import INDEX, Repository
from claimlint.support.text import read_text
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.structure import Tree, on_disk


class ChangedTree(Tree):
    """The change from the commit `start` to `end`: a commit, the INDEX, or None for the working tree."""

    def __init__(self, repository: Repository, start: str, end: str | None) -> None:
        self.root = paths.resolve(repository.root)
        self._repository, self._start, self._end = repository, start, end
        self.files = {self._whole(path) for path in repository.paths(end)}
        changes = repository.changes(start, staged=end == INDEX, until=end or "")
        self.gone = {self._whole(old): self._whole(new) for old, new in changes if old and old != new}
        self.origins = {self._whole(new): old for old, new in changes if new}  # of the files that changed
        if end is None:
            known = {self._whole(blob.path) for blob in repository.files(start)}
            self.files -= self.gone.keys()
            self.origins = dict.fromkeys(self.files - known, "") | self.origins
        self._pages: dict[str, Page | None] = {}

    def lacks(self, path: str) -> bool:
        """Whether the file is missing. One that git ignores is not: the memory's reader may have it."""
        is_missing = super().lacks(path) if self._end is None else path not in self.files
        return is_missing and not self._repository.ignores(paths.relative(path, self.root))

    def page(self, path: str) -> Page | None:
        if path not in self._pages:
            self._pages[path] = self._read(path) if path in self.files else None
        return self._pages[path]

    def earlier(self, path: str) -> str:
        return self._repository.text(self._start or "HEAD", paths.relative(path, self.root)) or ""

    def _read(self, path: str) -> Page:
        name = paths.relative(path, self.root)
        text = read_text(on_disk(path)) if self._end is None else self._repository.text(self._end, name) or ""
        if "\0" in text:
            raise ClaimlintError(f"{name}: not a text file (it holds NUL bytes)")
        if path not in self.origins:
            return Page(path, text, text)
        return Page(path, text, self.earlier(self.origins[path]) if self.origins[path] else "")

    def _whole(self, path: str) -> str:
        return path and f"{self.root}/{path}"


def staged_tree(repository: Repository) -> ChangedTree:
    """What is being committed. With --from-ref, or before a push, pre-commit names two commits instead."""
    start, end = (os.environ.get(f"PRE_COMMIT_{side}_REF") for side in ("FROM", "TO"))
    if not (start and end):
        return ChangedTree(repository, "", INDEX)
    start, end = repository.commit(start), repository.commit(end)
    return ChangedTree(repository, repository.merge_base(start, end) or start, end)
