"""Lint many files, on several cores when there is enough work."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from claimlint.model.results import FileReport
from claimlint.pipeline.inputs import Outcome, Source, lint_source
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError

if TYPE_CHECKING:
    from collections.abc import Generator

    from claimlint.pipeline.result_cache import ResultCache

Progress = Callable[[int, int], None]  # bytes done, bytes in all

BYTES_PER_WORKER = 16 << 20  # with less to read, a worker costs more to start than it saves
_BATCH_BYTES = 1 << 20
_MAX_WORKERS = 61  # Windows allows no more

# In a worker:
_book: Rulebook
_cache: ResultCache | None


def judge_all(
    sources: Sequence[Source],
    book: Rulebook,
    jobs: int | None = 1,
    progress: Progress | None = None,
    cache: ResultCache | None = None,
) -> list[Outcome]:
    """The outcome of each source, in their order whatever `jobs` is. None chooses the number of processes."""
    kept = [cache.report(one.path, one.named) if cache and one.is_on_disk else None for one in sources]
    missing = [source for source, report in zip(sources, kept, strict=True) if not report]
    outcomes = _judge(missing, book, jobs, progress, cache)
    if cache and any(isinstance(outcome, FileReport) for outcome in outcomes):
        cache.sweep()
    fresh = iter(outcomes)
    return [report or next(fresh) for report in kept]


def _judge(
    sources: Sequence[Source],
    book: Rulebook,
    jobs: int | None,
    progress: Progress | None,
    cache: ResultCache | None,
) -> list[Outcome]:
    total = sum(source.size for source in sources)
    workers = min(jobs or min(_cores(), total // BYTES_PER_WORKER), len(sources), _MAX_WORKERS)
    done = 0
    if workers > 1:
        results = _in_workers(sources, book, cache, workers)
    else:
        on_read = (lambda place: progress(done + place, total)) if progress else None
        results = ((index, lint_source(source, book, cache, on_read)) for index, source in enumerate(sources))
    outcomes: list[Outcome] = [None] * len(sources)
    with closing(results):
        for index, outcomes[index] in results:
            done += sources[index].size
            if progress:
                progress(done, total)
    return outcomes


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _in_workers(
    sources: Sequence[Source], book: Rulebook, cache: ResultCache | None, workers: int
) -> Generator[tuple[int, Outcome]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(book, cache))
    try:
        with _ctrl_c_put_off():
            futures = [pool.submit(_judge_batch, batch) for batch in _batches(sources)]
        # Standard input and pipes have no size, and only this process can read them.
        yield from (
            (index, lint_source(source, book)) for index, source in enumerate(sources) if not source.size
        )
        for future in as_completed(futures):
            yield from future.result()
    except BrokenExecutor as error:
        raise ClaimlintError(
            "a worker process was killed, perhaps for lack of memory: try --jobs 1"
        ) from error
    except BaseException:
        # Shutting down waits for the files in hand, which may be huge.
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Workers inherit this, so that none is interrupted before it has learnt to ignore Ctrl-C."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _batches(sources: Sequence[Source]) -> Iterator[list[tuple[int, Source]]]:
    """Big files first, so that no worker is left with one at the end. Small ones travel together."""
    batch, size = [], 0
    for index, source in sorted(enumerate(sources), key=lambda pair: -pair[1].size):
        if source.size:
            batch.append((index, source))
            size += source.size
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _start_worker(book: Rulebook, cache: ResultCache | None) -> None:
    import threading

    global _book, _cache
    _book, _cache = book, cache
    # Ctrl-C reaches every process, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _judge_batch(batch: list[tuple[int, Source]]) -> list[tuple[int, Outcome]]:
    return [(index, lint_source(source, _book, _cache)) for index, source in batch]
