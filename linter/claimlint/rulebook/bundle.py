"""The cache of built rulebooks. It only ever saves time: any trouble with it counts as a miss.

A bundle is one JSON document, followed by its CRC-32 as eight hexadecimal digits.
"""

from __future__ import annotations

import json
import os
from zlib import crc32

from claimlint.folders import cache_folder, write_atomically
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.sources import PACKAGE, builtin_folder, rule_files, visible

VERSION = 1
MOST_BUNDLES = 16


class Bundle:
    """The saved rulebook for one installation and one list of files that may hold the config."""

    def __init__(self, candidates: list[str]) -> None:
        # The home folder is part of the key because `~` in a config stands for it.
        key = [VERSION, PACKAGE, os.path.expanduser("~"), candidates]
        self._path = os.path.join(cache_folder(), "rulebooks", f"{_checksum(ascii(key).encode())}.json")
        # Taken before anything is read, so that a file that changes during a build is read again next time.
        self._key = [*key, stamp(candidates), stamp(_installed_files())]

    def load(self) -> Rulebook | None:
        """The rulebook, unless something that went into it has changed."""
        try:
            with open(self._path, "rb") as file:
                data = file.read()
            if data[-8:] != _checksum(data[:-8]).encode():
                return None
            saved = json.loads(data[:-8])
            if saved["key"] != self._key or saved["own"] != stamp(rule_files(*saved["config"]["rule-paths"])):
                return None
            return Rulebook(saved["folders"], saved["config"], saved["config-path"])
        except (OSError, ValueError, KeyError):
            return None

    def save(self, book: Rulebook, own: str) -> None:
        """`own` is the stamp that the user's rule files had before they were read."""
        saved = {"key": self._key, "own": own, "config": book.config, "config-path": book.config_path}
        data = json.dumps({**saved, "folders": book.folders}, separators=(",", ":")).encode()
        try:
            write_atomically(self._path, data + _checksum(data).encode(), private=True)
            _drop_oldest(os.path.dirname(self._path))
        except OSError:
            return


def stamp(paths: list[str]) -> str:
    """Changes when one of the files is written, replaced, added or taken away."""
    return _checksum(ascii([(path, _state(path)) for path in paths]).encode())


def _state(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _installed_files() -> list[str]:
    """The built-in rules, the schemas, and the code that makes a bundle of them."""
    rules = builtin_folder()
    folders = (
        os.path.join(rules, "schemas"),
        os.path.join(PACKAGE, "rulebook"),
        os.path.join(PACKAGE, "selftest"),
    )
    return rule_files(rules) + [file.path for folder in folders for file in visible(folder) if file.is_file()]


def _checksum(data: bytes) -> str:
    return f"{crc32(data):08x}"


def _drop_oldest(folder: str) -> None:
    paths = [os.path.join(folder, name) for name in os.listdir(folder)]
    for path in sorted(paths, key=os.path.getmtime)[:-MOST_BUNDLES]:
        os.unlink(path)
