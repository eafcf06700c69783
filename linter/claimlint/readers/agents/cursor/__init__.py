"""Cursor's agent transcripts. They hold no results, and some hold no tool calls."""

from __future__ import annotations

from claimlint.model.events import Format, Prompt
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult
from claimlint.readers.values import arguments_of, mapping, mappings, string, tagged, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.readers.values import Json


class CursorReader(Reader):
    format = Format(name="cursor", agent="Cursor", shows_output=False, limit="records no command output")
    lookahead = 200

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        if any(map(cls.has_call, opening)):
            return cls.format
        return cls.format.replace(shows_calls=False, limit="records no tool calls")

    @staticmethod
    def has_call(item: Any) -> bool:
        return bool(_calls(item))

    def read(self, item: Any, line: int) -> None:
        text = text_of(mapping(item.get("message")).get("content"))
        if item.get("role") == "user":
            self.user(text, line)
        elif item.get("role") == "assistant":
            self.say(line, text.replace("[REDACTED]", "").strip())
            for block in _calls(item):
                self.tool(string(block.get("name")), block.get("input"), line)

    def user(self, text: str, line: int) -> None:
        self.prompt(Prompt(line=line, text=(tagged(text, "user_query") or text).strip()))

    def tool(self, name: str, given: object, line: int) -> None:
        call = ToolCall(name=name, args=arguments_of(given), line=line)
        self.did(call, ToolResult(line=line, cut=True))


def _calls(item: Json) -> list[Json]:
    blocks = mappings(mapping(item.get("message")).get("content"))
    return [block for block in blocks if block.get("type") == "tool_use"]


READER = CursorReader
