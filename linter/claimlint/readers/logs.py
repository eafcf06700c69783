"""Opening a log of any format."""

from __future__ import annotations

from itertools import chain, islice

from claimlint.model.events import Rewind
from claimlint.readers import formats
from claimlint.readers.decompress import unpack
from claimlint.readers.framing import FILLER, is_console_output, json_start
from claimlint.readers.records import DAMAGED, Records
from claimlint.readers.sides import SideFiles
from claimlint.support.errors import ClaimlintError, DamagedLogError
from claimlint.support.text import unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

    from claimlint.model.events import Event

# How many records may pass before one shows the format.
_PATIENCE = 100
_RECORDS_PER_REPORT = 1000
NOT_A_LOG = "not an agent's log in any format that claimlint reads"


class Log:
    """A recognised log, which can be read once."""

    def __init__(
        self, kind: str, opening: list[tuple[Any, int]], rest: Iterator[tuple[Any, int]], records: Records
    ):
        self.kind = kind
        self._records = records
        self.reader = formats.load(kind)()
        opening += islice(rest, max(0, self.reader.lookahead - len(opening)))
        self.opening = [item for item, _ in opening if item is not DAMAGED]
        self.format = self.reader.describe(self.opening)
        self.items: Iterator[tuple[Any, int]] = chain(opening, rest)
        self.file: BinaryIO | None = None

    @property
    def skipped_lines(self) -> int:
        """How many lines could not be read. Final once the events have been read."""
        return self._records.skipped

    @property
    def first_problem(self) -> str:
        """Why the first of them was skipped: "line 12 is not valid JSON"."""
        return self._records.first_problem

    @property
    def grows(self) -> bool:
        """Whether the file is plain JSON lines, to which its client appends."""
        if not self._records.by_line or self._records.stream is not self.file:
            return False
        return not any(record.get("messages") or record.get("steps") for record in self.opening)

    def speed_up(self) -> None:
        """Decode with msgspec where it is installed. For a hook, the import costs more than it saves."""
        try:
            from claimlint.readers.shapes import decoder
        except ImportError:
            return
        self._records.decode = decoder(self.kind)

    def watch(self, on_read: Callable[[int], None]) -> None:
        """While the events are read, report the place in the file every so many records."""
        if self.file:
            self.items = _watched(self.items, self.file, on_read)

    def events(self) -> Iterator[Event]:
        """Raises ClaimlintError when the file turns out to be damaged or past a limit."""
        feed = self.reader.feed
        try:
            for item, line in self.items:
                # The engine does not follow a rewind yet.
                yield from (event for event in feed(item, line) if type(event) is not Rewind)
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


def _watched(items: Iterator[Any], file: BinaryIO, on_read: Callable[[int], None]) -> Iterator[Any]:
    for item in items:
        yield item
        yield from islice(items, _RECORDS_PER_REPORT - 1)
        on_read(file.tell())


def open_log(path: str) -> Log | None:
    """The log in a file. None for any other file, and for a subagent's log whose parent lies beside it."""
    log = open_file(path)
    if log:
        log.speed_up()
        log.reader.sides = sides = side_files(path)
        if log.reader.has_parent(log.opening, sides):
            log.close()
            return None
    return log


def side_files(path: str) -> SideFiles:
    return SideFiles(path, _events_in)


def _events_in(path: str, sides: SideFiles) -> Iterator[Event] | None:
    if log := open_file(path):
        log.reader.sides = sides
    return log.events() if log else None


def open_file(path: str) -> Log | None:
    """The log in a file, without its side files."""
    try:
        file = open(path, "rb", buffering=1 << 16)  # noqa: SIM115 - the log closes it
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    log = None
    try:
        log = read_log(file, path)
    finally:
        if log:
            log.file = file
        else:
            file.close()
    return log


def read_log(stream: BinaryIO, name: str) -> Log | None:
    """The log in a stream, or None when it holds something else. `name` is for messages."""
    try:
        return _recognise(*unpack(stream, name), name)
    except OSError as error:
        raise unreadable(name, error) from error


def _recognise(head: bytes, stream: BinaryIO, name: str) -> Log | None:
    if formats.is_archive(head):
        return None
    records = Records(stream, name)
    if kind := formats.of_text(head):
        return Log(kind, [], records.text_lines(), records)
    start = json_start(head)
    has_json = start >= 0 and formats.may_be_json_log(head)
    starts_with_json = has_json and not head[:start].strip(FILLER)
    if not starts_with_json and is_console_output(head, name):
        records.has_diagnostics = True
        return (_among(records.json_lines(), records) if has_json else None) or _further_on(records)
    if not has_json:
        return None
    log = _among(records.json(head, start), records)
    if not log and is_console_output(head, name):
        return _further_on(records)
    if not log and records.skipped and not records.count and formats.has_signature(head):
        raise ClaimlintError(f"{name}: looks like a log, but {records.first_problem}")
    return log


def _among(items: Iterator[tuple[Any, int]], records: Records) -> Log | None:
    """The log that one of the next records shows the format of."""
    records.on_trial = True
    opening = []
    for item in islice(items, _PATIENCE):
        opening.append(item)
        records.count += item[0] is not DAMAGED
        if kind := formats.of_record(item[0]):
            records.on_trial = False
            records.has_diagnostics |= formats.is_printed(kind, item[0])
            return Log(kind, opening, items, records)
    return None


def _further_on(records: Records) -> Log | None:
    """The log that starts below any number of other lines."""
    records.has_diagnostics = True
    while records.skip_to_opener():
        records.skipped, records.first_problem = 0, ""
        if log := _among(records.json_lines(), records):
            return log
    return None
