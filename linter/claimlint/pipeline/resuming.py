"""Keep the pass at the end of a log that may still grow, so that the next run reads only the new lines."""

from __future__ import annotations

import time
from collections.abc import Callable
from zlib import crc32

from claimlint.model.results import FileReport
from claimlint.pipeline.kept import PASSES, FileStates, age, are_unchanged, have_settled, keep
from claimlint.pipeline.one_pass import begin_session
from claimlint.pipeline.report_pass import ReportPass
from claimlint.readers.log import Bookmark, Log
from claimlint.readers.reader import Reader
from claimlint.readers.sides import SideFiles
from claimlint.rulebook.book import Rulebook
from claimlint.support.cache import file_state
from claimlint.support.pickles import unpickled
from claimlint.support.records import Record

GROWING_SECONDS = 7 * 86_400  # a log that has rested for longer is taken to be finished
LEAST_BYTES = 256 << 10  # a shorter log is read again in no time


class KeptPass(Record):
    files: FileStates  # the side files that were looked for
    checksum: int  # of the log up to the bookmark
    bookmark: Bookmark
    so_far: ReportPass


def judge_resuming(
    log: Log, sides: SideFiles, book: Rulebook, key: str, on_read: Callable[[int], None] | None
) -> FileReport:
    """Judge a log that was just opened, from where the pass kept under `key` left it if possible."""
    path, started, state = sides.path, time.time(), file_state(sides.path)
    size = state[0] if state else 0
    is_resumable = log.grows and size >= LEAST_BYTES
    if is_resumable and (kept := _kept_pass(path, key)):
        log.go_to(kept.bookmark)
        sides.consulted.update(kept.files)
        so_far, offset, checksum = kept.so_far, kept.bookmark.offset, kept.checksum
    else:
        so_far, offset, checksum = ReportPass.begin(begin_session(path, log.format), log.format, book), 0, 0
    may_grow = is_resumable and age(state, started) < GROWING_SECONDS
    if may_grow:  # take the checksum before reading, so that it is not of a later version of the file
        checksum = _checksum(path, offset, size, checksum)

    def keep_pass() -> None:
        mark = log.bookmark()
        if mark and mark.offset == size and have_settled(sides.consulted, started):
            keep(
                PASSES, key, KeptPass(files=sides.consulted, checksum=checksum, bookmark=mark, so_far=so_far)
            )

    if on_read:
        log.watch(on_read)
    so_far.feed(log.events(keep_pass if may_grow else None), book)
    return so_far.report(book)


def _kept_pass(path: str, key: str) -> KeptPass | None:
    """None unless the log still starts with every byte that the pass has read."""
    from msgspec import Raw  # a reader may hold a field that it has not decoded yet

    kept = unpickled(PASSES.load(key), Record, Reader, Raw)
    if not isinstance(kept, KeptPass) or not are_unchanged(kept.files):
        return None
    return kept if _checksum(path, 0, kept.bookmark.offset, 0) == kept.checksum else None


def _checksum(path: str, start: int, end: int, checksum: int) -> int:
    """`checksum`, extended over a part of a file."""
    with open(path, "rb") as file:
        file.seek(start)
        while chunk := file.read(min(1 << 20, max(0, end - file.tell()))):
            checksum = crc32(chunk, checksum)
    return checksum
