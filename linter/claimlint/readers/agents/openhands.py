"""OpenHands events: the actions and observations of version 0, and the event classes of its SDK.

Both also store a conversation as a folder with a file for each event. The first file stands for them all.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from claimlint.model.events import Delegation, Format, Prompt
from claimlint.readers.agents.chat import prose
from claimlint.readers.gaps import CONTINUED, UNREADABLE
from claimlint.readers.reader import Reader
from claimlint.readers.sides import SideFiles
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import Json, embedded, first, integer, mapping, string, text_of

_EVENT_FILE = re.compile(r"(?:event-)?([0-9]{1,9})(?:-[\w-]+)?\.json")
_TOOLS = {"run": "bash", "run_ipython": "ipython", "browse": "browser", "browse_interactive": "browser"}
_SILENT_ACTIONS = ("system", "recall", "change_agent_state", "null", "condensation", "condensation_request")
_SILENT_EVENTS = (
    "SystemPromptEvent",
    "ConversationStateUpdateEvent",
    "ConversationErrorEvent",
    "Condensation",
    "CondensationRequest",
    "CondensationSummaryEvent",
    "HookExecutionEvent",
    "InterruptEvent",
    "LLMCompletionLogEvent",
    "PauseEvent",
    "SecurityAnalysisEvent",
    "StreamingDeltaEvent",
    "TokenEvent",
)
_RESULT_EVENTS = ("ObservationEvent", "AgentErrorEvent", "UserRejectObservation")
_TERMINAL = "terminal"  # there is one, and a command that has not ended holds it
_STILL_RUNNING = -1


class OpenHandsReader(Reader):
    format = Format(name="openhands", agent="OpenHands")
    has_started = False

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        """True for each file of a conversation's folder but the first."""
        number = _number(sides.name)
        if number is None or sides.folder_name != "events" or number == 0:
            return False
        return bool(sides.find(f"{number - 1}.json")) or _event_files(sides)[0] != sides.name

    def knows(self, record: Json) -> bool:
        return record.get("kind") in (*_SILENT_EVENTS, *_RESULT_EVENTS)

    def read(self, item: Json, line: int) -> None:
        sides = self.sides
        if self.has_started or not sides or sides.folder_name != "events" or _number(sides.name) is None:
            self._event(item, line)
            return
        self.begin(line, "", label=sides.beside(sides.folder).folder_name)
        self.checksum = 0  # the first event is read again with the others
        for place, name in enumerate(_event_files(sides), 1):
            if event := embedded(sides.text(name)):
                self.add_to_checksum(event)
                self.census.records += 1
                self._event(event, place)
            else:
                self.census.unknown += 1
                self.gap(place, UNREADABLE)

    def _event(self, event: Json, line: int) -> None:
        is_system_prompt = event.get("action") == "system" or event.get("kind") == "SystemPromptEvent"
        is_first = is_system_prompt and not integer(event.get("id"))  # version 0 repeats it on resuming
        if is_first and self.has_started:  # logs that were joined
            self.begin(line, "")
        elif not self.has_started and not is_system_prompt and event.get("source") == "agent":
            self.gap(line, CONTINUED)
        self.has_started = True
        self.time = string(event.get("timestamp"))
        if "kind" in event:
            self._sdk_event(event, string(event["kind"]), line)
        elif "action" in event:
            self._action(event, string(event["action"]), mapping(event.get("args")), line)
        elif "observation" in event:
            kind, extras = event["observation"], mapping(event.get("extras"))
            result = ToolResult(line=line, text=string(event.get("content")), ok=kind != "error")
            if kind == "user_rejected":
                result.ok, result.state = False, "refused"
            oldest = self.calls[0].id if self.calls and kind != "null" and "cause" not in event else ""
            self._observed(str(event.get("cause") or oldest), result, extras)

    def _action(self, event: Json, action: str, args: Json, line: int) -> None:
        by_user = event.get("source") == "user"
        if action == "message" and by_user:
            self._user(string(args.get("content")), bool(args.get("image_urls")), line)
        elif action in ("message", "finish", "reject"):
            said = first(args, ("content", "final_thought")) or string(
                mapping(args.get("outputs")).get("content")
            )
            self._say("\n\n".join(filter(None, (prose(args.get("thought")), prose(said)))), "", line)
        elif action not in _SILENT_ACTIONS:
            if action != "think":
                self._say(prose(args.get("thought")), "", line)
            name = _TOOLS.get(action, action)
            if action == "edit":
                name = "str_replace_editor"
            elif action == "call_tool_mcp":
                name, args = f"mcp__{string(args.get('name'))}", mapping(args.get("arguments"))
            call = ToolCall(name=name, args=args, line=line, id=str(event.get("id")), cwd=self.context.cwd)
            self._call(call.replace(actor="user") if by_user else call)

    def _sdk_event(self, event: Json, kind: str, line: int) -> None:
        key, call_id = string(event.get("id")), string(event.get("tool_call_id"))
        if kind == "MessageEvent":
            content = mapping(event.get("llm_message")).get("content")
            if event.get("source") == "agent":
                self._say(prose(content), key, line)
            elif event.get("source") == "user":
                self._user(text_of(content), False, line)
            else:
                self.may_start_turn(line, text_of(content))
        elif kind == "ActionEvent":
            name, args = string(event.get("tool_name")), mapping(event.get("action"))
            closing = string(args.get("message")) if name == "finish" else ""
            self._say("\n\n".join(filter(None, (prose(event.get("thought")), closing))), key, line)
            if name != "finish":
                self._call(ToolCall(name=name, args=args, line=line, id=call_id, cwd=self.context.cwd))
        elif kind == "ObservationEvent":
            seen = mapping(event.get("observation"))
            text = text_of(seen.get("content") or seen.get("output"))
            self._observed(call_id, ToolResult(line=line, text=text, ok=not seen.get("is_error")), seen)
        elif kind in _RESULT_EVENTS:
            text = first(event, ("error", "rejection_reason")) or ""
            self._observed(call_id, ToolResult(line=line, text=text, ok=False, state="refused"), {})
        elif kind == "ACPToolCallEvent":  # another agent's work, in that agent's own terms
            self.unseen(Delegation(line=line, id=call_id, task=string(event.get("title"))))
        elif kind not in _SILENT_EVENTS:
            self.census.unknown += 1

    def _user(self, text: str, has_image: bool, line: int) -> None:
        self.prompt(Prompt(line=line, text=text, has_image=has_image, time=self.time))

    def _say(self, text: str, key: str, line: int) -> None:
        self.say(line, text, key, self.time)

    def _call(self, call: ToolCall) -> None:
        if call.actor == "agent":
            self.go_on()
        self.call(call)

    def _observed(self, call_id: str, result: ToolResult, details: Json) -> None:
        if not (call := self.take(call_id)):
            return
        if kind_of(call) != "shell":
            self.settle(call, result.replace(ok=result.ok and not result.text.startswith("ERROR")))
            return
        metadata = mapping(details.get("metadata"))
        code = integer(metadata.get("exit_code", details.get("exit_code")))
        result.cut = "[... Observation truncated" in result.text or "<response clipped>" in result.text
        if "is NOT executed" in string(metadata.get("suffix")) or (not result.ok and code in (None, -1)):
            result.state = "refused"
        elif code == _STILL_RUNNING:
            result.state = "running"
        else:
            result.exit_code = code
        self._command(call, result)
        self.locate(result.line, cwd=string(metadata.get("working_dir")))

    def _command(self, call: ToolCall, result: ToolResult) -> None:
        """An empty command, or keys for the program's input, only show more of the one that is running."""
        typed = string(call.args.get("command")).strip()
        if typed and call.args.get("is_input") not in (True, "true"):
            self.settle(call, result, _TERMINAL if result.state == "running" else "")
        elif getattr(self.tasks.get(_TERMINAL), "state", "") == "running" and result.state != "refused":
            is_killed = typed.startswith("C-") and result.state == "finished"
            self.update(_TERMINAL, result.replace(state="stopped", exit_code=None) if is_killed else result)


def _number(name: str) -> int | None:
    match = _EVENT_FILE.fullmatch(name)
    return int(match[1]) if match else None


def _event_files(sides: SideFiles) -> list[str]:
    numbered = [(number, name) for name in sides.names() if (number := _number(name)) is not None]
    return [name for _, name in sorted(numbered)] or [sides.name]


READER = OpenHandsReader
