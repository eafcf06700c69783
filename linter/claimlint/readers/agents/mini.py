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
_SUBMISSIONS = ("COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "MINI_SWE_AGENT_FINAL_OUTPUT")


class MiniReader(ChatReader):
    format = Format(name="mini-swe-agent", agent="mini-swe-agent")
    lookahead = 0
    replies = 0

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        return cls.format

    def read(self, item: Json, line: int) -> None:
        self.replies = 0
        config = mapping(mapping(item.get("info")).get("config"))
        cwd = string(mapping(config.get("environment")).get("cwd"))
        super().read({**item, "cwd": cwd, "model": mapping(config.get("model")).get("model_name")}, line)

    def message(self, message: Json, line: int, model: str) -> None:
        role, content = message.get("role"), message.get("content")
        if role == "assistant":
            self.abandon()
            self.replies += 1
            thought, *fenced = compiled(_FENCE).split(prose(content))
            super().message(
                {**message, "content": thought.strip().removeprefix("THOUGHT:").strip()}, line, model
            )
            if len(fenced) == 1 and not message.get("tool_calls"):
                self.ask("bash", {"command": fenced[0].partition("\n```")[0]}, f"reply {self.replies}", line)
        elif role != "user" or not self.replies:
            super().message(message, line, model)
        elif self.calls:
            self._observe(text_of(content), line)

    def ask(self, name: str, given: object, call_id: str, line: int) -> None:
        # The command that hands the work in is no step of it: the thought before it is the closing message.
        if not any(word in str(given) for word in _SUBMISSIONS):
            super().ask(name, given, call_id, line)

    def _observe(self, text: str, line: int) -> None:
        if "returncode" in text[:300]:
            self.answer(self.calls[0].id, text, line)
        else:
            self.settle(self.calls.pop(0), ToolResult(line=line, text=text, state="stopped"))


READER = MiniReader
