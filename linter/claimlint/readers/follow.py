"""Reading a log that is still growing, a piece at a time, as a hook must."""

from __future__ import annotations

import io
import json
from zlib import crc32

from claimlint.model.events import Context, Format, Gap, Prompt, Text
from claimlint.readers import formats
from claimlint.readers.logs import open_file, side_files
from claimlint.readers.records import DAMAGED, Records
from claimlint.support.records import Record, loads
from claimlint.support.text import unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import BinaryIO

    from claimlint.model.events import Event
    from claimlint.readers.logs import Log
    from claimlint.readers.reader import Reader

# Most cold starts are a session's first stop, and what one skips stays unknown for the whole session.
READ_WHOLE = 4_000_000
# Of a longer log, it reads the first window, counted from the end, in which a person's turn begins.
WINDOWS = (300_000, 2_000_000)
MAX_CATCH_UP = 32 << 20
_TURNS = 4
_MARKED_BYTES = 2048

LAGGING = "the log lags behind the session"
UNKNOWN = Format(name="", agent="", shows_calls=False, shows_output=False, limit="is not a known log")


class Position(Record):
    """Where a call stopped. Keep it with `record.dumps`, and give it to the next call."""

    offset: int = 0
    line: int = 0
    # The saved position did not fit the file, so the events start over: forget what earlier calls gave.
    restarted: bool = False
    relative: bool = False  # lines are counted from where a cold start began, not from the top
    format: Format = UNKNOWN
    kind: str = ""  # the reader, or nothing when the file must be read anew each time
    state: str = ""
    mark: int = 0  # a checksum of the file's start and of the bytes before `offset`


def follow(path: str, saved: Position | None) -> tuple[Format, list[Event], Position]:
    """The events in the complete lines after `saved`. Raises ClaimlintError when the file cannot be read.

    A file that is empty or no log gives the format UNKNOWN and no events.
    """
    try:
        with open(path, "rb") as file:
            size = file.seek(0, io.SEEK_END)
            if saved and (reader := _resumed(file, size, saved, path)):
                events, position = _advance(file, size, reader, saved.replace(restarted=False))
            else:
                events, position = _cold(file, size, path)
                position.restarted = saved is not None
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    return position.format, events, position


def unfinished(path: str, position: Position, closing: str) -> tuple[list[Event], bool]:
    """The events still to come if the log ends by saying `closing`, and whether some work may be missing.

    It may be when a call has no result, or when a half-written last line is not plainly the closing message.
    """
    try:
        with open(path, "rb") as file:
            reader = _resumed(file, position.offset, position, path)
            file.seek(position.offset)
            last_line = file.readline(MAX_CATCH_UP)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    if not reader:
        return [Text(line=position.line + 1, text=closing)], False
    records = Records(io.BytesIO(last_line), "")
    records.line = position.line
    items = [(item, line) for item, line in records.json_lines() if item is not DAMAGED]
    events = [event for item, line in items for event in reader.feed(item, line)]
    is_torn = bool(last_line.strip()) and not items and not _begins_to_say(last_line, closing)
    lacks_work = is_torn or any(call.actor == "agent" for call in reader.calls)
    if not any(type(event) is Text and closing.strip() in event.text for event in events):
        reader.say(records.line + 1, closing)
    return [*events, *reader.finish()], lacks_work


def awaited(position: Position | None, actors: Container[str] = ("agent", "subagent")) -> list[str]:
    """The ids of these actors' calls that have no result yet, oldest first."""
    calls = loads(position.state)["calls"] if position and position.state else ()
    return [call.id for call in calls if call.actor in actors]


def _begins_to_say(half_line: bytes, closing: str) -> bool:
    """Whether a JSON string in the line starts as `closing` does, as far as the line goes: `"All tes`."""
    text = half_line.decode(errors="ignore")
    last_string = text[text.rfind('"') :]
    openings = (json.dumps(closing.strip()[:40], ensure_ascii=plain)[:-1] for plain in (False, True))
    return any(
        start in text or (len(last_string) > 1 and start.startswith(last_string)) for start in openings
    )


def _resumed(file: BinaryIO, size: int, saved: Position, path: str) -> Reader | None:
    if not saved.kind or not 0 <= size - saved.offset <= MAX_CATCH_UP:
        return None
    if _mark(file, saved.offset) != saved.mark:
        return None
    try:
        reader = formats.load(saved.kind)(side_files(path))
        reader.restore(saved.state)
    except (ValueError, KeyError, ImportError):
        return None
    return reader


def _advance(file: BinaryIO, size: int, reader: Reader, start: Position) -> tuple[list[Event], Position]:
    file.seek(start.offset)
    data = file.read(size - start.offset)
    data = data[: data.rfind(b"\n") + 1]
    records = Records(io.BytesIO(data), "")
    records.line = start.line
    events = [event for item, line in records.json_lines() for event in reader.feed(item, line)]
    offset = start.offset + len(data)
    return events, start.replace(
        offset=offset, line=records.line, state=reader.save(), mark=_mark(file, offset)
    )


def _cold(file: BinaryIO, size: int, path: str) -> tuple[list[Event], Position]:
    log = open_file(path)
    if not log:
        return [], Position()
    if not log.grows:
        log.reader.sides = side_files(path)
        events = list(log.events())
        return _last_turns(events) if size > WINDOWS[0] else events, Position(format=log.format)
    log.close()
    for window in WINDOWS:
        events, position = _from_end(file, size, window, log, path)
        if not position.relative:
            return events, position
        if any(map(_begins_turn, events)):
            break
    return _last_turns(events), position


def _from_end(file: BinaryIO, size: int, window: int, log: Log, path: str) -> tuple[list[Event], Position]:
    reader = type(log.reader)(side_files(path))
    start = Position(format=log.format, kind=log.kind)
    if size <= max(window, READ_WHOLE):
        return _advance(file, size, reader, start)
    # Some formats say only in their first record where the session works.
    reader.feed(log.opening[0], 1)
    reader.calls.clear()
    context = reader.context.replace(line=1)
    file.seek(size - window - 1)
    partial = file.readline(window)
    offset = size - window - 1 + (len(partial) if partial.endswith(b"\n") else 0)
    events, position = _advance(file, size, reader, start.replace(offset=offset, relative=True))
    return [context, *events], position


def _begins_turn(event: Event) -> bool:
    return type(event) is Prompt and event.starts_turn and event.source in ("human", "plan")


def _last_turns(events: list[Event]) -> list[Event]:
    starts = [index for index, event in enumerate(events) if _begins_turn(event)][-_TURNS:] or [1]
    contexts = [event for event in events[: starts[0]] if type(event) is Context]
    kept = [*contexts[-1:], *events[starts[0] :]]
    return [Gap(line=kept[0].line if kept else 1, reason="only the end of a long log was read"), *kept]


def _mark(file: BinaryIO, offset: int) -> int:
    length = min(offset, _MARKED_BYTES)
    file.seek(0)
    head = file.read(length)
    file.seek(offset - length)
    return crc32(head + file.read(length))
