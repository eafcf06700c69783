"""GitHub Copilot CLI: the events of a session."""

from __future__ import annotations

from claimlint.model.events import Command, Delegation, Format, Prompt
from claimlint.readers.gaps import CONTINUED
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import (
    arguments_of,
    between,
    integer,
    leading_number,
    mapping,
    mappings,
    string,
    untagged,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Speaker
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

TRAILERS = ("<exited with", "<command ", "<shellId: ")
_POLLS = ("read_bash", "read_powershell", "write_bash", "write_powershell", "stop_bash", "stop_powershell")
_FAMILIES = (
    "tool",
    "assistant",
    "hook",
    "session",
    "user",
    "system",
    "subagent",
    "skill",
    "permission",
    "model",
    "abort",
)
_WRAPPERS = ("current_datetime", "reminder", "system_reminder")
# They only talk to the user, and must not make the words before them look like narration.
_SILENT_TOOLS = ("task_complete", "report_intent")


def shell_result(line: int, text: str) -> tuple[ToolResult, str]:
    """A command's result, which its last line gives, and the id of its shell if it is still running."""
    output, _, trailer = text.rstrip().rpartition("\n")
    cut = text.startswith("Output too large")
    if not trailer.startswith(TRAILERS):
        return ToolResult(line=line, text=text, cut=cut), ""
    if "exit code " in trailer:
        code = leading_number(trailer.rpartition("exit code ")[2])
        return ToolResult(line=line, text=output, exit_code=code, cut=cut), ""
    if trailer.endswith(" stopped>"):
        return ToolResult(line=line, text=output, state="stopped"), ""
    shell = between(trailer.replace("sessionId", "shellId"), "Id: ", " ").rstrip(">")
    return ToolResult(line=line, text=output, state="running", cut=cut), shell


class CopilotReader(Reader):
    format = Format(name="copilot", agent="GitHub Copilot CLI")
    has_run_ids = True

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.model = ""
        self.watched: list[str] = []  # the delegating calls whose subagents' calls are in this log

    def knows(self, record: Json) -> bool:
        return "data" in record and string(record.get("type")).partition(".")[0] in _FAMILIES

    def read(self, item: Json, line: int) -> None:
        kind, data = item.get("type"), mapping(item.get("data"))
        parent = string(data.get("parentToolCallId") or item.get("agentId"))
        if kind == "tool.execution_start":
            self._start(data, parent, line)
        elif kind == "tool.execution_complete":
            self._complete(data, line)
        elif kind == "system.notification":
            self._notified(mapping(data.get("kind")), line)
        elif parent:
            return
        elif kind == "assistant.message" or kind == "session.task_complete":
            text = string(data.get("content") or data.get("summary"))
            self.census.unknown += kind == "assistant.message" and type(data.get("content")) is not str
            self.say(line, text, string(item.get("id")), string(item.get("timestamp")), self.model)
        elif kind == "user.message":
            self._user(data, string(item.get("timestamp")), line)
        elif kind == "abort":
            self.prompt(Prompt(line=line, text="", source="interruption"))
        elif kind == "session.model_change":
            self.model = string(data.get("newModel"))
        elif kind in ("session.start", "session.resume", "session.context_changed"):
            if kind == "session.start" and self.context.session not in ("", data.get("sessionId")):
                self.begin(line, string(data.get("sessionId")))
            place, resumed = mapping(data.get("context")) or data, not self.context.line
            self.locate(
                line, string(data.get("sessionId")), string(place.get("cwd")), string(place.get("branch"))
            )
            if resumed and kind == "session.resume":
                self.gap(line, CONTINUED)

    def _user(self, data: Json, time: str, line: int) -> None:
        text = untagged(string(data.get("content")), _WRAPPERS)
        source: Speaker = "human" if text and data.get("source") in (None, "user") else "machine"
        has_image = any("image" in string(file.get("mimeType")) for file in mappings(data.get("attachments")))
        # A message that steers a turn can arrive while calls are still running.
        self.prompt(
            Prompt(
                line=line,
                text=text,
                source=source,
                starts_turn=not self._busy(),
                has_image=has_image,
                time=time,
            )
        )

    def _busy(self) -> bool:
        return any(call.actor == "agent" for call in self.calls)

    def _start(self, data: Json, parent: str, line: int) -> None:
        name, given = string(data.get("toolName")), data.get("arguments")
        if name in _SILENT_TOOLS:
            return
        if parent and parent not in self.watched:
            self.watched = [*self.watched[-20:], parent]
        call = ToolCall(name=name, args=arguments_of(given), line=line, cwd=self.context.cwd)
        self.call(call.replace(id=string(data.get("toolCallId")), actor="subagent" if parent else "agent"))

    def _complete(self, data: Json, line: int) -> None:
        call = self.take(string(data.get("toolCallId")))
        if not call:
            return
        if call.actor == "agent":
            self.model = string(data.get("model")) or self.model
        text, kind = string(mapping(data.get("result")).get("content")), kind_of(call)
        if data.get("success") is False:
            reason = string(mapping(data.get("error")).get("message") or data.get("error"))
            self.settle(call, ToolResult(line=line, text=reason, ok=False, state="refused"))
        elif kind == "shell":
            result, shell = shell_result(line, text)
            if result.exit_code is None:
                result.exit_code = integer(mapping(data.get("shellExecution")).get("exitCode"))
            self.settle(call, result, shell)
        elif kind == "delegate" and text.startswith("Agent started in background"):
            agent = between(text, "agent_id: ", " ").rstrip(".")
            self.settle(call, ToolResult(line=line, state="running"), f"agent {agent}")
        elif kind == "delegate":
            self._ended(Delegation(line=line, id=call.id, task=string(call.args.get("prompt"))), text, line)
        elif not self._polled(call, text, line):
            self.settle(call, ToolResult(line=line, text=text))

    def _polled(self, call: ToolCall, text: str, line: int) -> bool:
        if call.name == "read_agent" and text.startswith("Agent completed"):
            return self._ended(self.tasks.get(f"agent {call.args.get('agent_id')}"), text, line)
        shell = str(call.args.get("shellId") or call.args.get("sessionId"))
        known, result = self.tasks.get(shell), shell_result(line, text)[0]
        if call.name not in _POLLS or type(known) is not Command:
            return False
        if known.state != "running" and result.exit_code is None:
            return False
        if known.state != "running" and not known.output:
            return self.update(shell, result, adds=False)
        return self.update(shell, result)

    def _notified(self, notice: Json, line: int) -> None:
        if self.said_last:
            self.may_start_turn(line)
        if notice.get("type") == "agent_completed":
            self._ended(self.tasks.get(f"agent {notice.get('agentId')}"), "", line)
        elif (code := integer(notice.get("exitCode"))) is not None:
            shell = string(notice.get("shellId"))
            if getattr(self.tasks.get(shell), "state", "") == "running":
                self.update(shell, ToolResult(line=line, exit_code=code, cut=True))

    def _ended(self, started: object, report: str, line: int) -> bool:
        if type(started) is not Delegation:
            return False
        self.send([started.replace(line=line, report=report, finished=True, seen=started.id in self.watched)])
        return True


READER = CopilotReader
