"""What the hook keeps between calls: a private file for each log, so that sessions never share one.

It has three lines: the CRC-32 of the other two, the notes, and the progress. The notes outlive a change of
rules or version; the progress does not.
"""

from __future__ import annotations

import json
import os
import time
from zlib import crc32

from claimlint.engine.statements import fingerprint
from claimlint.support.folders import cache_folder, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
_DAY = 86_400
_KEPT_DAYS = 30


def load_state(log: str) -> tuple[dict[str, Any], bytes]:
    """The notes and the progress. Both are empty when the file is missing or damaged."""
    try:
        with open(_path(log), "rb") as file:
            checksum, body = int(file.readline()), file.read()
    except (OSError, ValueError):
        return {}, b""
    if checksum != crc32(body):
        return {}, b""
    notes, _, progress = body.partition(b"\n")
    return json.loads(notes), progress


def save_state(log: str, notes: dict[str, Any], progress: bytes) -> None:
    """Raises OSError."""
    body = json.dumps(notes).encode() + b"\n" + progress
    path = _path(log)
    write_atomically(path, b"%d\n" % crc32(body) + body, private=True)
    _sweep_daily(os.path.dirname(path))


def _path(log: str) -> str:
    return os.path.join(cache_folder(), "sessions", f"{fingerprint(os.path.abspath(log))}.v{VERSION}")


def _sweep_daily(folder: str) -> None:
    mark, now = os.path.join(folder, "swept"), time.time()
    if os.path.exists(mark) and now - os.path.getmtime(mark) < _DAY:
        return
    write_atomically(mark, b"", private=True)
    for entry in os.scandir(folder):
        try:
            if now - entry.stat().st_mtime > _KEPT_DAYS * _DAY:
                os.unlink(entry.path)
        except FileNotFoundError:  # another session's hook got there first
            continue
