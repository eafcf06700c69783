"""Each log's report, kept for as long as nothing that went into it changes. Any trouble counts as a miss."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from typing import TYPE_CHECKING

from claimlint import __version__
from claimlint.model.results import FileReport
from claimlint.pipeline import kept
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.locations import PACKAGE
from claimlint.support.cache import file_state
from claimlint.support.folders import cache_folder, project_root
from claimlint.support.pickles import unpickled
from claimlint.support.records import Record

if TYPE_CHECKING:
    from claimlint.readers.log import Log
    from claimlint.readers.sides import SideFiles


class KeptReport(Record):
    files: kept.FileStates  # the log, and every side file that was looked for
    report: FileReport


def result_cache(book: Rulebook) -> ResultCache | None:
    """None when the cache folder lies in a git checkout, whose author could have put results there."""
    return None if os.path.exists(os.path.join(project_root(cache_folder()), ".git")) else ResultCache(book)


class ResultCache:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        settings = [__version__, sys.version, _source_states(), book.stamp, book.config, book.counts_proxies]
        self._settings = sha256(ascii(settings).encode()).hexdigest()

    def report(self, path: str, is_named: bool) -> FileReport | None:
        """The report that an earlier run kept, if it still holds."""
        found = unpickled(kept.REPORTS.load(self._key(path, is_named)), Record)
        return found.report if isinstance(found, KeptReport) and kept.are_unchanged(found.files) else None

    def lint(
        self, log: Log, sides: SideFiles, is_named: bool, on_read: Callable[[int], None] | None
    ) -> FileReport:
        """Lint a log that was just opened, and keep its report."""
        # A run that finds every report in the cache never imports the engine.
        from claimlint.pipeline.one_pass import with_problems
        from claimlint.pipeline.resuming import judge_resuming

        path, started, state = sides.path, time.time(), file_state(sides.path)
        report = with_problems(
            judge_resuming(log, sides, self._book, self._key(path), on_read), log, is_named
        )
        files = {**sides.consulted, os.path.abspath(path): state}
        if kept.have_settled(files, started):
            kept.keep(kept.REPORTS, self._key(path, is_named), KeptReport(files=files, report=report))
        return report

    def sweep(self) -> None:
        """Bring the cache back within its limits. Call it once, after many logs have been linted."""
        kept.REPORTS.sweep()
        kept.PASSES.sweep()

    def _key(self, path: str, is_named: bool = False) -> str:
        """The cache key. A report shows the path as it was given, and has more warnings for a named file."""
        return ascii([self._settings, os.path.abspath(path), path, is_named])


def _source_states() -> list[tuple[int, ...]]:
    """The states of claimlint's source files, for the cache key.

    The version is not enough, since two commits may share it. These also keep a cache that was made elsewhere
    from matching.
    """
    return sorted(
        file_state(os.path.join(folder, name))
        for folder, _, names in os.walk(PACKAGE)
        for name in names
        if name.endswith(".py")
    )
