"""OpenCode: the document that `opencode export` prints."""

from __future__ import annotations

from claimlint.model.events import Format, Prompt
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult
from claimlint.readers.values import integer, line_of, mapping, mappings, string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Speaker
    from claimlint.readers.values import Json


class OpenCodeReader(Reader):
    format = Format(name="opencode", agent="OpenCode")

    def read(self, item: Json, line: int) -> None:
        session = mapping(item.get("info"))
        self.locate(line, string(session.get("id")), string(session.get("directory")))
        by_user = False
        for message in mappings(item.get("messages")):
            info, parts = mapping(message.get("info")), mappings(message.get("parts"))
            at = line_of(message, line)
            if info.get("role") == "user":
                self._user(info, parts, at, "machine" if session.get("parentID") else "human")
                by_user = any(
                    "executed by the user" in string(part.get("text"))[:80]
                    for part in parts
                    if part.get("synthetic")
                )
            elif info.get("summary") is not True:  # a compaction's summary is not said to the user
                self._assistant(info, parts, at, by_user)
                by_user = False

    def _user(self, info: Json, parts: list[Json], line: int, source: Speaker) -> None:
        text = "\n".join(filter(None, map(_words, parts)))
        has_image = any(string(part.get("mime")).startswith("image/") for part in parts)
        if text or has_image:
            self.prompt(Prompt(line=line, text=text, source=source, has_image=has_image, time=_time(info)))
        elif self.said_last:
            self.may_start_turn(line)

    def _assistant(self, info: Json, parts: list[Json], line: int, by_user: bool) -> None:
        self.locate(line, cwd=string(mapping(info.get("path")).get("cwd")))
        for part in parts:
            at = line_of(part, line)
            self.say(at, _words(part), string(part.get("id")), _time(info), string(info.get("modelID")))
            if part.get("type") == "tool":
                state = mapping(part.get("state"))
                call = ToolCall(name=string(part.get("tool")), args=mapping(state.get("input")), line=at)
                call = call.replace(id=string(part.get("callID")), cwd=self.context.cwd)
                if by_user:
                    self.settle(call.replace(actor="user"), _result(state, at))
                else:
                    self.did(call, _result(state, at))


def _words(part: Json) -> str:
    spoken = part.get("type") == "text" and not part.get("synthetic") and not part.get("ignored")
    return string(part.get("text")) if spoken else ""


def _result(state: Json, line: int) -> ToolResult:
    status, details = state.get("status"), mapping(state.get("metadata"))
    if status == "error":
        error = string(state.get("error"))
        return ToolResult(line=line, text=error, ok=False, state="stopped" if "abort" in error else "refused")
    if status != "completed":
        return ToolResult(line=line, state="lost")
    output, _, note = (
        string(state.get("output"))
        .replace("<shell_metadata>", "<bash_metadata>")
        .partition("<bash_metadata>")
    )
    if "terminated" in note or "aborted" in note:
        return ToolResult(line=line, text=output, state="stopped")
    output = "" if output == "(no output)" else output
    return ToolResult(
        line=line, text=output, exit_code=integer(details.get("exit")), cut=bool(details.get("truncated"))
    )


def _time(info: Json) -> str:
    from time import gmtime, strftime

    milliseconds = integer(mapping(info.get("time")).get("created")) or 0
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(milliseconds // 1000)) if 0 < milliseconds < 10**13 else ""


READER = OpenCodeReader
