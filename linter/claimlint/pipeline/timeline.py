"""Several logs read as one session, in the order in which their work happened."""

from __future__ import annotations

import heapq
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from claimlint.ledger.delta import Delta
from claimlint.ledger.intake import intake
from claimlint.ledger.ledger import Ledger
from claimlint.model.events import Context, Event, Format, Prompt, Text
from claimlint.model.results import Evidence
from claimlint.pipeline.inputs import Source, opened
from claimlint.rulebook.book import Rulebook
from claimlint.support import paths

if TYPE_CHECKING:
    from collections.abc import Generator

NO_TIME = datetime.min.replace(tzinfo=UTC)


class Moment(NamedTuple):
    """An event, with the time of the latest prompt or message of its log. Tool calls have no time."""

    time: datetime
    source: Source
    format: Format | None = None
    root: str = ""  # the folder in which its session began
    event: Event | None = None  # None stands for the start of a log that has not been opened yet


class Timeline:
    """One ledger for all the logs. Each of its entries has the path of its log as its `file`."""

    def __init__(self, sources: Sequence[Source], book: Rulebook) -> None:
        self.ledger = Ledger.empty()
        self._sources, self._book = sources, book
        self._current: Source | None = None

    def moments(self) -> Iterator[Moment]:
        """Give each to `enter` before taking the next. Logs without times come first, in the order given."""
        return heapq.merge(*map(_from_start, self._sources), key=_order)

    def enter(self, moment: Moment) -> Delta:
        event, ledger = moment.event, self.ledger
        if not event or not moment.format:
            return Delta()
        if moment.source is not self._current:
            self._current, ledger.turn_starts = moment.source, []  # a rewind stays within its own log
            if not (moment.format.shows_calls and moment.format.shows_output):
                ledger.apply(Delta(format_limit=f"the format {moment.format.limit}"))
        if moment.root and moment.root != ledger.root:
            _move(ledger, moment.root)
        delta = intake(event, ledger, self._book)
        log = moment.source.path
        for entry in delta.entries:
            entry.file = os.path.join(os.path.dirname(log), event.file) if event.file else log
        if delta.output:
            delta.output = delta.output[0], log, *delta.output[2:]
        ledger.apply(delta)
        return delta

    def end(self) -> Ledger:
        """The ledger as the last of the logs leaves it."""
        for moment in self.moments():
            self.enter(moment)
        return self.ledger


def time_of(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return NO_TIME
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def seen_from(path: str, evidence: Iterable[Evidence]) -> list[Evidence]:
    """A timeline's evidence, with each file named as a finding in `path` names it."""
    folder = paths.absolute(os.path.dirname(path) or ".")
    return [
        one.replace(file="" if one.file == path else paths.relative(paths.absolute(one.file), folder))
        for one in evidence
    ]


def _order(moment: Moment) -> tuple[datetime, int]:
    """Checkpoints of one session have the same times. The longest goes last, since it knows most."""
    return moment.time, 0 if moment.time == NO_TIME else moment.source.size


def _from_start(source: Source) -> Iterator[Moment]:
    """A log stays closed until its time has come, so that only those that overlap are open at once."""
    with closing(_moments(source, NO_TIME)) as moments:
        start = next((moment.time for moment in moments if moment.time != NO_TIME), NO_TIME)
    yield Moment(start, source)
    yield from _moments(source, start)


def _moments(source: Source, time: datetime) -> Generator[Moment]:
    root = ""
    with opened(source) as log:
        if not log:
            return
        for event in log.events():
            if isinstance(event, Prompt | Text):
                time = max(time, time_of(event.time))
            elif isinstance(event, Context):
                root = root or paths.resolve(event.cwd)
            yield Moment(time, source, log.format, root, event)


def _move(ledger: Ledger, root: str) -> None:
    """Go on in another checkout of the project, such as a colleague's."""
    old, ledger.root = ledger.root, root
    if not old or paths.is_inside(old, root) or paths.is_inside(root, old):
        return

    def moved(path: str) -> str:
        return root + path[len(old) :] if paths.is_inside(path, old) else path

    for run in ledger.runs:
        run.cwd, run.home, run.targets = moved(run.cwd), moved(run.home), list(map(moved, run.targets))
    for edit in (*ledger.edits, *ledger.weakenings):
        edit.path = moved(edit.path)
