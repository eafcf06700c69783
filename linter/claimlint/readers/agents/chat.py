"""Plain chat logs in the OpenAI and Anthropic message shapes: a list of messages, or objects with one."""

from __future__ import annotations

from claimlint.model.events import Format, Prompt
from claimlint.readers import rows
from claimlint.readers.relay import RelayReader
from claimlint.readers.tools import ToolResult
from claimlint.readers.values import block_type, first, line_of, mapping, mappings, string, text_of, untagged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import State
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

_ROLES = ("assistant", "user", "tool", "function", "system", "developer", "exit")
_IMAGES = ("image", "image_url", "input_image")
_PROSE = ("text", "input_text", "output_text")
_OTHER_BLOCKS = ("tool_use", "thinking", "redacted_thinking", "reasoning", "refusal", "server_tool_use")
# What the type of an error in one of Inspect's tool messages says of the call.
_ERROR_STATES: dict[str, State] = {"timeout": "stopped", "approval": "refused", "parsing": "refused"}


class ChatReader(RelayReader):
    format = Format(name="chat", agent="chat log")
    lookahead = 200

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.latest_line = 0
        self.is_in_list = False  # `latest_line` has held more than one message

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        messages = (message for record in opening for message in mappings(record.get("messages")) or [record])
        if any(_calls(as_message(message)) for message in messages):
            return cls.format
        return cls.format.replace(shows_calls=False, shows_output=False, limit="records no tool calls")

    def knows(self, record: Json) -> bool:
        return not self.is_whole and "message" not in record and _is_known(as_message(record))

    def read(self, item: Json, line: int) -> None:
        if "messages" not in item:
            if not self.is_whole:
                self._lone_message(as_message(item), line)
            return
        # Fingerprints hold the session's id, so an id under any other key is only its label.
        session = first(item, ("id", "session_id", "instance_id")) or f"line {line}"
        self.begin(line, session, string(item.get("cwd")), self.label_of(item))
        self.conversation(item["messages"], line, string(item.get("model")))

    def _lone_message(self, message: Json, line: int) -> None:
        """In a data set that has a list of messages on each line, each list is a conversation."""
        if line == self.latest_line:
            self.is_in_list = True
        elif self.is_in_list:
            if self.context.line and message.get("role") in ("system", "developer", "user"):
                self.begin(line, "")
            self.is_in_list = False
        self.latest_line = line
        self.message(message, line, "")

    def label_of(self, row: Json) -> str:
        return rows.id_of(row)

    def conversation(self, messages: object, line: int, model: str) -> None:
        for message in map(as_message, mappings(messages)):
            self.count(message, _is_known(message))
            self.message(message, line_of(message, line), model)
        self.is_whole = True

    def message(self, message: Json, line: int, model: str) -> None:
        role, content = message.get("role"), message.get("content")
        if role == "user":
            self._user(content, line)
        elif role in ("tool", "function") or string(message.get("type")).endswith("_call_output"):
            self._result(message, line)
        elif role == "assistant" or _is_call(message):
            self.go_on()
            self.census.unknown += any(
                block_type(one) not in _PROSE + _OTHER_BLOCKS for one in mappings(content)
            )
            self.say(line, prose(content), self.id_of(message), model=string(message.get("model")) or model)
            for call in _calls(message):
                tool = mapping(call.get("function")) or call
                name = first(tool, ("name", "function")) or string(call.get("type")).removesuffix("_call")
                given = tool.get("arguments") or tool.get("input") or tool.get("action")
                self.ask(
                    name, given, string(call.get("call_id") or call.get("id")) or name, line_of(call, line)
                )

    def id_of(self, message: Json) -> str:
        """Nothing, since the ids in a data set's messages may repeat from row to row."""
        return ""

    def _result(self, message: Json, line: int) -> None:
        call_id = first(message, ("tool_call_id", "call_id", "name")) or ""
        given, error = message.get("content") or message.get("output"), mapping(message.get("error"))
        if error and (call := self.take(call_id)):
            state = _ERROR_STATES.get(string(error.get("type")), "finished")
            text = text_of(given) or string(error.get("message"))
            self.settle(call, ToolResult(line=line, text=text, ok=False, state=state, cut=True))
        elif (runs := [run for run in mappings(given) if "outcome" in run]) and (call := self.take(call_id)):
            # The Responses API's shell tool gives each command's streams and exit code apart.
            text = text_of([run.get(stream) for run in runs for stream in ("stdout", "stderr")])
            code = mapping(runs[-1]["outcome"]).get("exit_code")
            result = ToolResult(line=line, text=text, state="stopped")
            self.settle(
                call, result.replace(state="finished", exit_code=code) if type(code) is int else result
            )
        else:
            self.answer(call_id, text_of(given), line)

    def _user(self, content: object, line: int) -> None:
        blocks = mappings(content)
        results = [block for block in blocks if block_type(block) == "tool_result"]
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
    text = text_of([block for block in blocks if block_type(block) in _PROSE] if blocks else content)
    return untagged(text, ("think", "thinking"))


def as_message(record: Json) -> Json:
    """A whole response of OpenAI's Responses API becomes one message of the assistant's."""
    if record.get("object") != "response":
        return record
    items = mappings(record.get("output"))
    content = [
        part for item in items if item.get("type") == "message" for part in mappings(item.get("content"))
    ]
    return {**record, "role": "assistant", "content": content, "tool_calls": list(filter(_is_call, items))}


def _is_known(message: Json) -> bool:
    return message.get("role") in _ROLES or string(message.get("type")).endswith(
        ("_call", "_output", "reasoning")
    )


def _is_call(item: Json) -> bool:
    return string(item.get("type")).endswith("_call")


def _calls(message: Json) -> list[Json]:
    if _is_call(message):
        return [message]
    blocks = [block for block in mappings(message.get("content")) if block_type(block) == "tool_use"]
    return blocks + mappings(message.get("tool_calls")) + mappings([message.get("function_call")])


READER = ChatReader
