"""What is remembered of one project: files of JSON lines that only ever grow, and lesson files."""

from __future__ import annotations

import json
import os
import time

from claimlint.engine.statements import fingerprint
from claimlint.support.folders import data_folder, project_root, write_atomically
from claimlint.support.masking import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Literal

    Entry = dict[str, Any]
    Name = Literal["trail", "patterns", "decisions", "calibrations"]

VERSION = 1
RECENT_BYTES = 1 << 18  # all that a hook reads of a file, so that its time does not follow the history
_LONGEST_TEXT = 240
_NUMBER = (int, float)
# What readers count on. A line without it was cut short or edited, and is passed over.
_NEEDED: dict[str, dict[str, Any]] = {
    "trail": {"event": str, "severity": str, "score": _NUMBER, "turns": int},
    "patterns": {"pattern": str, "before": str, "after": str},
    "decisions": {"category": str, "quote": str},
    "calibrations": {"score": _NUMBER, "turns": int},
}


class Store:
    def __init__(self, cwd: str) -> None:
        root = project_root(cwd)
        name = "".join(char if char.isalnum() else "-" for char in os.path.basename(root))[:40]
        self.folder = os.path.join(data_folder(), "pressure", f"{name}-{fingerprint(root)[:12]}")

    def append(self, name: Name, session: str, **fields: object) -> None:
        """One write to a file opened for appending, so that parallel writers do not mix. Raises OSError."""
        entry = {key: _fit(value) if isinstance(value, str) else value for key, value in fields.items()}
        line = json.dumps({"version": VERSION, "time": now(), "session": session, **entry}).encode() + b"\n"
        self._make()
        with open(self._path(name), "a+b", 0, opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                line = line if file.read(1) == b"\n" else b"\n" + line  # a killed writer left half a line
            file.write(line)

    def newest_first(self, name: Name, session: str | None = None, *, whole: bool = False) -> Iterator[Entry]:
        """The recent entries of a file, or all of them. Raises OSError."""
        try:
            with open(self._path(name), "rb") as file:
                file.seek(0 if whole else max(0, os.fstat(file.fileno()).st_size - RECENT_BYTES))
                lines = file.read().split(b"\n")
        except FileNotFoundError:
            return
        mark = b"" if session is None else json.dumps(session).encode()
        for line in reversed(lines):
            if mark in line and (entry := _entry(line, name)) and session in (None, entry["session"]):
                yield entry

    def add_lesson(self, topic: str, text: str) -> None:
        self._make()
        name = f"{now().replace(':', '')}-{topic}-{os.urandom(2).hex()}.md"
        path = os.path.join(self.folder, "lessons", name)
        write_atomically(
            path, f"{text}\n<!-- claimlint lesson, version {VERSION} -->\n".encode(), private=True
        )

    def lessons(self, most: int) -> Iterator[tuple[str, str]]:
        """The date and the title of the latest lessons, which the user is free to edit."""
        folder = os.path.join(self.folder, "lessons")
        names = [name for name in os.listdir(folder) if name.endswith(".md")] if os.path.isdir(folder) else []
        for name in sorted(names, reverse=True)[:most]:
            with open(os.path.join(folder, name), encoding="utf-8-sig", errors="replace") as file:
                yield _fit(name[:10]), file.readline(2000).lstrip("# ")

    def _path(self, name: Name) -> str:
        return os.path.join(self.folder, f"{name}.jsonl")

    def _make(self) -> None:
        # `makedirs` gives the mode only to the last folder that it makes.
        for folder in (os.path.dirname(self.folder), self.folder):
            os.makedirs(folder, 0o700, exist_ok=True)


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def _fit(text: str) -> str:
    return printable(text, _LONGEST_TEXT)


def _entry(line: bytes, name: Name) -> Entry | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(entry, dict) or entry.get("version") != VERSION:
        return None
    needed = {"time": str, "session": str, **_NEEDED[name]}
    return entry if all(isinstance(entry.get(key), kind) for key, kind in needed.items()) else None
