"""Cache files: checksummed, private to their owner, written whole, and swept by age and size.

A file is a line with the CRC-32 of the rest, a line with its key, and then the data.
"""

from __future__ import annotations

import os
import time
from contextlib import suppress
from zlib import adler32, crc32

from claimlint.support.folders import cache_folder, write_atomically

VERSION = 2
KEPT_DAYS = 30
_SUFFIX = f".v{VERSION}"
_DAY = 86_400
_RETIRED_FOLDER = "patterns"  # a cache folder that nothing writes to; a sweep removes it


class Cache:
    """One folder of the cache, with a file for each key. Processes may share it without locks."""

    def __init__(self, name: str, *, most_files: int, most_bytes: int) -> None:
        self._name = name
        self._most_files = most_files
        self._most_bytes = most_bytes

    def load(self, key: str) -> bytes:
        """What was saved under `key`. Empty when the file is missing, unreadable or damaged."""
        path, key_line = self._place(key)
        try:
            with open(path, "rb") as file:
                checksum, saved_key, data = file.readline(), file.readline(), file.read()
        except OSError:
            return b""
        if saved_key != key_line or checksum != _checksum_line(key_line, data):
            return b""
        with suppress(OSError):
            os.utime(path)  # a sweep goes by the time of last use
        return data

    def save(self, key: str, data: bytes, *, sweep: bool = True) -> None:
        """Raises OSError. A new key starts a sweep, so to save many, pass `sweep=False` and sweep once."""
        path, key_line = self._place(key)
        is_new = not os.path.exists(path)
        write_atomically(path, _checksum_line(key_line, data) + key_line + data, private=True)
        if sweep and is_new:
            self.sweep()

    def sweep(self) -> None:
        """Remove files of other versions, those long unused, and the least recently used over the limits."""
        now, count, size = time.time(), 0, 0
        for used, length, entry in sorted(self._files(), key=lambda file: -file[0]):
            if entry.name.endswith(_SUFFIX):
                count, size = count + 1, size + length
                is_over = count > 1 and (count > self._most_files or size > self._most_bytes)
                is_kept = not is_over and now - used < KEPT_DAYS * _DAY
            else:  # a hidden file is a draft, which another process may still be writing
                is_kept = entry.name.startswith(".") and now - used < _DAY
            if not is_kept:
                with suppress(OSError):
                    os.unlink(entry.path)
        if os.path.isdir(retired := os.path.join(cache_folder(), _RETIRED_FOLDER)):
            from shutil import rmtree

            rmtree(retired, ignore_errors=True)

    def _place(self, key: str) -> tuple[str, bytes]:
        line = f"{key!a}\n".encode()
        return os.path.join(
            cache_folder(), self._name, f"{crc32(line):08x}{adler32(line):08x}{_SUFFIX}"
        ), line

    def _files(self) -> list[tuple[float, int, os.DirEntry[str]]]:
        """Each file with its time of last use and its size. Another process may remove one meanwhile."""
        files = []
        with suppress(OSError), os.scandir(os.path.join(cache_folder(), self._name)) as entries:
            for entry in entries:
                with suppress(OSError):
                    files.append((entry.stat().st_mtime, entry.stat().st_size, entry))
        return files


def file_state(path: str) -> tuple[int, ...]:
    """A file's size, its times of writing and of any change, and its inode. Empty when there is no file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _checksum_line(key_line: bytes, data: bytes) -> bytes:
    return b"%08x\n" % crc32(data, crc32(key_line))
