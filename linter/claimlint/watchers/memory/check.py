"""The work of `claimlint memory-check`."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from claimlint.model.report import Report
from claimlint.readers.discovery import walk
from claimlint.rulebook.book import Rulebook
from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository
from claimlint.support.text import new_lines, read_text
from claimlint.watchers.memory.changes import ChangedTree, staged_tree
from claimlint.watchers.memory.files import line_key, memory_files
from claimlint.watchers.memory.origin import trace
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.stored import entries_of, report_on, resolved_path, with_verdicts
from claimlint.watchers.memory.structure import Tree, on_disk

CONTENT = "<content>"


class Request(NamedTuple):
    """The options of the command."""

    files: Sequence[str] = ()
    staged: bool = False
    base: str | None = None
    content: str | None = None
    transcript: str | None = None
    require_evidence: bool = False
    skip_unknown: bool = False


class _Choice:
    """The pages that a request is about, and the files around them."""

    def __init__(self, request: Request, book: Rulebook) -> None:
        self.request, self.book = request, book
        self.pages: dict[str, Page] = {}  # by the path that is shown
        self.errors: list[str] = []
        self.moved: set[int] = set()  # the keys of the lines that the change takes out of memory
        self.tree = Tree()
        if request.content is not None:
            self._take_content(request.content)
        elif request.staged or request.base:
            self._take_change(Repository())
        else:
            for path in self._named(request.files or ["."]):
                self._take(path)

    def _take_content(self, content: str) -> None:
        shown = self.request.files[0] if self.request.files else CONTENT
        before = read_text(shown) if os.path.exists(shown) else ""
        self.pages[shown] = Page(resolved_path(shown), content, before)

    def _take_change(self, repository: Repository) -> None:
        base = self.request.base
        tree = ChangedTree(repository, repository.fork_point(base), None) if base else staged_tree(repository)
        self.tree = tree
        named = {resolved_path(path): path for path in self._named(self.request.files)}
        for path, shown in named.items():
            # pre-commit's --all-files names files and stages nothing, and that must not pass for no change.
            is_whole = path not in tree.files or (not base and path not in tree.origins)
            self._take(shown, None if is_whole else tree)
        if not self.request.files or self.request.skip_unknown:
            # A deletion can break a page that the change does not touch, and so can a change to its index.
            folders = {os.path.dirname(path) for path in tree.origins}
            for path in sorted(tree.files - named.keys()):
                if (tree.gone or os.path.dirname(path) in folders) and self._is_memory(path):
                    self._take(os.path.relpath(on_disk(path)), tree)
        deleted = [path for path, new in tree.gone.items() if not new and self._is_memory(path)]
        for page in (*self.pages.values(), *(Page(path, "", tree.earlier(path)) for path in deleted)):
            earlier = page.before.split("\n")
            self.moved |= {line_key(earlier[line - 1]) for line in new_lines(page.text, page.before)}

    def _take(self, shown: str, tree: Tree | None = None) -> None:
        path = resolved_path(shown)
        try:
            self.pages[shown] = (tree and tree.page(path)) or Page(path, read_text(shown))
        except ClaimlintError as error:
            self.errors.append(str(error))

    def _named(self, arguments: Sequence[str]) -> Iterator[str]:
        for argument in arguments:
            if os.path.isdir(argument):
                found = (path.removeprefix(f".{os.sep}") for path in walk(argument, self._cannot_list))
                yield from (path for path in found if self._is_memory(paths.absolute(path)))
            elif not self.request.skip_unknown or self._is_memory(paths.absolute(argument)):
                yield argument

    def _cannot_list(self, error: ClaimlintError) -> None:
        """The error names the folder, which matters only if it may hold memory."""
        if self.book.built(memory_files).may_be_named_in(str(error)):
            self.errors.append(str(error))

    def _is_memory(self, path: str) -> bool:
        return path in self.book.built(memory_files) and not self.book.excludes(path)


def check_memory(request: Request, book: Rulebook) -> Report:
    """Raises ClaimlintError when git or the named log cannot be read."""
    choice = _Choice(request, book)
    entries = {shown: entries_of(page, shown, book, choice.moved) for shown, page in choice.pages.items()}
    everything = [entry for of_page in entries.values() for entry in of_page]
    verdicts, logs = trace(everything, request.transcript, _checkouts() if everything else [], book)
    files = []
    for shown, page in choice.pages.items():
        weighed = with_verdicts(entries[shown], verdicts, "missing", book)
        file = report_on(page, shown, weighed, choice.tree, book, require_evidence=request.require_evidence)
        if file.findings or page.text != page.before or not (request.staged or request.base):
            files.append(file)
    return Report(files=files + logs, rules=book.rules(), config=book.config, errors=choice.errors)


def _checkouts() -> list[str]:
    """The folders in which a session of this project may have worked."""
    with suppress(ClaimlintError):
        return Repository().worktrees()
    return [os.getcwd()]
