"""Plain chat logs in the OpenAI and Anthropic message shapes: a list of messages, or objects with one."""

from __future__ import annotations

from claimlint.model.events import Context, Format, Prompt
from claimlint.readers.relay import RelayReader
from claimlint.readers.values import first, line_of, mapping, mappings, string, text_of, untagged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.readers.values import Json

_CALL_ITEMS = ("function_call", "custom_tool_call")
_IMAGES = ("image", "image_url", "input_image")
_PROSE = ("text", "input_text", "output_text")


class ChatReader(RelayReader):
    format = Format(name="chat", agent="chat log")
    lookahead = 200

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        messages = (message for record in opening for message in mappings(record.get("messages")) or [record])
        if any(map(_calls, messages)):
            return cls.format
        return cls.format.replace(shows_calls=False, shows_output=False, limit="records no tool calls")

    def read(self, item: Json, line: int) -> None:
        if "messages" not in item:
            self.message(item, line, "")
            return
        self.abandon()
        if self.context.line:
            self.out.append(Context(line=line, is_fresh=True))
        self.locate(
            line, first(item, ("id", "session_id", "instance_id")) or f"line {line}", string(item.get("cwd"))
        )
        for message in mappings(item["messages"]):
            self.message(message, line_of(message, line), string(item.get("model")))

    def message(self, message: Json, line: int, model: str) -> None:
        role, content = message.get("role"), message.get("content")
        if role == "user":
            self._user(content, line)
        elif role in ("tool", "function") or string(message.get("type")).endswith("_call_output"):
            call_id = first(message, ("tool_call_id", "call_id", "name")) or ""
            self.answer(call_id, text_of(content or message.get("output")), line)
        elif role == "assistant" or message.get("type") in _CALL_ITEMS:
            self.go_on()
            self.say(line, prose(content), model=string(message.get("model")) or model)
            for call in _calls(message):
                tool = mapping(call.get("function")) or call
                name, call_id = string(tool.get("name")), string(call.get("call_id") or call.get("id"))
                self.ask(
                    name, tool.get("arguments") or tool.get("input"), call_id or name, line_of(call, line)
                )

    def _user(self, content: object, line: int) -> None:
        blocks = mappings(content)
        results = [block for block in blocks if block.get("type") == "tool_result"]
        for block in results:
            call_id, text = string(block.get("tool_use_id")), text_of(block.get("content"))
            self.answer(call_id, text, line_of(block, line), bool(block.get("is_error")))
        text = untagged(prose(content), ("system-reminder",))
        has_image = any(block.get("type") in _IMAGES for block in blocks)
        if text or has_image:
            self.prompt(Prompt(line=line, text=text, starts_turn=not results, has_image=has_image))


def prose(content: object) -> str:
    """A message's words, without the thinking that some models put before them."""
    blocks = mappings(content)
    text = text_of([block for block in blocks if block.get("type", "text") in _PROSE] if blocks else content)
    return untagged(text, ("think", "thinking"))


def _calls(message: Json) -> list[Json]:
    if message.get("type") in _CALL_ITEMS:
        return [message]
    blocks = [block for block in mappings(message.get("content")) if block.get("type") == "tool_use"]
    return blocks + mappings(message.get("tool_calls")) + mappings([message.get("function_call")])


READER = ChatReader
