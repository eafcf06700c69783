"""The cache of built rulebooks. It only ever saves time: any trouble with it counts as a miss.

A bundle is lines of JSON: a header, and then a line for each rule folder.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from zlib import crc32

from claimlint.rulebook.book import Rulebook, is_rule
from claimlint.rulebook.locations import PACKAGE, builtin_folder, rule_files, visible
from claimlint.support.cache import Cache, file_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

BUNDLES = Cache("rulebooks", most_files=16, most_bytes=50 << 20)


class Bundle:
    """The saved rulebook for one installation and one list of files that may hold the config."""

    def __init__(self, candidates: list[str]) -> None:
        # The home folder is part of the key because `~` in a config stands for it.
        self._key = ascii([PACKAGE, os.path.expanduser("~"), candidates])
        # Taken before anything is read, so that a file that changes during a build is read again next time.
        self._sources = stamp([*candidates, *_installed_files()])

    def load(self) -> Rulebook | None:
        """The rulebook, unless something that went into it has changed."""
        if not (body := BUNDLES.load(self._key)):
            return None
        first, *parts = body.split(b"\n")
        head = json.loads(first)
        try:
            if head["sources"] != self._sources or head["own"] != stamp(
                rule_files(*head["config"]["rule-paths"])
            ):
                return None
        except OSError:
            return None
        folders = _Folders(dict(zip(head["folders"], parts, strict=True)))
        book = Rulebook(folders, head["config"], head["config-path"], head["rule-folders"])
        book.stamp = _checksum(body)
        return book

    def save(self, book: Rulebook, own: str) -> None:
        """`own` is the stamp that the user's rule files had before they were read."""
        head = {
            "sources": self._sources,
            "own": own,
            "config": book.config,
            "config-path": book.config_path,
            "folders": list(book.folders),
            "rule-folders": [folder for folder in book.folders if any(map(is_rule, book.files(folder)))],
        }
        body = "\n".join(
            json.dumps(part, separators=(",", ":")) for part in (head, *book.folders.values())
        ).encode()
        book.stamp = _checksum(body)
        with suppress(OSError):
            BUNDLES.save(self._key, body)


class _Folders(Mapping[str, "dict[str, Table]"]):
    """Decodes each folder on first use: decoding is most of a load, and a hook call seldom needs them all."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        self._parts = parts
        self._decoded: dict[str, dict[str, Table]] = {}

    def __getitem__(self, folder: str) -> dict[str, Table]:
        if folder not in self._decoded:
            self._decoded[folder] = json.loads(self._parts[folder])
        return self._decoded[folder]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


def stamp(paths: list[str]) -> str:
    """Changes when one of the files is written, replaced, added or taken away."""
    return _checksum(ascii([(path, file_state(path)) for path in paths]).encode())


def _installed_files() -> list[str]:
    """The built-in rules, the schemas, and the code that makes a bundle of them."""
    rules = builtin_folder()
    folders = (
        os.path.join(rules, "schemas"),
        os.path.join(PACKAGE, "rulebook"),
        os.path.join(PACKAGE, "pipeline", "examples"),
    )
    return rule_files(rules) + [file.path for folder in folders for file in visible(folder) if file.is_file()]


def _checksum(data: bytes) -> str:
    return f"{crc32(data):08x}"
