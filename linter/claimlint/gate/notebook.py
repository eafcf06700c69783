"""What was learnt from each of some logs, kept in the cache for as long as the log stays as it is."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import Any

from claimlint import __version__
from claimlint.support.cache import Cache

_CACHE = Cache("notebooks", most_files=64, most_bytes=32 << 20)


class Notebook:
    """One note for each log, on one `topic`. A note is anything that JSON can hold, except None."""

    def __init__(self, topic: str) -> None:
        self._key = f"{__version__} {topic}"
        self._saved: dict[str, list[Any]] = json.loads(_CACHE.load(self._key) or "{}")
        self._notes = dict(self._saved)
        self._stamps: dict[str, str] = {}

    def get(self, path: str) -> Any:
        """None when there is no note, or the log has changed since. Call it before reading the log."""
        with suppress(OSError):
            status = os.stat(path)
            self._stamps[path] = f"{status.st_size} {status.st_mtime_ns}"
        stamp, note = self._notes.get(path, ("", None))
        return note if stamp == self._stamps.get(path) else None

    def put(self, path: str, note: object) -> None:
        """The note is of the log as `get` saw it, so one that grew while it was read is read again."""
        if path in self._stamps:
            self._notes[path] = [self._stamps[path], note]

    def save(self) -> None:
        if self._notes != self._saved:
            notes = {path: note for path, note in self._notes.items() if os.path.exists(path)}
            with suppress(OSError):
                _CACHE.save(self._key, json.dumps(notes).encode())
