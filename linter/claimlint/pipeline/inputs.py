"""The files to lint: finding them, and turning each into its report."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BufferedReader, BytesIO
from typing import TYPE_CHECKING, BinaryIO, cast

from claimlint.model.results import FileReport
from claimlint.readers.decompress import unpack
from claimlint.readers.discovery import walk
from claimlint.readers.logs import NOT_A_LOG, Log, open_file, open_log, read_log
from claimlint.readers.obstacles import obstacle
from claimlint.rulebook.book import Rulebook
from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.records import Record
from claimlint.watchers.memory.files import memory_files

if TYPE_CHECKING:
    from claimlint.pipeline.result_cache import ResultCache
    from claimlint.support.git import Repository

STDIN = "<stdin>"


class Problem(Record):
    """Why a file could not be linted."""

    message: str
    is_error: bool  # false when nothing suggests that the file was meant to be linted


Outcome = FileReport | Problem | None  # None for a file that is nothing that claimlint reads


class Source(Record):
    """A file on disk, standard input, or a file in a commit."""

    path: str  # as it is shown
    size: int = 0
    named: bool = False  # the user asked for this very file, so it is an error if it is no log
    repository: Repository | None = None
    blob: str = ""
    content: bytes | None = None  # of a pipe that has been read
    problem: str = ""  # for a folder that could not be listed

    @property
    def is_on_disk(self) -> bool:
        """Whether it is an ordinary file with something in it."""
        return bool(self.size) and not self.repository and self.content is None


def find(arguments: Iterable[str], book: Rulebook, *, skip_unknown: bool = False) -> list[Source]:
    """The named files and the candidates in the named folders, each once. `-` is standard input."""
    found: dict[str, Source] = {}
    for source in _candidates(arguments, named=not skip_unknown):
        real = os.path.realpath(source.path)
        if source.named or not (real in found or book.excludes(source.path)):
            found[real] = source
    return list(found.values())


def _candidates(arguments: Iterable[str], named: bool) -> Iterator[Source]:
    for argument in arguments:
        if argument == "-":
            yield Source(path=STDIN, named=True)
        elif os.path.isdir(argument):
            yield from _in_folder(argument)
        else:
            yield on_disk(argument, named)


def _in_folder(folder: str) -> Iterator[Source]:
    closed: list[ClaimlintError] = []
    try:
        yield from (on_disk(path) for path in walk(folder, closed.append))
    except ClaimlintError as error:
        yield Source(path=folder, named=True, problem=str(error))
    yield from (Source(path=str(error).rpartition(": ")[0], problem=str(error)) for error in closed)


def on_disk(path: str, named: bool = False) -> Source:
    size = os.path.getsize(path) if os.path.isfile(path) else 0
    return Source(path=path.removeprefix(f".{os.sep}"), size=size, named=named)


def rereadable(source: Source) -> Source:
    """A pipe gives its bytes only once, so they are kept in memory."""
    if source.repository or source.content is not None:
        return source
    if source.path == STDIN:
        return source.replace(content=_standard_input().read())
    if os.path.isfile(source.path) or os.path.isdir(source.path) or not os.access(source.path, os.R_OK):
        return source
    with raw_bytes(source) as stream:
        return source.replace(content=stream.read())


def lint_source(
    source: Source,
    book: Rulebook,
    cache: ResultCache | None = None,
    on_read: Callable[[int], None] | None = None,
) -> Outcome:
    """Lint one file. Nothing that is wrong with it keeps the others from being linted.

    `on_read` is told now and then how many of its bytes have been read.
    """
    if source.problem:
        return Problem(message=source.problem, is_error=source.named)
    log = None
    is_memory = not source.repository and paths.absolute(source.path) in book.built(memory_files)
    try:
        with opened(source) as log:
            if log and cache and log.reader.sides and source.is_on_disk:
                return cache.lint(log, log.reader.sides, source.named, on_read)
            if log:
                if on_read and source.size:
                    log.watch(on_read)
                return lint_log(log, book, source.path, source.named)
        if is_memory:
            from claimlint.watchers.memory.stored import lint_file

            return lint_file(source.path, book)
        if source.named:
            return Problem(message=no_log(source), is_error=True)
        # Only a warning, since the file may as well be a data set.
        if _has_name_of_log(source) and (cause := _obstacle(source)):
            return Problem(message=f"{source.path}: {cause}", is_error=False)
    except Exception as error:
        # A locked or damaged file that has nothing to do with agents must not fail a whole folder.
        meant = source.named or is_memory or log is not None or _has_name_of_log(source)
        return Problem(message=describe(error, source.path), is_error=meant)
    return None


def lint_log(log: Log, book: Rulebook, path: str, is_named: bool) -> FileReport:
    from claimlint.pipeline.one_pass import judge_log, with_problems  # not needed on a cache hit

    return with_problems(judge_log(log.events(), log.format, book, path), log, is_named)


def _has_name_of_log(source: Source) -> bool:
    return ".jsonl" in os.path.basename(source.path)


def no_log(source: Source) -> str:
    """What to say of a file that was named, and is no log."""
    empty = os.path.isfile(source.path) and not source.size
    cause = "the file is empty" if empty else _obstacle(source) or NOT_A_LOG
    return f"{source.path}: {cause}"


def _obstacle(source: Source) -> str:
    if not source.size:  # a pipe cannot be read again
        return ""
    with raw_bytes(source) as stream:
        return obstacle(unpack(stream, source.path)[0])


def raw_bytes(source: Source) -> AbstractContextManager[BinaryIO]:
    if source.content is not None:
        return BytesIO(source.content)
    return source.repository.stream(source.blob) if source.repository else open(source.path, "rb")


@contextmanager
def opened(source: Source) -> Iterator[Log | None]:
    """The source as a log; None when it is no log."""
    if source.repository or source.content is not None:
        with raw_bytes(source) as stream:
            yield read_log(stream, source.path)
    elif source.path != STDIN:
        # In a folder, a subagent's log is only evidence for its parent's.
        yield open_log(source.path) or (open_file(source.path) if source.named and source.size else None)
    else:
        yield read_log(_standard_input(), STDIN)


def _standard_input() -> BinaryIO:
    if sys.stdin is None or sys.stdin.isatty() or not cast(BufferedReader, sys.stdin.buffer).peek(1):
        raise ClaimlintError("`-` reads a log from standard input, but none is piped in")
    return sys.stdin.buffer
