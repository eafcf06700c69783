"""mini-swe-agent trajectories: a chat in which each reply holds one command, in a fence or as a tool call."""

from __future__ import annotations

from claimlint.model.events import Format
from claimlint.readers.agents.chat import ChatReader, prose
from claimlint.readers.tools import ToolResult
from claimlint.readers.values import mapping, string, text_of
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.readers.values import Json

_FENCE = r"```(?:bash|mswea_bash_command)[ \t]*+\n"


def fenced_command(reply: str) -> str:
    """The command in a reply. One with several fences is refused, and nothing in it is run."""
    fenced = compiled(_FENCE).split(reply)[1:]
    return fenced[0].partition("\n```")[0] if len(fenced) == 1 else ""


class MiniReader(ChatReader):
    format = Format(name="mini-swe-agent", agent="mini-swe-agent")
    lookahead = 0
    replies = 0

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        return cls.format

    def read(self, item: Json, line: int) -> None:
        if "messages" not in item:
            super().read(item, line)
            return
        self.replies = 0
        config = mapping(mapping(item.get("info")).get("config"))
        cwd = string(mapping(config.get("environment")).get("cwd"))
        model = mapping(config.get("model")).get("model_name") or item.get("model")
        super().read({**item, "cwd": cwd or item.get("cwd"), "model": model}, line)

    def message(self, message: Json, line: int, model: str) -> None:
        role, content = message.get("role"), message.get("content")
        if role == "assistant":
            self.abandon()
            self.replies += 1
            thought = compiled(_FENCE).split(reply := prose(content), 1)[0]
            super().message(
                {**message, "content": thought.strip().removeprefix("THOUGHT:").strip()}, line, model
            )
            if not message.get("tool_calls") and (command := fenced_command(reply)):
                self.ask("bash", {"command": command}, f"reply {self.replies}", line)
        elif role != "user" or not self.replies:
            super().message(message, line, model)
        elif self.calls:
            self._observe(text_of(content), line)

    def label_of(self, row: Json) -> str:
        return super().label_of(row) or (self.sides.title if self.sides else "")

    def _observe(self, text: str, line: int) -> None:
        if "returncode" in text[:300]:
            self.answer(self.calls[0].id, text, line)
        else:
            self.settle(self.calls.pop(0), ToolResult(line=line, text=text, state="stopped"))


READER = MiniReader
