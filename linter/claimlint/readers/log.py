"""A recognised log: its records, and the reader that each of them goes to."""

from __future__ import annotations

from collections import deque
from itertools import islice

from claimlint.model.events import Context
from claimlint.readers import formats, rows
from claimlint.readers.census import Census
from claimlint.readers.records import DAMAGED
from claimlint.readers.values import line_of
from claimlint.support.errors import ClaimlintError, DamagedLogError
from claimlint.support.records import Record
from claimlint.support.text import unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    from claimlint.model.events import Event
    from claimlint.readers.reader import Reader
    from claimlint.readers.records import Records
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

    Item = tuple[Any, int]  # a record or a line of text, and its line number

PATIENCE = 100  # how many records may pass before one shows the format
_PEEKED = 3
_RECORDS_PER_REPORT = 1000
_EVENTS_AT_ONCE = 30  # reading and judging are quicker in batches than one event at a time


class Bookmark(Record):
    """Where the reading of a log stopped, with all that it takes to go on. It shares the reader itself."""

    offset: int
    line: int
    skipped: int
    first_problem: str
    has_diagnostics: bool
    strays: list[Item]
    reader: Reader


class Log:
    """It can be read once. Where a file goes on in another format, another reader takes over."""

    reader: Reader
    opening: list[Json]  # the first records

    def __init__(self, kind: str, opening: list[Item], rest: Iterator[Item], records: Records) -> None:
        self.file: BinaryIO | None = None
        self._records = records
        self._rest = rest
        self._ahead: deque[Item] = deque()  # taken from `_rest`, and not yet given to a reader
        self._strays: deque[Item] = deque(maxlen=PATIENCE)  # the latest records, if none of them was known
        self._censuses: dict[type[Reader], Census] = {}
        self._unread_rows: list[int] = []  # their lines
        self._is_fast = False
        self._has_rows = kind == formats.ROW
        self._has_looked_past_end = False
        self._label = self._start(kind, opening, None)
        self.format = self.reader.describe(self.opening)
        self._first_reader = self.reader

    @property
    def skipped_lines(self) -> int:
        """How many lines could not be read. Final once the events have been read."""
        return self._records.skipped

    @property
    def first_problem(self) -> str:
        """Why the first skipped line was skipped: "line 12 is not valid JSON"."""
        return self._records.first_problem

    @property
    def grows(self) -> bool:
        """Whether the file is plain JSON lines, to which its client appends."""
        if self._has_rows or not self._records.by_line or self._records.stream is not self.file:
            return False
        return not any(record.get("messages") or record.get("steps") for record in self.opening)

    def warnings(self, is_named: bool) -> list[str]:
        """Why the log may not have been understood. Final once the events have been read.

        A client's history holds sessions that were closed before any answer, so those pass unless named.
        """
        warnings = [
            census.warning(reader.format.name, may_be_empty=reader.has_run_ids and not is_named)
            for reader, census in self._censuses.items()
        ]
        if lines := self._unread_rows:
            warnings.append(
                f"rows without a trajectory in a known format: {len(lines):,}, from line {lines[0]}"
            )
        return list(filter(None, [*warnings, self._records.unread_log]))

    def speed_up(self) -> None:
        """Decode with msgspec where it is installed. For a hook, the import costs more than it saves."""
        try:
            from claimlint.readers.shapes import decoder
        except ImportError:
            return
        self._is_fast = True
        self._records.decode = decoder("" if self._has_rows else self.kind)

    def watch(self, on_read: Callable[[int], None]) -> None:
        """While the events are read, report the place in the file every so many records."""
        if self.file:
            self._rest = _watched(self._rest, self.file, on_read)

    def bookmark(self) -> Bookmark | None:
        """Call it from `at_end`. None if more lines could change how those so far were read."""
        records = self._records
        is_one_log = self.reader is self._first_reader and self.grows and not records.unread_log
        if not (self.file and is_one_log and records.ends_cleanly) or self._has_looked_past_end:
            return None
        return Bookmark(
            offset=self.file.tell(),
            line=records.line,
            skipped=records.skipped,
            first_problem=records.first_problem,
            has_diagnostics=records.has_diagnostics,
            strays=list(self._strays),
            reader=self.reader,
        )

    def go_to(self, mark: Bookmark) -> None:
        """Pass over what an earlier reading of the same file covered. Call it before `watch` and `events`."""
        records = self._records
        records.go_to(mark.offset, mark.line)
        records.skipped, records.first_problem = mark.skipped, mark.first_problem
        records.has_diagnostics = mark.has_diagnostics
        self._rest = records.json_lines()
        self._ahead.clear()
        self._strays.extend(mark.strays)
        mark.reader.sides = self.reader.sides
        self.reader = self._first_reader = mark.reader
        self._censuses = {type(mark.reader): mark.reader.census}

    def events(self, at_end: Callable[[], None] | None = None) -> Iterator[Event]:
        """Raises ClaimlintError when the file turns out to be damaged or past a limit.

        `at_end` is called after the events of the last record, before the log is taken to be over.
        """
        try:
            if self._label:
                yield Context(line=self._ahead[0][1], session=self._label, label=self._label)
            ready: list[Event] = []
            for item, line in self._items():
                if len(ready) >= _EVENTS_AT_ONCE:
                    yield from ready
                    ready = []
                reader = self.reader
                reader.census.records += 1
                if type(item) is dict and item.get("type") not in reader.types:
                    item = self._records.whole(item)
                    if kind := self._other_format(item, line):
                        ready += self._go_on_as(kind, item, line)
                        continue
                elif self._strays:
                    self._strays.clear()
                ready += reader.feed(item, line)
            yield from ready
            if at_end:
                at_end()
            yield from self.reader.finish()
        except OSError as error:
            raise unreadable(self._records.name, error) from error
        except DamagedLogError as error:
            raise ClaimlintError(f"{self._records.name}: {error}") from error
        finally:
            self.close()

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _items(self) -> Iterator[Item]:
        while self._ahead:
            yield self._ahead.popleft()
        for item in self._rest:
            yield item
            while self._ahead:
                yield self._ahead.popleft()

    def _start(self, kind: str, opening: list[Item], sides: SideFiles | None) -> str:
        """Choose the reader for what starts with `opening`. For a row of a data set, give its id."""
        label = ""
        if kind == formats.ROW:
            row, line = opening[-1]
            inner = rows.records_in(row)
            kind, label = formats.of_records(inner), rows.id_of(row) or f"line {line}"
            opening = [(record, line_of(record, line)) for record in inner]
        self.kind = kind
        self.reader = formats.load(kind)(sides)
        self.reader.census = self._censuses.setdefault(type(self.reader), Census())
        self._ahead.extendleft(reversed(opening))
        if label:
            self.reader.add_to_checksum(row)
        if self._is_fast:
            self.speed_up()
        wanted = len(opening) if label else max(len(opening), self.reader.lookahead)
        self._look_ahead(wanted)
        self.opening = [item for item, _ in islice(self._ahead, wanted) if item is not DAMAGED]
        return label

    def _look_ahead(self, count: int) -> None:
        self._ahead += islice(self._rest, max(0, count - len(self._ahead)))
        self._has_looked_past_end |= len(self._ahead) < count

    def _other_format(self, record: Json, line: int) -> str:
        """The format of a record that cannot be the current reader's. Otherwise the record is counted."""
        if record is DAMAGED or self.reader.knows(record):
            return ""
        kind = formats.of_record(record)
        if kind and self.reader.is_whole and formats.is_bare_message(record):
            return kind
        if kind not in ("", self.kind) and formats.is_bare_message(record) and self._goes_on():
            kind = ""
        if not kind and self._has_rows and rows.is_row(record):
            self._unread_rows.append(line)
        elif not kind:
            self._strays.append((record, line))
            # What a client prints may have debug lines in JSON between its records.
            self.reader.census.unknown += "type" in record or not self._records.has_diagnostics
        return "" if kind == self.kind else kind

    def _goes_on(self) -> bool:
        """Whether the reader's own records follow. Then an odd one among them starts no other log."""
        decode, self._records.decode = self._records.decode, None  # they may turn out to be another format's
        self._look_ahead(_PEEKED)
        self._records.decode = decode
        following = (item for item, _ in islice(self._ahead, _PEEKED) if type(item) is dict)
        return any(formats.of_record(record) == self.kind for record in following)

    def _go_on_as(self, kind: str, record: Json, line: int) -> Iterator[Event]:
        """Switch format. Unknown records just before this one, such as a prompt, go to the new log."""
        yield from self.reader.finish()
        opening = [*self._strays, (record, line)]
        self.reader.census.unknown = max(0, self.reader.census.unknown - len(self._strays))
        self._strays.clear()
        self._has_rows = kind == formats.ROW
        self._records.has_diagnostics |= formats.is_printed(kind, record)
        label = self._start(kind, opening, self.reader.sides)
        described = self.reader.describe(self.opening)
        yield Context(line=self._ahead[0][1], session=label, label=label, is_fresh=True, format=described)


def _watched(items: Iterator[Any], file: BinaryIO, on_read: Callable[[int], None]) -> Iterator[Any]:
    for item in items:
        yield item
        yield from islice(items, _RECORDS_PER_REPORT - 1)
        on_read(file.tell())
