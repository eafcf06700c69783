"""`SESSION.messages.json` of Cline 4 and its command line, where one call may run several commands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from claimlint.model.events import Format, Prompt
from claimlint.readers.agents.chat import ChatReader
from claimlint.readers.agents.cline.history import FORMAT
from claimlint.readers.tools import ToolCall, ToolResult, command_line
from claimlint.readers.values import Json, arguments_of, embedded, first, line_of, mapping, mappings, string

_EXIT = re.compile(r"\[Command exited with code (\d{1,9})\]\n?")
_WRAPPER = re.compile(r"</?user_input\b[^<>]*>")
_TOOLS = {"run_commands": "bash", "read_files": "read", "search_codebase": "grep"}


class SessionReader(ChatReader):
    format = FORMAT
    lookahead = 0
    has_run_ids = True

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        return cls.format

    def read(self, item: Json, line: int) -> None:
        if "messages" in item:
            self.begin(line, string(item.get("sessionId")))
            self.conversation(item["messages"], line, "")

    def id_of(self, message: Json) -> str:
        return string(message.get("id"))

    def prompt(self, prompt: Prompt) -> None:
        super().prompt(prompt.replace(text=_WRAPPER.sub("", prompt.text)))

    def ask(self, name: str, given: object, call_id: str, line: int) -> None:
        if name == "editor":
            name = "edit"
        super().ask("finish" if name == "submit_and_exit" else name, given, call_id, line)

    def message(self, message: Json, line: int, model: str) -> None:
        for block in mappings(message.get("content")):
            operations = _operations(block.get("content")) if block.get("type") == "tool_result" else []
            if operations and (call := self.take(string(block.get("tool_use_id")))):
                self._report(call, operations, line_of(block, line))
        super().message(message, line, string(mapping(message.get("modelInfo")).get("id")))

    def _report(self, call: ToolCall, operations: list[Json], line: int) -> None:
        for index, operation in enumerate(operations):
            text = string(operation.get("result")) or string(operation.get("error"))
            result = ToolResult(line=line, text=text, ok=operation.get("success") is not False)
            step = call.replace(name=_TOOLS.get(call.name, call.name), id=f"{call.id} {index}")
            if call.name == "run_commands":
                step.args, result = {"command": _command(call.args, index, operation)}, _ended(result)
            elif call.name in _TOOLS:
                step.args = {"path" if call.name == "read_files" else "pattern": operation.get("query")}
            self.settle(step, result)


def _operations(content: object) -> list[Json]:
    """A result is an object for each command or file, or a list of them, or either as JSON in a string."""
    if type(content) is str:
        content = embedded(f'{{"all": {content}}}').get("all")
    return [one for one in mappings(content if type(content) is list else [content]) if "success" in one]


def _command(args: Json, index: int, operation: Json) -> str:
    """The command at `index` in the call. The result holds only its start, so that is the last resort."""
    given = args.get("commands", args.get("input", args))
    commands = given if type(given) is list else [given]
    command = commands[index] if index < len(commands) else None
    words = arguments_of(command).get("args")
    if type(words) is list:
        return command_line([mapping(command).get("command"), *words])
    return string(command) or first(mapping(command), ("command", "cmd")) or string(operation.get("query"))


def _ended(result: ToolResult) -> ToolResult:
    if match := _EXIT.match(result.text):
        return result.replace(text=result.text[match.end() :], exit_code=int(match[1]))
    if not result.ok:
        return result.replace(state="stopped")
    return (
        result.replace(state="running")
        if result.text.startswith("[Command is still running")
        else result.replace(exit_code=0)
    )


READER = SessionReader
