"""A task's `ui_messages.json`: what the chat panel showed. It is read if the history is missing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from claimlint.model.events import Prompt
from claimlint.readers.agents.cline import history, results
from claimlint.readers.reader import Reader
from claimlint.readers.sides import SideFiles
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import Json, embedded, first, iso_time, mapping, string

_FILE = "ui_messages.json"
# The panel's names for the model's tools.
_TOOLS = {
    "readFile": "read_file",
    "newFileCreated": "write_to_file",
    "editedExistingFile": "replace_in_file",
    "appliedDiff": "apply_diff",
    "insertContent": "insert_content",
    "searchAndReplace": "search_and_replace",
    "fileDeleted": "delete_file",
    "searchFiles": "search_files",
    "codebaseSearch": "codebase_search",
    "listFilesTopLevel": "list_files",
    "listFilesRecursive": "list_files",
    "listCodeDefinitionNames": "list_code_definition_names",
    "webFetch": "web_fetch",
    "webSearch": "web_search",
    "newTask": "new_task",
    "updateTodoList": "update_todo_list",
    "switchMode": "switch_mode",
}
_WRITES = ("write_to_file", "replace_in_file", "apply_diff")  # the panel may show one of them as another


class PanelReader(Reader):
    format = history.FORMAT
    types = ("say", "ask")

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.model = ""
        self.printed: list[str] = []  # what the panel has shown of the latest command's output
        self.is_complete = False  # the agent has presented its result

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        return sides.name.startswith(_FILE) and bool(sides.find(history.FILE))

    def read(self, item: Json, line: int) -> None:
        kind, text = item.get("say") or item.get("ask"), string(item.get("text"))
        self.time = iso_time(item.get("ts"))
        self.model = string(mapping(item.get("modelInfo")).get("modelId")) or self.model
        if kind == "task" or (kind == "text" and not self.context.line):  # Roo shows the task as a text
            is_task_folder = self.sides and self.sides.name.startswith(_FILE)
            self.close()
            self.begin(line, "", label=self.sides.folder_name if self.sides and is_task_folder else "")
            self.prompt(Prompt(line=line, text=text, has_image=bool(item.get("images")), time=self.time))
        elif kind == "user_feedback":
            is_busy = any(call.actor == "agent" for call in self.calls)
            self.prompt(Prompt(line=line, text=text, starts_turn=not is_busy, time=self.time))
        elif kind == "api_req_started":
            self._request(string(embedded(text).get("request")), line)
        elif kind in ("text", "completion_result"):
            self.say(line, text.removesuffix("HAS_CHANGES"), time=self.time, model=self.model)
            self.is_complete = self.is_complete or kind == "completion_result"
        elif kind in ("followup", "plan_mode_respond"):
            words = first(embedded(text), ("question", "response"))
            self.say(line, text if words is None else words, time=self.time, model=self.model)
        elif kind == "command_output":
            self.printed.append(text)
        elif kind == "diff_error" and self.calls:
            self.settle(self.calls.pop(), ToolResult(line=line, text=text, ok=False))
        else:
            self._work(string(kind), text, line)

    def close(self) -> None:
        self._request("", 0)

    def _work(self, kind: str, text: str, line: int) -> None:
        if kind == "command":
            self.printed = []
            name, args = "execute_command", {"command": text.removesuffix("REQ_APP")}
        elif kind == "tool":
            args = embedded(text)
            name = _TOOLS.get(string(args.get("tool")), string(args.get("tool")))
            args.setdefault("diff", args.get("content", ""))
        elif kind in ("use_mcp_server", "use_subagents", "browser_action", "browser_action_launch"):
            name, args = {"use_mcp_server": "use_mcp_tool"}.get(kind, kind), embedded(text) or {"url": text}
        else:
            return
        if name != "finishTask":
            # A command that comes with the result only shows it off, so the result still closes the turn.
            call = results.tool_call(name, args, line, self.context.cwd)
            self.call(call.replace(actor="user") if self.is_complete else call)

    def _request(self, request: str, line: int) -> None:
        """Cline's next request to the model holds the results of the calls. Newer Roo Code leaves it out."""
        answers = results.split_results(request)
        calls, self.calls, self.is_complete = self.calls, [], False
        for call in calls:
            names = _WRITES if call.name in _WRITES else (call.name,)
            if answer := next((answer for answer in answers if answer[0] in names), None):
                answers.remove(answer)
                self.settle(call, results.tool_result(call, answer[1], line))
            else:
                self.settle(call, self._shown(call, is_last=call is calls[-1]))
        if folder := results.folder_in(request):
            self.locate(line, cwd=folder)

    def _shown(self, call: ToolCall, is_last: bool) -> ToolResult:
        """The call's result. A command without output is `lost`, since the user may not have let it run."""
        if kind_of(call) != "shell":
            return ToolResult(line=call.line)
        output = "\n".join(filter(None, self.printed)) if is_last else ""
        return ToolResult(line=call.line, text=output, state="finished" if output else "lost")


READER = PanelReader
