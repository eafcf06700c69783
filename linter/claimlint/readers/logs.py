"""Opening a log of any format."""

from __future__ import annotations

from io import BytesIO
from itertools import islice

from claimlint.readers import formats
from claimlint.readers.decompress import unpack
from claimlint.readers.framing import FILLER, is_console_output, json_start
from claimlint.readers.log import PATIENCE
from claimlint.readers.log import Log as Log
from claimlint.readers.records import DAMAGED, Records
from claimlint.readers.sides import SideFiles
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    from claimlint.model.events import Event
    from claimlint.readers.values import Json

NOT_A_LOG = "not an agent's log in any format that claimlint reads"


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
    records = Records(stream, name)
    if formats.is_inspect_archive(head, name):
        from claimlint.readers.eval_archive import samples

        return Log("inspect", [], samples(records), records)
    if formats.is_archive(head):
        return None
    if kind := formats.of_text(head):
        return Log(kind, [], records.text_lines(kind), records)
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
    if not log and records.skipped and not records.tried and formats.has_signature(head):
        raise ClaimlintError(f"{name}: looks like a log, but {records.first_problem}")
    return log


def in_memory(messages: list[Json], name: str) -> Log | None:
    """The log in a list of records. Each one's place in the list stands for its line."""
    items = [(message, line) for line, message in enumerate(messages, 1)]
    log = _among(iter(items), records := Records(BytesIO(), name))
    if not log and all("role" in message for message in messages):  # the agent never answered
        return Log("chat", items, iter(()), records)
    return log


def _among(items: Iterator[tuple[Any, int]], records: Records) -> Log | None:
    """The log that one of the next records shows the format of."""
    records.on_trial = True
    opening = []
    for item in islice(items, PATIENCE):
        opening.append(item)
        records.tried += item[0] is not DAMAGED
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
