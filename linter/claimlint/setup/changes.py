"""Changes to the user's files: planned first, then backed up and written whole."""

from __future__ import annotations

import difflib
import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import data_folder, write_atomically
from claimlint.support.text import unreadable


class Document:
    """A text file that may not exist. It is written back in the encoding and line ends that it has."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = self._read()
        self._encoding = json.detect_encoding(self.data or b"")
        try:
            self.text = None if self.data is None else self.data.decode(self._encoding, "surrogateescape")
        except UnicodeError as error:
            raise ClaimlintError(f"{path}: not valid {self._encoding} text. It was left as it is") from error
        lines = self.text or ""
        self._line_end = "\r\n" if 0 < lines.count("\r\n") == lines.count("\n") else "\n"
        self.text = self.text and self.text.replace(self._line_end, "\n")

    def encoded(self, text: str) -> bytes:
        return text.replace("\n", self._line_end).encode(self._encoding, "surrogateescape")

    def _read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise unreadable(self.path, error) from error


class FileEdit(NamedTuple):
    document: Document
    text: str | None  # None removes the file
    has_own_folder: bool = False  # which goes with it

    @property
    def verb(self) -> str:
        return "remove" if self.text is None else "create" if self.document.text is None else "update"

    def diff(self) -> list[str]:
        old, new = ((text or "").splitlines() for text in (self.document.text, self.text))
        return list(difflib.unified_diff(old, new, lineterm="", n=1))[2:]

    def apply(self) -> Path | None:
        """Returns the backup, if there was a file to back up."""
        path = self.document.path
        if Document(path).data != self.document.data:
            raise ClaimlintError(f"{path} changed meanwhile, and was left as it is. Try again")
        backup = None if self.document.data is None else _back_up(path, self.document.data)
        if self.text is not None:
            write_atomically(path, self.document.encoded(self.text))
        elif path.is_symlink():  # removing the link would leave the text in the file that it points to
            write_atomically(path, b"{}\n" if path.suffix == ".json" else b"")
        else:
            path.unlink()
            if self.has_own_folder:
                with suppress(OSError):
                    path.parent.rmdir()
        return backup


def _back_up(path: Path, data: bytes) -> Path:
    """Not beside the file: settings can hold secrets, and a copy in a project could get committed."""
    name = re.sub(r"[^\w.]+", "-", "-".join(path.parts[-3:])).strip("-.")[-100:]
    backup = Path(data_folder(), "backups", f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}-{name}")
    write_atomically(backup, data, private=True)
    return backup
