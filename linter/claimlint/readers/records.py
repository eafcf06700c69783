"""The records of a log with their line numbers: lines of text, JSON lines, or JSON that spans lines."""

from __future__ import annotations

import json

from claimlint.readers.framing import FILLER, is_damaged_record, text_log_opened_by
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

# Stands in for one or more records that could not be read. It is recognised by identity.
DAMAGED: Json = {}

_OPENS_BLOCK = object()  # what a line with only `{` or `[` parses as
_MAX_DAMAGED = 100
_PUNCTUATION = 20  # characters between two objects, which are too few to hold a log
_ADVICE = "if that is another log, lint it by itself"
_INDENTED = (b" ", b"\t", b"\r", b"\n", b'"')
_CLOSERS = {b"{": b"}", b"[": b"]"}
# The start of a line that may open an agent's log: a typed record, or a list that spans lines.
_OPENER = r'\[\s*$|\[?\{.*"type": ?"(?:system|assistant|user|thread\.started|session[._])'


class Records:
    """One pass over a stream. What cannot be read is counted, and reading goes on after it."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        self.stream = stream
        self.name = name
        self.line = 0
        self.tried = 0  # how many records were tried for their format
        self.skipped = 0
        self.first_problem = ""
        self.unread_log = ""  # a warning, when a log that is text seems to be joined to another kind
        self.by_line = False
        self.ends_cleanly = False  # the last line is a whole record, so that more lines cannot change it
        self.on_trial = False  # the stream may be no log, so reading stops after many unreadable lines
        self.has_diagnostics = False  # lines of text between the records are expected, and are not counted
        self.decode: Callable[[bytes], Any] | None = None  # a faster decoder, which keeps only some fields
        self._decoded: tuple[Any, bytes] = (None, b"")  # what that decoder read last, and from which line
        self._put_back = b""

    def skip(self, line: int, problem: str) -> None:
        self.skipped += 1
        self.first_problem = self.first_problem or f"line {line} {problem}"

    def go_to(self, offset: int, line: int) -> None:
        """Read on from a place in the stream, at which `line` lines are over."""
        self.stream.seek(offset)
        self.line, self._put_back = line, b""

    def whole(self, record: Json) -> Json:
        """A record that was just read, with the fields that the faster decoder left out."""
        return self._parse(self._decoded[1]) if record is self._decoded[0] else record

    def text_lines(self, kind: str) -> Iterator[tuple[str, int]]:
        """The lines of a log that is text. `kind` names its reader."""
        last, has_objects = "", False
        for raw in self._lines():
            self._note_text_log(raw, self.line, kind)
            text = plain(raw.decode("utf-8", "replace").rstrip("\r\n"))
            last = text if text.strip() else last
            has_objects = has_objects or text.lstrip(" [").startswith("{")
            yield text.removeprefix("\ufeff").replace("\xa0", " "), self.line
        if has_objects and (last in ("}", "]") or (last.startswith(('{"', '[{"')) and last[-1] in "}]")):
            self.unread_log = f"it ends in JSON that was read as text: {_ADVICE}"

    def _note_text_log(self, raw: bytes, line: int, expected: str = "") -> None:
        if not self.unread_log and text_log_opened_by(raw) not in ("", expected):
            self.unread_log = f"line {line} looks like the start of a log in another format: {_ADVICE}"

    def json(self, head: bytes, start: int) -> Iterator[tuple[Json, int]]:
        """The objects of a stream that begins with `head`, whose JSON begins at `start`."""
        self.line += self.stream.read(start).count(b"\n")
        opening, complete, rest = head[start:].partition(b"\n")
        opening = opening.strip(FILLER)
        spans = opening in (b"{", b"[") or (
            opening.endswith((b"{", b"[", b",")) and not rest.startswith(b"{")
        )
        is_list = opening.startswith(b"[") and not opening.endswith(b"]")
        self.by_line = not (complete and (spans or is_list))
        return self.json_lines() if self.by_line else self._spanning(self.rest(), self.line + 1)

    def json_lines(self) -> Iterator[tuple[Json, int]]:
        """The objects of a stream that has one to a line. Text or longer JSON may lie between."""
        self.by_line, lines, value, raw = True, self._lines(), None, b""
        for raw in lines:
            before = value
            try:
                value = self.decode(raw) if self.decode else self._parse(raw)
                self._decoded = (value if self.decode else None, raw)
            except Exception:  # the fast decoder's errors have no stable base class
                value = self._parse(raw)
            if type(value) is dict and value is not DAMAGED:
                yield value, self.line
            elif value is _OPENS_BLOCK:
                first = self.line
                yield from self._spanning(self._block(raw, lines), first)
            elif self.on_trial and self.skipped > _MAX_DAMAGED:
                return
            elif value is DAMAGED and before is not DAMAGED:
                yield DAMAGED, self.line
            else:
                yield from ((item, self.line) for item in mappings(value))
        self.ends_cleanly = type(value) is dict and value is not DAMAGED and raw.endswith(b"\n")

    def skip_to_opener(self) -> bool:
        """Pass quickly over lines that cannot start a log. False when the stream ends first."""
        opener = compiled(_OPENER)
        for raw in self._lines():
            if raw.startswith((b"{", b"[")) and opener.match(raw[:2000].decode("latin-1")):
                self._put_back = raw
                return True
        return False

    def _parse(self, raw: bytes) -> Any:
        if len(raw) < 9 and raw.rstrip() in _CLOSERS:
            return _OPENS_BLOCK
        text = raw.strip(FILLER).decode("utf-8", "replace")
        try:
            return parse(text) if text else DAMAGED if b"\0" in raw or not raw else None
        except RecursionError:
            self.skip(self.line, "is nested too deeply")
            return DAMAGED
        except ValueError:
            self._note_text_log(raw, self.line)
            is_damaged = is_damaged_record(raw.decode("utf-8", "replace").rstrip())
            if is_damaged or not self.has_diagnostics:
                self.skip(self.line, "is not valid JSON")
            return DAMAGED if is_damaged else None

    def _lines(self) -> Iterator[bytes]:
        """A line that is past the limit comes out empty."""
        readline = self.stream.readline
        while True:
            if self._put_back:
                raw, self._put_back = self._put_back, b""
                yield raw
                continue
            if not (raw := readline(MAX_LINE_BYTES)):
                return
            self.line += 1
            if len(raw) < MAX_LINE_BYTES:
                yield raw
                continue
            self.skip(self.line, f"is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
            while raw and not raw.endswith(b"\n"):
                raw = readline(1 << 20)
            yield b""

    def _block(self, opening: bytes, lines: Iterator[bytes]) -> bytearray:
        """The lines from a lone `{` or `[` to its closing line. Empty when they are no JSON, but text."""
        data, closer = bytearray(opening), _CLOSERS[opening.rstrip()]
        inside = _INDENTED if closer == b"}" else (*_INDENTED, b"{", b"}")
        for raw in lines:
            if raw.startswith(closer):
                data += raw
                break
            if not raw.startswith(inside):
                self._put_back = raw
                break
            self._append(data, raw)
        is_json = b"".join(data[:200].split()).startswith((b'{"', b'[{"')) or data == opening
        return data if is_json else bytearray()

    def rest(self) -> bytearray:
        data = bytearray()
        while chunk := self.stream.read(1 << 20):
            self._append(data, chunk)
        return data

    def _append(self, data: bytearray, more: bytes) -> None:
        data += more
        if len(data) > MAX_DOCUMENT_BYTES:
            limit = MAX_DOCUMENT_BYTES >> 20
            raise ClaimlintError(
                f"{self.name}: larger than the limit of {limit} MB for JSON that spans lines"
            )

    def _spanning(self, data: bytearray, first: int) -> Iterator[tuple[Json, int]]:
        """Pretty-printed objects from line `first` on, alone or in a list. A damaged one is skipped."""
        text = _numbered(data, first)
        del data
        decode = json.JSONDecoder(strict=False).raw_decode
        start = text.find("{")
        indent = compiled(r"[ \t]*").match(text, text.rfind("\n", 0, max(start, 0)) + 1)
        next_object = "\n" + (indent[0] if indent else "") + "{"
        line, counted, failures = first, 0, 0
        while start >= 0:
            line += text.count("\n", counted, start)
            counted = start
            try:
                value, end = decode(text, start)
                value = without_surrogates(value, text[start:end])
            except (ValueError, RecursionError) as error:
                self._skip_object(line, first, error)
                yield DAMAGED, line
                # Each failure takes time in proportion to the whole text, so their number is limited.
                if (failures := failures + 1) >= _MAX_DAMAGED:
                    return
                end = text.find(next_object, start) + 1 or len(text)
            else:
                yield value, line
            following = text.find("{", end)
            between = text[end:following] if following >= 0 else text[end:]
            if len(between) > _PUNCTUATION:
                for number, one in enumerate(between.split("\n"), line + text.count("\n", start, end)):
                    self._note_text_log(one.encode(), number)
            start = following

    def _skip_object(self, line: int, first: int, error: Exception) -> None:
        if isinstance(error, json.JSONDecodeError):
            self.skip(line, f"starts JSON that is damaged or cut off at line {first - 1 + error.lineno}")
        else:
            self.skip(line, "starts JSON that is nested too deeply")


def _numbered(data: bytearray, first: int) -> str:
    """The text, with its line number written into each object that ends or opens a line.

    The JSON decoder gives no positions, and no string spans lines, so these braces are structure.
    """
    lines = list(enumerate(data.decode("utf-8", "replace").split("\n"), first))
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
