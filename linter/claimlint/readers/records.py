"""The records of a log with their line numbers: lines of text, JSON lines, or JSON that spans lines."""

from __future__ import annotations

import json
import re

from claimlint.readers.values import LINE_KEY, mappings, parse, plain, without_surrogates
from claimlint.support.errors import ClaimlintError
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    from claimlint.readers.values import Json

MAX_LINE_BYTES = 128 << 20
MAX_DOCUMENT_BYTES = 256 << 20

_MAX_DAMAGED = 100
_FILLER = b" \t\r\n\0\xef\xbb\xbf"
_QUOTING = rb"```|~~~|\"{3}|'{3}|<<|[=(] ?`"
MAX_BANNER_LINES = 30


def quotes_a_log(line: bytes) -> bool:
    """Whether a line above the first record marks a document or a program that holds an example."""
    return len(line) < 200 and re.search(_QUOTING, line) is not None


def json_start(head: bytes) -> int:
    """The offset of the first line that opens a JSON object or a list of them, or -1."""
    if b"{" not in head:
        return -1
    offset = banner = 0
    while offset < len(head) and banner <= MAX_BANNER_LINES:
        end = head.find(b"\n", offset) + 1 or len(head)
        text = head[offset:end].strip(_FILLER)
        # Under other text, indented JSON is a part of that text.
        if text.startswith((b"{", b"[")) and not (banner and head[offset] in b" \t"):
            packed = b"".join(head[offset : offset + 200].lstrip(_FILLER).split())
            if packed.startswith((b'{"', b'[{"')):
                return offset
        if quotes_a_log(text):
            break
        banner += bool(text)
        offset = end
    return -1


class Records:
    """One pass over a stream. What cannot be read is counted, and costs nothing else."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.stream = stream
        self.name = name
        self.line = 0
        self.skipped = 0
        self.first_problem = ""
        self.by_line = False
        self.on_trial = False  # the stream may be no log, and much damage settles that
        self.decode: Callable[[bytes], Any] | None = None  # a faster decoder, which may refuse a line

    def skip(self, line: int, problem: str) -> None:
        self.skipped += 1
        self.first_problem = self.first_problem or f"line {line} {problem}"

    def text_lines(self) -> Iterator[tuple[str, int]]:
        for raw in self._lines():
            text = plain(raw.decode("utf-8", "replace").rstrip("\r\n"))
            yield text.removeprefix("\ufeff").replace("\xa0", " "), self.line

    def json(self, head: bytes, start: int) -> Iterator[tuple[Json, int]]:
        """The objects of a stream that begins with `head`, whose JSON begins at `start`."""
        self.line += self.stream.read(start).count(b"\n")
        opening, complete, rest = head[start:].partition(b"\n")
        opening = opening.strip(_FILLER)
        spans = opening in (b"{", b"[") or (
            opening.endswith((b"{", b"[", b",")) and not rest.startswith(b"{")
        )
        is_list = opening.startswith(b"[") and not opening.endswith(b"]")
        self.by_line = not (complete and (spans or is_list))
        return self.json_lines() if self.by_line else self._spanning()

    def json_lines(self) -> Iterator[tuple[Json, int]]:
        for raw in self._lines():
            try:
                value = self.decode(raw) if self.decode else self._parse(raw)
            except Exception:  # the fast decoder's errors have no stable base class
                value = self._parse(raw)
            if type(value) is dict:
                yield value, self.line
            elif value:
                yield from ((item, self.line) for item in mappings(value))
            elif self.on_trial and self.skipped > _MAX_DAMAGED:
                return

    def _parse(self, raw: bytes) -> Any:
        raw = raw.strip(_FILLER)
        try:
            return parse(raw.decode("utf-8", "replace")) if raw else None
        except ValueError:
            self.skip(self.line, "is not valid JSON")
        except RecursionError:
            self.skip(self.line, "is nested too deeply")
        return None

    def _lines(self) -> Iterator[bytes]:
        readline = self.stream.readline
        while raw := readline(MAX_LINE_BYTES):
            self.line += 1
            if len(raw) < MAX_LINE_BYTES:
                yield raw
                continue
            self.skip(self.line, f"is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
            while raw and not raw.endswith(b"\n"):
                raw = readline(1 << 20)

    def _spanning(self) -> Iterator[tuple[Json, int]]:
        """Pretty-printed objects, one after another or in a list. Damage costs the object that it is in."""
        text = self._numbered_text()
        decode = json.JSONDecoder(strict=False).raw_decode
        start = text.find("{")
        indent = compiled(r"[ \t]*").match(text, text.rfind("\n", 0, max(start, 0)) + 1)
        next_object = "\n" + (indent[0] if indent else "") + "{"
        line, counted = self.line + 1, 0
        # Each failure takes time in proportion to the whole text, so only so many are borne.
        while start >= 0 and self.skipped < _MAX_DAMAGED:
            line += text.count("\n", counted, start)
            counted = start
            try:
                value, end = decode(text, start)
                value = without_surrogates(value, text[start:end])
            except (ValueError, RecursionError) as error:
                self._skip_object(line, error)
                end = text.find(next_object, start) + 1 or len(text)
            else:
                yield value, line
            start = text.find("{", end)

    def _skip_object(self, line: int, error: Exception) -> None:
        if isinstance(error, json.JSONDecodeError):
            self.skip(line, f"starts JSON that is damaged or cut off at line {self.line + error.lineno}")
        else:
            self.skip(line, "starts JSON that is nested too deeply")

    def _numbered_text(self) -> str:
        """The rest of the stream, with its line number written into each object that ends or opens a line.

        The JSON decoder gives no positions, and no string spans lines, so these braces are structure.
        """
        data = bytearray()
        while chunk := self.stream.read(1 << 20):
            data += chunk
            if len(data) > MAX_DOCUMENT_BYTES:
                limit = MAX_DOCUMENT_BYTES >> 20
                raise ClaimlintError(
                    f"{self.name}: larger than the limit of {limit} MB for JSON that spans lines"
                )
        lines = list(enumerate(data.decode("utf-8", "replace").split("\n"), self.line + 1))
        key = json.dumps(LINE_KEY)
        marked, following = [], ""
        for number, text in reversed(lines):
            bare = text.strip()
            if bare.endswith("{") and following.startswith('"'):
                text = f"{text}{key}:{number},"
            elif bare.startswith('{"'):
                text = text.replace("{", f"{{{key}:{number},", 1)
            marked.append(text)
            following = bare or following
        return "\n".join(reversed(marked))
