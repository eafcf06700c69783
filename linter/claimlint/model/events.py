"""What a log says happened, in terms that belong to no one agent."""

from __future__ import annotations

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, Literal

    # plan: a plan handed over from another session. machine: a notification, a teammate, a parent agent.
    Speaker = Literal["human", "plan", "hook", "machine", "interruption"]
    # refused: never started. stopped: timed out, killed or interrupted. lost: the log holds no result.
    State = Literal["finished", "running", "refused", "stopped", "lost"]
    Actor = Literal["agent", "subagent", "user"]

# Every reason that claimlint's Stop hook gives for a block starts with this, and the log then holds it.
BLOCK_MARKER = "claimlint: the session log does not back this answer."
_LINE_NUMBER = r" *+[0-9]++[\t→]"


class Format(Record):
    """A log format, and what it can show. A claim that needs what it hides is `unknown`."""

    name: str
    agent: str
    shows_calls: bool = True
    shows_output: bool = True
    limit: str = ""  # what it hides, as a phrase for the summary: "records no command output"
    # An export without `keeps` in its header, which lacks evidence that some rules need.
    is_early_export: bool = False


class Event(Record):
    line: int  # 1-based; for a tool call, the line of its result, or of the call when it has none
    file: str = ""  # set when the line is in a side file, relative to the log's folder


class Context(Event):
    """Where the session works. Sent before the first other event, and again when a value changes."""

    session: str = ""
    cwd: str = ""
    branch: str = ""
    is_fresh: bool = False  # a new conversation begins, independent of those before it
    label: str = ""  # the id by which a data set knows this conversation, where that is not `session`
    format: Format | None = None  # set where a log of another format, or another row of a data set, begins


class Prompt(Event):
    """Words addressed to the agent, without the client's wrappers."""

    text: str
    source: Speaker = "human"
    starts_turn: bool = True  # false for words that arrive mid-turn: queued, or the reason for a refusal
    has_image: bool = False
    time: str = ""


class Text(Event):
    """Prose that the agent addressed to the user. Never its thinking, and never a subagent's."""

    text: str
    id: str = ""  # the record's own id, which a resumed session's copy keeps
    time: str = ""  # ISO 8601
    model: str = ""
    origin: str = ""  # where `id` and `time` may be the same in another run, what tells this run from it


class Command(Event):
    """A shell command and its result. One that ends later is sent again under the same id."""

    command: str  # empty for the output of a hook whose command the log does not name
    id: str = ""
    call_line: int = 0  # the line of the call, where the log has one apart from the result
    output: str = ""  # without terminal escapes, carriage returns or the client's headers and trailers
    exit_code: int | None = None  # None when the log does not say; 1 when it only says "failed"
    state: State = "finished"
    cut: bool = False  # the client dropped part of the output, or all of it
    cwd: str = ""
    shell: Literal["posix", "powershell"] = "posix"
    actor: Actor | Literal["hook"] = "agent"


class Change(Event):
    """A write by an editing tool. Writes by shell commands are the ledger's to find."""

    path: str  # as the log gives it
    call_line: int = 0
    action: Literal["edit", "write", "delete"] = "edit"  # write: the whole file, new or not
    old: str | None = None  # the replaced text (for a write, the earlier content), where the log has it
    new: str | None = None
    applied: bool = True  # false when it failed or was refused
    error: str = ""
    checksums: Sequence[int] = ()  # of the old and the new text, where an export has left those out
    cwd: str = ""
    actor: Actor = "agent"


class Delegation(Event):
    """Work handed to a subagent. Its own commands and changes come first, where the log has them."""

    id: str = ""
    task: str = ""
    report: str = ""
    finished: bool = True  # one that ends later is sent again under the same id
    seen: bool = False  # its commands and changes were sent as events
    may_run: bool = True  # false when the log shows that it ran no command
    may_edit: bool = True


class ToolUse(Event):
    """Any other tool call: a read, a search, a browser, an MCP tool."""

    name: str
    call_line: int = 0
    target: str = ""  # the path, URL, pattern or skill that it was given
    output: str = ""
    ok: bool = True
    reads_file: bool = False  # `target` is a file, and `output` shows it
    total_lines: int | None = None  # how long that file is, where the log says so
    arguments: Mapping[str, Any] | None = None  # the call's input as logged, with values of any JSON type
    cwd: str = ""
    actor: Actor = "agent"

    @property
    def content(self) -> str:
        """The output without the line numbers that a file is shown with."""
        if not (self.reads_file and compiled(_LINE_NUMBER).match(self.output)):
            return self.output
        return compiled(f"\n{_LINE_NUMBER}").sub("\n", f"\n{self.output}")[1:]


class Gap(Event):
    """Work happened that the log does not hold: before a resume, a compaction or a cold start."""

    reason: str  # a clause: "the log starts after a compaction"
    of: str = "history"  # or "outputs", when the work is there but not all that it printed


class Rewind(Event):
    """The user went back to an earlier point, and abandoned what came after it.

    That is every event sent since the last one at or before line `to_line` of the log itself, those from
    side files included. The log does not say whether the abandoned edits were undone on disk.
    """

    to_line: int
