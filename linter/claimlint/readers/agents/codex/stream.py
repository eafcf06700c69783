"""What `codex exec --json` prints. It holds no prompt and no diffs."""

from __future__ import annotations

import shlex

from claimlint.model.events import Change, Delegation, Format
from claimlint.readers.agents.codex import results
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult, command_line
from claimlint.readers.values import mapping, mappings, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from claimlint.readers.values import Json

_ACTIONS: dict[str, Any] = {"add": "write", "delete": "delete"}
_TURN_TYPES = ("thread.started", "turn.started", "turn.completed", "turn.failed", "error")
_SILENT_ITEMS = ("reasoning", "todo_list", "web_search", "error")
_MAX_WRAPPED = 100_000  # shlex takes quadratic time on one long word


class CodexStreamReader(Reader):
    format = Format(name="codex-exec", agent="Codex")
    types = ("item.completed", "item.started", "item.updated", *_TURN_TYPES)
    has_run_ids = True

    def read(self, item: Json, line: int) -> None:
        kind, entry = item.get("type"), mapping(item.get("item"))
        if kind == "thread.started":
            if (thread := string(item.get("thread_id"))) != self.context.session:
                self.begin(line, thread)
        elif kind == "turn.started":
            self.may_start_turn(line)
        elif kind == "item.started" and _kind(entry) == "command_execution":
            self.call(_command(entry, line))
        elif kind == "item.completed":
            self._completed(entry, line)

    def _completed(self, entry: Json, line: int) -> None:
        kind, ok = _kind(entry), entry.get("status") not in ("failed", "declined")
        if kind in ("agent_message", "assistant_message"):
            # A command that outlives the message was still running when the agent wrote it.
            for call in self.calls:
                if self.is_new(f"{call.id} {call.line}"):
                    self.settle(call, ToolResult(line=call.line, state="running"))
            self.say(line, string(entry.get("text")))
        elif kind == "command_execution":
            call, result = _command(entry, line), results.of_item(entry, line)
            if self.take(call.id):
                self.settle(call, result)
            else:
                self.did(call, result)
        elif kind == "file_change":
            self.acted()
            for file in mappings(entry.get("changes")):
                action = _ACTIONS.get(string(file.get("kind")), "edit")
                self.send([Change(line=line, path=string(file.get("path")), action=action, applied=ok)])
        elif kind == "mcp_tool_call":
            name = f"mcp__{string(entry.get('server'))}__{string(entry.get('tool'))}"
            output = text_of(mapping(entry.get("result")).get("content"))
            call = ToolCall(name=name, args=mapping(entry.get("arguments")), line=line)
            self.did(call, ToolResult(line=line, text=output, ok=ok))
        elif kind == "collab_tool_call":
            self.unseen(Delegation(line=line, id=string(entry.get("id")), task=string(entry.get("prompt"))))
        elif kind not in _SILENT_ITEMS:
            self.census.unknown += 1

    def lose(self, call: ToolCall) -> None:
        if f"{call.id} {call.line}" not in self.ids:
            super().lose(call)


def _kind(entry: Json) -> object:
    return entry.get("type") or entry.get("item_type")


def _command(entry: Json, line: int) -> ToolCall:
    """The stream gives a command as the quoted arguments of the shell that ran it."""
    given = string(entry.get("command"))
    try:
        words = shlex.split(given) if len(given) < _MAX_WRAPPED else []
    except ValueError:
        words = []
    wrapped = len(words) > 2 and command_line(words) == words[-1]
    return ToolCall(
        name="shell", args={"command": words if wrapped else given}, line=line, id=string(entry.get("id"))
    )


READER = CodexStreamReader
