"""Gemini CLI: one JSON document, or JSON lines in which a message is written again as it grows."""

from __future__ import annotations

from claimlint.model.events import Delegation, Format, Prompt
from claimlint.readers.reader import MAX_TURNS_BACK, Reader
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import (
    first,
    leading_number,
    line_of,
    mapping,
    mappings,
    string,
    text_of,
    untagged,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import Speaker
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

_TRAILERS = ("Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: ", "Error: (none)")
_MESSAGE_TYPES = ("gemini", "user", "info", "error", "warning")
_MASKS = ("<tool_output_masked>", "Output too large", "Tool output was too large")
_STOPS = ("Command was cancelled", "Command was automatically cancelled")
_LAUNCHES = ("Command moved to background", "Command is running in background")
_ATTACHED = "--- Content from referenced files ---"


def shell_result(line: int, text: str) -> ToolResult:
    """The exit code is a line after the output, which newer versions leave out when it is 0."""
    text = text.removeprefix("<untrusted_context>\n")
    if text.startswith(_STOPS + _LAUNCHES):
        return ToolResult(line=line, text=text, state="stopped" if text.startswith(_STOPS) else "running")
    cut = any(mask in text[:200] for mask in _MASKS)
    output = text.removesuffix("</tool_output_masked>").removesuffix("</untrusted_context>").rstrip("\n")
    trailers: dict[str, str] = {}
    while (last := output[output.rfind("\n") + 1 :]).startswith(_TRAILERS):
        key, _, value = last.partition(": ")
        if key in trailers:
            break
        trailers[key] = value
        output = output[: -len(last)].removesuffix("\n")
    framed = text.startswith(("Command: ", "Output: "))
    if framed:
        output = ("\n" + output).partition("\nOutput: ")[2]
    if trailers.get("Signal", "0") not in ("0", "(none)"):
        return ToolResult(line=line, text=output, state="stopped", cut=cut)
    code = leading_number(trailers.get("Exit Code", "0" if framed or trailers else ""))
    return ToolResult(line=line, text="" if output == "(empty)" else output, exit_code=code, cut=cut)


class GeminiReader(Reader):
    format = Format(name="gemini", agent="Gemini CLI")
    has_run_ids = True

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.turns: list[list[Any]] = []  # the id and line of the latest prompts, to which a rewind may go

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        if opening[-1].get("kind") != "subagent":
            return False
        ending = f"-{sides.folder_name[:8]}.json"
        above = sides.beside(sides.folder)
        return bool(above.find_ending(ending) or above.find_ending(f"{ending}l"))

    def knows(self, record: Json) -> bool:
        is_message = record.get("type") in _MESSAGE_TYPES and "id" in record and "message" not in record
        return is_message or any(key.startswith("$") for key in record)

    def read(self, item: Json, line: int) -> None:
        if "projectHash" in item:
            if string(item.get("sessionId")) != self.context.session:
                self.begin(line, string(item.get("sessionId")))
        elif "type" in item:
            self._message(item, line)
        elif "$rewindTo" in item:
            self._rewind_to(string(item["$rewindTo"]), line)
        # A rewritten history only repeats what has been read, and adds the client's own summaries.
        history = item if self.ids else mapping(item.get("$set")) or item
        for message in mappings(history.get("messages")):
            self.count(message, message.get("type") in _MESSAGE_TYPES)
            self._message(message, line_of(message, line))

    def _rewind_to(self, prompt_id: str, line: int) -> None:
        """The named prompt is dropped too."""
        for index, (key, turn_line) in enumerate(self.turns):
            if key == prompt_id:
                del self.turns[index:]
                self.rewind(line, turn_line)

    def _message(self, message: Json, line: int) -> None:
        kind, key, content = message.get("type"), string(message.get("id")), message.get("content")
        self.time = time = string(message.get("timestamp"))
        parts = mappings(content)
        text = text_of([part for part in parts if not part.get("thought")] if parts else content)
        if kind == "user":
            text = untagged(
                text.partition(_ATTACHED)[0], ("session_context", "hook_context", "state_snapshot")
            )
            has_image = any("inlineData" in part for part in parts)
            if text and self.is_new(key):
                self.turns = [*self.turns[1 - MAX_TURNS_BACK :], [key, line]]
                source: Speaker = "machine" if text.startswith("System: ") else "human"
                self.prompt(Prompt(line=line, text=text, source=source, has_image=has_image, time=time))
        elif kind == "gemini":
            self.census.unknown += "content" not in message
            if text and self.is_new(key):
                self.say(line, text, key, time, string(message.get("model")))
            for entry in mappings(message.get("toolCalls")):
                self._call(entry, key, line_of(entry, line))
        elif kind == "info" and text.startswith("Request cancelled") and self.is_new(key):
            self.prompt(Prompt(line=line, text="", source="interruption", time=time))
        elif "hook" in text[:80].lower() or "execution blocked" in text[:80]:
            self.may_start_turn(line, text)

    def _call(self, entry: Json, message: str, line: int) -> None:
        call_id, status = string(entry.get("id")), entry.get("status")
        key = f"{message} {call_id}" if call_id else ""
        if key in self.ids:
            return
        self.take(call_id)
        call = ToolCall(
            name=string(entry.get("name")), args=mapping(entry.get("args")), line=line, id=call_id
        )
        if status not in ("success", "error", "cancelled"):
            self.call(call)
            return
        self.remember(key)
        text = _reply(entry, call_id)
        result = ToolResult(line=line, text=text, ok=status == "success")
        if status == "cancelled":
            result.state = "refused" if "User d" in text[:100] else "stopped"
        elif kind_of(call) == "shell":
            result = shell_result(line, text)
            if status == "error" and result.state == "finished" and not result.exit_code:
                result = ToolResult(line=line, text=text, ok=False, state="refused")
        elif agent := string(entry.get("agentId")):
            log = self.sides.find(f"{self.context.session}/{agent}.jsonl") if self.sides else ""
            self.acted()
            self.delegated(Delegation(line=line, id=call_id, report=text), log)
            return
        self.did(call, result)


def _reply(entry: Json, call_id: str) -> str:
    """The result with this call's id. After the client masks a result, a call holds its siblings' too."""
    replies = [mapping(part.get("functionResponse")) for part in mappings(entry.get("result"))]
    own = [reply for reply in replies if reply.get("id") == call_id] or replies
    return "\n".join(first(mapping(reply.get("response")), ("output", "error")) or "" for reply in own)


READER = GeminiReader
