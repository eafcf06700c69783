"""What every reader has in common: calls that await a result, and the order in which events go out."""

from __future__ import annotations

from zlib import crc32

from claimlint.model.events import BLOCK_MARKER, Command, Context, Gap, Prompt, Rewind, Text
from claimlint.readers.census import Census
from claimlint.readers.checksums import extended
from claimlint.readers.gaps import UNREADABLE
from claimlint.readers.records import DAMAGED
from claimlint.readers.tools import ToolResult, events_for
from claimlint.readers.values import plain
from claimlint.support import records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, ClassVar

    from claimlint.model.events import Delegation, Event, Format
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.tools import ToolCall
    from claimlint.readers.values import Json

# Bounds on the state, so that it does not grow with the log.
MAX_TURNS_BACK = 40  # how far a rewind is followed
_MAX_CALLS = 200
_MAX_HELD = 50
_MAX_TASKS = 24
_MAX_IDS = 20_000
_SAVED_IDS = 60
_SAVED_TASKS = 4
_KEPT_OUTPUT = 2000

# Real ids are long and random. Short ones, as from a redactor or a local model, can repeat.
UNIQUE_ID_LENGTH = 20


class Reader:
    """Takes one record at a time. A subclass writes `read`, and reports through the methods below it."""

    format: ClassVar[Format]
    lookahead: ClassVar[int] = 0  # how many records `describe` needs to see
    types: ClassVar[tuple[str, ...]] = ()  # the values of a record's `type` that it knows, commonest first
    # A client gives each run a random session id. A benchmark's id is the task's, which many runs share.
    has_run_ids: ClassVar[bool] = False

    def __init__(self, sides: SideFiles | None = None) -> None:
        self.sides = sides
        self.out: list[Event] = []
        self.context = Context(line=0)
        self.calls: list[ToolCall] = []
        self.answered = False  # a result has come since the agent's latest call
        self.tasks: dict[str, Any] = {}  # commands and delegations that a later record may add to
        self.ids: dict[str, None] = {}
        self.side_lines: dict[str, int] = {}  # a subagent's log -> how far it has been read
        self.time = ""  # of the latest record
        self.held: list[Event] = []  # work that followed the agent's last words, and awaits the next turn
        self.said_last = False  # the latest event is the agent's prose, which may be its closing message
        self.next_turn: Prompt | None = None  # sent only if the agent goes on
        self.is_whole = False  # the latest record held a whole conversation, so no lone message adds to it
        self.census = Census()
        self.checksum: int | None = 0  # of the records so far; None once a session id names the run

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        """What this one log can show, judged by its first records."""
        return cls.format

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        """Whether this is a subagent's log, and the log of the session that started it lies nearby."""
        return False

    def knows(self, record: Json) -> bool:
        """Whether a record belongs to this format, though neither its `type` nor `formats` says so."""
        return False

    def feed(self, item: Any, line: int) -> Sequence[Event]:
        """The events that one more record completes."""
        if item is not DAMAGED:
            if self.checksum is not None:
                self.add_to_checksum(item)
            self.read(item, line)
        elif not (self.held and type(self.held[-1]) is Gap):
            self.send([Gap(line=line, reason=UNREADABLE)])
        return self._drain() if self.out else ()

    def finish(self) -> Sequence[Event]:
        """The events that the end of the log completes."""
        self.close()
        self.abandon()
        return self._drain()

    def save(self) -> str:
        ids = dict.fromkeys(list(self.ids)[-_SAVED_IDS:])
        recent = list(self.tasks)[-_SAVED_TASKS:]
        tasks = {name: task for name, task in self.tasks.items() if name in recent or not _is_over(task)}
        return records.dumps({**vars(self), "sides": None, "ids": ids, "tasks": tasks})

    def restore(self, saved: str) -> None:
        """Raises ValueError or KeyError when the state is damaged, or another version saved it."""
        state = records.loads(saved)
        if type(state) is not dict or state.keys() != vars(self).keys():
            raise ValueError("the saved state is not this reader's")
        vars(self).update(state, sides=self.sides)

    def __getstate__(self) -> dict[str, Any]:
        """For pickle, which keeps all that `save` cuts short. Whoever loads it supplies the side files."""
        return {**vars(self), "sides": None}

    def read(self, item: Any, line: int) -> None:
        raise NotImplementedError

    def close(self) -> None:
        """Report whatever was still being gathered when the log ended."""

    def add_to_checksum(self, item: Any) -> None:
        self.checksum = extended(self.checksum or 0, item)

    def begin(self, line: int, session: str, cwd: str = "", label: str = "") -> None:
        """Start a conversation that is independent of any before it in the same file."""
        if self.context.line:
            self.abandon()
            kept = {"out": self.out, "census": self.census, "checksum": self.checksum or 0}
            vars(self).update(vars(type(self)(self.sides)), **kept)
            self.out.append(Context(line=line, is_fresh=True))
        self.locate(line, session, cwd)
        self.out[-1] = self.context.replace(label=label)

    def count(self, message: Json, is_known: bool) -> None:
        """Call it before reading a message inside a document. The log counts the records at its top."""
        if self.checksum is not None:
            self.checksum = extended(self.checksum, message)
        self.census.records += 1
        self.census.unknown += not is_known

    def locate(self, line: int, session: str = "", cwd: str = "", branch: str = "") -> None:
        """Say where the session works. An empty value keeps the earlier one."""
        now = self.context
        if session and self.has_run_ids:
            self.checksum = None
        session, cwd, branch = session or now.session, cwd or now.cwd, branch or now.branch
        if not now.line or session != now.session or cwd != now.cwd or branch != now.branch:
            self.context = Context(line=line, session=session, cwd=cwd, branch=branch)
            self.out.append(self.context)

    def gap(self, line: int, reason: str) -> None:
        self.out.append(Gap(line=line, reason=reason))

    def rewind(self, line: int, turn_line: int) -> None:
        """The user abandoned the turn that starts on `turn_line`, and every turn after it."""
        if turn_line >= line:  # the whole log is on one line, so no line can name the point
            return
        self.abandon()
        self.tasks = {name: task for name, task in self.tasks.items() if task.line < turn_line}
        self.held, self.said_last, self.next_turn = [], False, None
        self.out.append(Rewind(line=line, to_line=turn_line - 1))

    def prompt(self, prompt: Prompt) -> None:
        if prompt.text.startswith(BLOCK_MARKER):  # some clients log a block as the user's words
            prompt.source = "hook"
        if not prompt.starts_turn:
            self.out.append(prompt)
            return
        self.abandon()
        self.out += [prompt, *self.held]
        self.held, self.said_last, self.next_turn = [], False, None

    def may_start_turn(self, line: int, text: str = "") -> None:
        """Something happened that starts a turn only if the agent answers it."""
        self.next_turn = self.next_turn or Prompt(line=line, text=text[:_KEPT_OUTPUT], source="machine")

    def say(self, line: int, text: str, id: str = "", time: str = "", model: str = "") -> None:
        if text and not text.isspace():
            self._resume()
            origin = self._origin(id, time, model)
            self.out.append(Text(line=line, text=text, id=id, time=time, model=model, origin=origin))
            self.census.messages += 1
            self.said_last = True

    def _origin(self, message_id: str, time: str, model: str) -> str:
        """What tells this message from the same words in another run.

        Empty when the message's id or time, or the session's id, already does that in its fingerprint.
        """
        if self.checksum is not None:
            return f"{crc32(model.encode(errors='replace'), self.checksum):08x}"
        return self.context.session if 0 < len(message_id) < UNIQUE_ID_LENGTH and not time else ""

    def acted(self) -> None:
        """The agent went on working, so what it said before was not its closing message."""
        self._resume()
        self.said_last = False

    def call(self, call: ToolCall) -> None:
        if call.actor == "agent":
            self.acted()
            self.answered = False
        self.calls.append(call)
        if len(self.calls) > _MAX_CALLS:
            self.lose(self.calls.pop(0))

    def take(self, call_id: str) -> ToolCall | None:
        """The call that a result answers. Ids repeat in some logs, and then the oldest is meant."""
        for index, call in enumerate(self.calls):
            if call.id == call_id:
                self.answered = self.answered or call.actor == "agent"
                return self.calls.pop(index)
        return None

    def settle(self, call: ToolCall, result: ToolResult, task: str = "") -> None:
        """Report a call with its result. `task` is the name by which later records will refer to it."""
        events = events_for(call, result)
        if task:
            self.track(task, events[-1])
        self.send(events)

    def did(self, call: ToolCall, result: ToolResult) -> None:
        """Report a call that the log gives together with its result."""
        self.acted()
        self.settle(call, result)

    def delegated(self, delegation: Delegation, log: str) -> None:
        """Report a subagent's end, after the work in its own log where there is one."""
        if self.sides and (work := self.sides.work(log, self.side_lines.pop(log, 0), self.time)):
            self.side_lines = {**dict(list(self.side_lines.items())[-_MAX_TASKS:]), log: work[1]}
            self.send(work[0])
            delegation = delegation.replace(seen=True)
        self.send([delegation])

    def unseen(self, work: Delegation) -> None:
        """Report work that the log only mentions. It is as unknown as that of a subagent without a log."""
        self.acted()
        self.send([work])

    def send(self, events: Iterable[Event]) -> None:
        """Report work. After the agent's last words it is held back, or those would not close the turn."""
        if not self.said_last:
            self.out += events
            return
        self.held += map(_brief, events)
        if len(self.held) > _MAX_HELD:
            self.prompt(self.next_turn or Prompt(line=self.held[0].line, text="", source="machine"))

    def track(self, task: str, event: Event) -> None:
        self.tasks.pop(task, None)
        self.tasks[task] = _brief(event)
        if len(self.tasks) > _MAX_TASKS:
            del self.tasks[next(iter(self.tasks))]

    def update(self, task: str, result: ToolResult, *, adds: bool = True) -> bool:
        """Report more of a command that was left running. False when no such command is known."""
        known = self.tasks.get(task)
        if type(known) is not Command:
            return False
        earlier = known.output if adds else ""
        joint = "\n" if earlier and result.text and not earlier.endswith("\n") else ""
        command = known.replace(
            line=result.line,
            output=earlier + joint + plain(result.text),
            exit_code=result.exit_code,
            state=result.state,
            cut=result.cut or (adds and known.cut),
        )
        self.track(task, command)
        self.send([command])
        return True

    def is_new(self, key: str) -> bool:
        """Remember an id. False for one that came before, as when a resumed session repeats its history."""
        if key in self.ids:
            return not key
        self.remember(key)
        return True

    def remember(self, key: str) -> None:
        self.ids[key] = None
        if len(self.ids) > _MAX_IDS:
            self.ids = dict.fromkeys(list(self.ids)[_MAX_IDS // 2 :])

    def abandon(self, keeping: str | None = None) -> None:
        """Give up on the agent's unanswered calls, except those of the message `keeping`."""
        if self.calls:
            lost = [call for call in self.calls if call.actor == "agent" and call.message != keeping]
            self.calls = [call for call in self.calls if call.actor != "agent" or call.message == keeping]
            for call in lost:
                self.lose(call)

    def go_on(self, message: str | None = None) -> None:
        """The agent has seen results and goes on, so the results that are still missing were lost."""
        if self.answered:
            self.abandon(keeping=message)

    def lose(self, call: ToolCall) -> None:
        self.out += events_for(call, ToolResult(line=call.line, state="lost"))

    def _resume(self) -> None:
        if self.next_turn:
            self.prompt(self.next_turn)
        elif self.held:
            self.out += self.held
            self.held = []

    def _drain(self) -> list[Event]:
        events, self.out = self.out, []
        if events and not self.context.line:
            self.context = Context(line=events[0].line)
            events.insert(0, self.context)
        return events


def _is_over(task: Event) -> bool:
    return type(task) is Command and task.state != "running"


def _brief(event: Event) -> Event:
    """An event small enough to keep. A runner's summary comes last, so the end of the output stays."""
    if type(event) is Command and len(event.output) > _KEPT_OUTPUT:
        return event.replace(output=event.output[-_KEPT_OUTPUT:].partition("\n")[2], cut=True)
    return event
