"""The files that a client keeps beside a log. Nothing outside the log's own folder is ever opened."""

from __future__ import annotations

import os

from claimlint.model.events import Change, Command, Delegation, Gap, Prompt, ToolUse
from claimlint.readers.gaps import UNREADABLE
from claimlint.support.cache import file_state
from claimlint.support.errors import ClaimlintError
from claimlint.support.patterns import compiled
from claimlint.support.text import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from claimlint.model.events import Event

_SUFFIXES = ("", ".gz", ".zst")
_MAX_DEPTH = 4
_TAIL_BYTES = 1 << 18


class SideFiles:
    """`events_in` reads a subagent's log. It is passed in because opening a log needs this class."""

    def __init__(
        self,
        path: str,
        events_in: Callable[[str, SideFiles], Iterable[Event] | None],
        depth: int = 0,
        opened: set[str] | None = None,
        consulted: dict[str, tuple[int, ...]] | None = None,
    ) -> None:
        self.path = path
        # Each file or folder that was looked for, with its state at the time. A result depends on them all.
        self.consulted = {} if consulted is None else consulted
        self.folder, self.name = os.path.split(os.path.abspath(path))
        self.folder_name = os.path.basename(self.folder)
        self.stem = self.name.partition(".")[0]
        self._events_in = events_in
        self._depth = depth
        self._opened = opened  # in a subagent's log: the files that have been read on its behalf

    @property
    def title(self) -> str:
        """The log's name without its endings. For `numpy-1.2.traj.json.gz` that is `numpy-1.2`."""
        return compiled(r"(?:\.(?:traj|jsonl?|gz|zst))+$").sub("", self.name)

    def beside(self, path: str) -> SideFiles:
        """The files that lie beside another path."""
        return SideFiles(path, self._events_in, consulted=self.consulted)

    def find(self, *names: str) -> str:
        """The first of these files that exists, perhaps compressed, relative to the log's folder."""
        for name in names:
            for suffix in _SUFFIXES:
                if self._holds(name + suffix):
                    return name + suffix
        return ""

    def find_ending(self, ending: str) -> str:
        """The file in the log's folder whose name ends like this."""
        endings = tuple(ending + suffix for suffix in _SUFFIXES)
        return self.find(*(name for name in self.names() if name.endswith(endings)))

    def names(self) -> list[str]:
        """Everything in the log's folder, sorted."""
        self._consult(self.folder)
        try:
            return sorted(os.listdir(self.folder))
        except OSError:
            return []

    def text(self, name: str) -> str:
        """The whole of a text file. Empty when it cannot be read."""
        try:
            return read_text(os.path.join(self.folder, name)) if self._holds(name) else ""
        except ClaimlintError:
            return ""

    def tail(self, name: str) -> tuple[str, bool] | None:
        """The end of a text file, and whether there was more before it."""
        if not self._holds(name):
            return None
        try:
            with open(os.path.join(self.folder, name), "rb") as file:
                start = file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
                return file.read(_TAIL_BYTES).decode("utf-8", "replace"), start > 0
        except OSError:
            return None

    def work(self, name: str, after: int, until: str) -> tuple[list[Event], int] | None:
        """What a subagent did after line `after` of its log, and the line where that ends.

        A subagent can be set to work again, so this stops at a prompt that is later than the time `until`.
        """
        opened = set() if self._opened is None else self._opened
        if not name or name in opened or self._depth >= _MAX_DEPTH:
            return None
        opened.add(name)
        events: list[Event] = []
        last = after
        try:
            inner = SideFiles(self.path, self._events_in, self._depth + 1, opened, self.consulted)
            if (logged := self._events_in(os.path.join(self.folder, name), inner)) is None:
                return None
            for event in logged:
                if not event.file and event.line <= after:
                    continue
                if type(event) is Prompt and events and event.starts_turn and "" < until < event.time:
                    break
                last = last if event.file else max(last, event.line)
                if type(event) in (Command, Change):
                    events.append(event.replace(file=event.file or name, actor="subagent"))
                elif type(event) in (ToolUse, Delegation) or (
                    type(event) is Gap and event.reason == UNREADABLE
                ):
                    events.append(event.replace(file=event.file or name))
        except ClaimlintError:
            return None
        return events, last

    def _consult(self, path: str) -> None:
        if path not in self.consulted:
            self.consulted[path] = file_state(path)

    def _holds(self, name: str) -> bool:
        path = os.path.join(self.folder, name)
        self._consult(path)
        if not os.path.isfile(path):
            return False
        return os.path.realpath(path).startswith(os.path.join(os.path.realpath(self.folder), ""))
