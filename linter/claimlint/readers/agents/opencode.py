"""OpenCode: the document that `opencode export` prints in version 1, and `session export` in version 2."""

from __future__ import annotations

from claimlint.model.events import Format, Prompt
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult
from claimlint.readers.values import first, integer, iso_time, line_of, mapping, mappings, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Speaker
    from claimlint.readers.values import Json

_SILENT_MESSAGES = ("idle", "system", "skill", "compaction", "agent-switched", "model-switched")
_PARTS = ("text", "tool", "reasoning", "step-start", "step-finish", "patch", "snapshot", "file", "retry")


class OpenCodeReader(Reader):
    format = Format(name="opencode", agent="OpenCode")
    has_run_ids = True
    by_user = False  # in version 1, the next message holds a command that the user typed

    def read(self, item: Json, line: int) -> None:
        if "messages" not in item:
            return
        session = mapping(item.get("info"))
        self.begin(line, string(session.get("id")), _folder(session))
        source: Speaker = "machine" if session.get("parentID") else "human"
        for message in mappings(item["messages"]):
            read = self._version_1 if "info" in message else self._version_2
            self.count(message, read(message, line_of(message, line), source))

    def _version_1(self, message: Json, line: int, source: Speaker) -> bool:
        """Read a message. False when it is of an unknown kind."""
        info, parts = mapping(message.get("info")), mappings(message.get("parts"))
        if info.get("role") == "user":
            self._user("\n".join(filter(None, map(_words, parts))), parts, _time(info), line, source)
            notes = (string(part.get("text"))[:80] for part in parts if part.get("synthetic"))
            self.by_user = any("executed by the user" in note for note in notes)
        elif info.get("summary") is not True:  # a compaction's summary is not said to the user
            self.locate(line, cwd=string(mapping(info.get("path")).get("cwd")))
            self._assistant(parts, "", _time(info), string(info.get("modelID")), line)
            self.by_user = False
        return info.get("role") in ("user", "assistant") and "parts" in message

    def _version_2(self, message: Json, line: int, source: Speaker) -> bool:
        kind, text = message.get("type"), string(message.get("text"))
        if kind == "user":
            self._user(text, mappings(message.get("files")), _time(message), line, source)
        elif kind == "assistant" and "content" in message:
            model, parts = string(mapping(message.get("model")).get("id")), mappings(message["content"])
            self._assistant(parts, string(message.get("id")), _time(message), model, line)
        elif kind == "shell":
            output = message.get("output")
            result = _ended(string(output) or first(mapping(output), ("output", "text")) or "", message, line)
            self.settle(
                ToolCall(name="shell", args=message, line=line, cwd=self.context.cwd, actor="user"), result
            )
        elif kind == "synthetic":
            self._notified(text, mapping(message.get("metadata")), line)
        elif kind == "location-switched":
            self.locate(line, cwd=_folder(message))
        else:
            return kind in _SILENT_MESSAGES
        return True

    def _user(self, text: str, files: list[Json], time: str, line: int, source: Speaker) -> None:
        has_image = any(string(file.get("mime")).startswith("image/") for file in files)
        if text or has_image:
            self.prompt(Prompt(line=line, text=text, source=source, has_image=has_image, time=time))
        elif self.said_last:
            self.may_start_turn(line)

    def _assistant(self, parts: list[Json], message_id: str, time: str, model: str, line: int) -> None:
        for part in parts:
            at = line_of(part, line)
            self.census.unknown += part.get("type") not in _PARTS
            self.say(at, _words(part), string(part.get("id")) or message_id, time, model)
            if part.get("type") == "tool":
                self._tool(part, mapping(part.get("state")), at)

    def _tool(self, part: Json, state: Json, line: int) -> None:
        name, call_id = first(part, ("tool", "name")) or "", first(part, ("callID", "id")) or ""
        call = ToolCall(
            name=name, args=mapping(state.get("input")), line=line, id=call_id, cwd=self.context.cwd
        )
        result = _result(state, line)
        if self.by_user:
            call.actor = "user"
        else:
            self.acted()
        shell = string(mapping(state.get("metadata")).get("shellID"))
        self.settle(call, result, shell if result.state == "running" else "")

    def _notified(self, text: str, details: Json, line: int) -> None:
        """The end of a background command comes as `<shell id="…">`, its output, and `</shell>`."""
        if self.said_last:
            self.may_start_turn(line)
        output = text.partition('">\n')[2].removesuffix("</shell>").rstrip()
        output = output.rpartition("\nExited with code ")[0] or output
        self.update(string(details.get("shellID")), _ended(output, details, line), adds=False)


def _folder(place: Json) -> str:
    return string(place.get("directory") or mapping(place.get("location")).get("directory"))


def _words(part: Json) -> str:
    spoken = part.get("type") == "text" and not part.get("synthetic") and not part.get("ignored")
    return string(part.get("text")) if spoken else ""


def _result(state: Json, line: int) -> ToolResult:
    status, details = state.get("status"), mapping(state.get("metadata"))
    if status == "error":
        error = string(state.get("error")) or string(mapping(state.get("error")).get("message"))
        is_stopped = "abort" in error or "interrupt" in error
        return ToolResult(line=line, text=error, ok=False, state="stopped" if is_stopped else "refused")
    if status != "completed":
        return ToolResult(line=line, state="lost")
    if details.get("status") == "running":
        return ToolResult(line=line, state="running")
    # In version 2, a second part holds the client's own note, such as "Exited with code 1".
    text = string(state.get("output")) or text_of(mappings(state.get("content"))[:1])
    output, _, note = text.replace("<shell_metadata>", "<bash_metadata>").partition("<bash_metadata>")
    if "terminated" in note or "aborted" in note:
        return ToolResult(line=line, text=output, state="stopped")
    return _ended(output, details, line)


def _ended(output: str, details: Json, line: int) -> ToolResult:
    if details.get("timeout") is True or details.get("status") in ("timeout", "killed"):
        return ToolResult(line=line, text=output, state="stopped")
    output = "" if output == "(no output)" else output
    code, cut = integer(details.get("exit")), bool(details.get("truncated"))
    return ToolResult(line=line, text=output, exit_code=code, cut=cut)


def _time(info: Json) -> str:
    return iso_time(mapping(info.get("time")).get("created"))


READER = OpenCodeReader
