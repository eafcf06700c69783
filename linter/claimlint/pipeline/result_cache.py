"""Each log's report, kept for as long as nothing that went into it changes.

For a log that may still grow, the pass is kept too, so that the next run reads only the new lines.
The cache only ever saves time: any trouble with it counts as a miss.
"""

from __future__ import annotations

import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from zlib import crc32

from claimlint import __version__
from claimlint.model.results import FileReport
from claimlint.pipeline.one_pass import begin_session, with_problems
from claimlint.pipeline.report_pass import ReportPass
from claimlint.readers.log import Bookmark, Log
from claimlint.readers.reader import Reader
from claimlint.readers.sides import SideFiles
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.locations import PACKAGE
from claimlint.support.cache import Cache, file_state
from claimlint.support.folders import cache_folder, project_root
from claimlint.support.pickles import unpickled
from claimlint.support.records import Record

REPORTS = Cache("reports", most_files=50_000, most_bytes=256 << 20)
PASSES = Cache("passes", most_files=200, most_bytes=128 << 20)

# A file system's clock is coarse, so a file this young could be written again and show the same times.
SETTLING_SECONDS = 2
GROWING_SECONDS = 7 * 86_400  # a log that has rested for longer is taken to be finished
LEAST_RESUMED_BYTES = 256 << 10  # a shorter log is read again in no time

FileStates = dict[str, tuple[int, ...]]


class KeptReport(Record):
    files: FileStates  # the log, and every side file that was looked for
    report: FileReport


class KeptPass(Record):
    files: FileStates  # the side files alone
    checksum: int  # of the log up to the bookmark
    bookmark: Bookmark
    so_far: ReportPass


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
        kept = unpickled(REPORTS.load(self._key(path, is_named)), Record)
        return kept.report if isinstance(kept, KeptReport) and _are_unchanged(kept.files) else None

    def lint(
        self, log: Log, sides: SideFiles, path: str, is_named: bool, on_read: Callable[[int], None] | None
    ) -> FileReport:
        """Lint a log that was just opened, from where an earlier run left it if possible."""
        started, state = time.time(), file_state(path)
        size = state[0] if state and log.grows and state[0] >= LEAST_RESUMED_BYTES else 0
        so_far, checksum, offset = self._resume(log, sides, path) if size else (None, 0, 0)
        so_far = so_far or ReportPass.begin(begin_session(path, log.format), log.format, self._book)
        may_grow = size and started - _written(state) < GROWING_SECONDS
        if may_grow:  # before the lines are read, so that it cannot be of a later version of the file
            checksum = _checksum(path, offset, size, checksum)

        def keep_pass() -> None:
            mark = log.bookmark()
            if mark and mark.offset == size and _have_settled(sides.consulted, started):
                kept = KeptPass(files=sides.consulted, checksum=checksum, bookmark=mark, so_far=so_far)
                _save(PASSES, self._key(path), kept)

        if on_read:
            log.watch(on_read)
        so_far.feed(log.events(keep_pass if may_grow else None), self._book)
        report = with_problems(so_far.report(self._book), log, is_named)
        files = {**sides.consulted, os.path.abspath(path): state}
        if _have_settled(files, started):
            _save(REPORTS, self._key(path, is_named), KeptReport(files=files, report=report))
        return report

    def sweep(self) -> None:
        """Bring the cache back within its limits. Call it once, after many logs have been linted."""
        REPORTS.sweep()
        PASSES.sweep()

    def _resume(self, log: Log, sides: SideFiles, path: str) -> tuple[ReportPass | None, int, int]:
        """The kept pass, with the checksum and the length of what it has read. The log is moved past that."""
        from msgspec import Raw

        kept = unpickled(PASSES.load(self._key(path)), Record, Reader, Raw)
        if not isinstance(kept, KeptPass) or not _are_unchanged(kept.files):
            return None, 0, 0
        if _checksum(path, 0, kept.bookmark.offset, 0) != kept.checksum:
            return None, 0, 0
        log.go_to(kept.bookmark)
        sides.consulted.update(kept.files)
        return kept.so_far, kept.checksum, kept.bookmark.offset

    def _key(self, path: str, is_named: bool = False) -> str:
        """A report shows the path as it was given, and warns of more in a file that was named."""
        return ascii([self._settings, os.path.abspath(path), path, is_named])


def _save(cache: Cache, key: str, kept: Record) -> None:
    with suppress(OSError, RecursionError):
        cache.save(key, pickle.dumps(kept, 5), sweep=False)


def _source_states() -> list[tuple[int, ...]]:
    """Two commits may have the same version. Nor can a cache that was made elsewhere match these."""
    return sorted(
        file_state(os.path.join(folder, name))
        for folder, _, names in os.walk(PACKAGE)
        for name in names
        if name.endswith(".py")
    )


def _are_unchanged(files: FileStates) -> bool:
    return all(file_state(path) == state for path, state in files.items())


def _have_settled(files: FileStates, now: float) -> bool:
    return all(now - _written(state) >= SETTLING_SECONDS for state in files.values() if state)


def _written(state: tuple[int, ...]) -> float:
    return state[1] / 1e9


def _checksum(path: str, start: int, end: int, checksum: int) -> int:
    """`checksum`, extended over a part of a file."""
    with open(path, "rb") as file:
        file.seek(start)
        while chunk := file.read(min(1 << 20, max(0, end - file.tell()))):
            checksum = crc32(chunk, checksum)
    return checksum
