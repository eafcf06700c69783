"""Where results are kept between runs, and how to tell that the files behind one are still the same."""

from __future__ import annotations

import pickle
from contextlib import suppress

from claimlint.support.cache import Cache, file_state
from claimlint.support.records import Record

REPORTS = Cache("reports", most_files=50_000, most_bytes=256 << 20)
PASSES = Cache("passes", most_files=200, most_bytes=128 << 20)

# A file system's clock is coarse, so a file this young could be written again and show the same times.
SETTLING_SECONDS = 2

FileStates = dict[str, tuple[int, ...]]  # by path, as `file_state` gives them


def keep(cache: Cache, key: str, kept: Record) -> None:
    with suppress(OSError, RecursionError):
        cache.save(key, pickle.dumps(kept, 5), sweep=False)


def are_unchanged(files: FileStates) -> bool:
    return all(file_state(path) == state for path, state in files.items())


def have_settled(files: FileStates, now: float) -> bool:
    return all(age(state, now) >= SETTLING_SECONDS for state in files.values() if state)


def age(state: tuple[int, ...], now: float) -> float:
    """The seconds since the file was written."""
    return now - state[1] / 1e9
