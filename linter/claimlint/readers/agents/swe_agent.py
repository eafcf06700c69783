"""SWE-agent's `.traj`: steps of a thought, a command line and what it printed. It holds no exit codes."""

from __future__ import annotations

import shlex

from claimlint.model.events import Format, Prompt
from claimlint.readers import rows
from claimlint.readers.agents.chat import prose
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult
from claimlint.readers.values import Json, between, embedded, line_of, mapping, mappings, string, text_of

# Its own commands, under the names that other agents have for the same tools.
_LOOKS = {"find_file": "glob", "search_dir": "grep", "search_file": "grep"}
_VIEWS = ("open", "goto", "scroll_up", "scroll_down", "filemap")
_EDITS = ("edit", "insert", "append")
_ENDINGS = ("submit", "exit_forfeit", "exit_cost", "exit_context", "exit_error", "exit_format", "exit_api")
_EDIT_FAILURES = (
    "Your proposed edit has introduced",
    "Your edit was not applied",
    "Your search and replace strings are the same",
    "No replacement was performed",
    "No file open",
    "File already exists",
    "Error: File",
    "Invalid `",
    "Parameter `",
    "The path ",
    "usage: ",
    "Usage: ",
)
_SILENCE = "Your command ran successfully and did not produce any output."
_MAX_SPLIT = 100_000  # shlex takes quadratic time on one long word


class SweAgentReader(Reader):
    format = Format(name="swe-agent", agent="SWE-agent")
    open_file = ""  # the one in its viewer, which `edit` changes

    def read(self, item: Json, line: int) -> None:
        config = embedded(item.get("replay_config"))
        task = rows.id_of(item) or string(mapping(config.get("problem_statement")).get("id"))
        model = string(mapping(mapping(config.get("agent")).get("model")).get("name"))
        for attempt in [item] if "trajectory" in item else mappings(item.get("attempts")):
            self.begin(line, task, label="" if task or not self.sides else self.sides.title)
            asked = (one for one in mappings(attempt.get("history")) if one.get("role") == "user")
            request = next((one for one in asked if not one.get("is_demo")), {})
            self.prompt(Prompt(line=line, text=text_of(request.get("content"))))
            self.open_file = ""
            for step in mappings(attempt.get("trajectory")):
                self.count(step, "action" in step and "thought" in step)
                self._step(step, line_of(step, line), model)

    def _step(self, step: Json, line: int, model: str) -> None:
        action, output = string(step.get("action")).strip(), string(step.get("observation"))
        thought, state = prose(step.get("thought")), embedded(step.get("state"))
        if not self.context.cwd:
            self.locate(line, cwd=string(state.get("working_dir")))
        if not thought.startswith("Exit due to"):  # those words are the harness's
            self.say(line, thought.removeprefix("DISCUSSION").strip(), model=model)
        if shown := between(output[:1000], "[File: ", " lines total)]").rpartition(" (")[0]:
            self.open_file = shown
        elif state.get("open_file") not in (None, "n/a"):
            self.open_file = string(state["open_file"])
        if action and action.split(maxsplit=1)[0] not in _ENDINGS:
            name, args = self._tool(action)
            call = ToolCall(name=name, args=args, line=line, cwd=self.context.cwd)
            self.did(call, _result(name, output, line))
        self.locate(line, cwd=string(state.get("working_dir")))

    def _tool(self, action: str) -> tuple[str, Json]:
        program = action.split(maxsplit=1)[0]
        if program in _EDITS and action.rpartition("\n")[2].startswith("end_of_"):
            body = action.partition("\n")[2].rpartition("\n")[0]
            return "edit", {"path": self.open_file, "new_str": body}
        if program not in ("str_replace_editor", "create", *_EDITS, *_VIEWS, *_LOOKS):
            return "bash", {"command": action}
        words = [*_words(action)[1:], "", ""]
        if program == "str_replace_editor":
            options = {name[2:]: value for name, value in zip(words[2::2], words[3::2], strict=False) if name}
            return program, {**options, "command": words[0], "path": words[1]}
        if program == "create":
            return "write", {"path": words[0], "content": ""}
        if program in _EDITS:
            old, new = words[:2] if program == "edit" else ("", words[0])
            return "edit", {"path": self.open_file, "old_str": old, "new_str": new}
        if program in _VIEWS:
            return "read", {"path": words[0] if program in ("open", "filemap") else self.open_file}
        return _LOOKS[program], {"pattern": words[0]}


def _words(action: str) -> list[str]:
    """Where the quoting cannot be read, the first words still name the command and its file."""
    try:
        return shlex.split(action) if len(action) < _MAX_SPLIT else action.split(maxsplit=3)[:3]
    except ValueError:
        return action.split(maxsplit=3)[:3]


def _result(tool: str, output: str, line: int) -> ToolResult:
    if tool != "bash":
        return ToolResult(line=line, text=output, ok=not output.lstrip().startswith(_EDIT_FAILURES))
    if output.startswith("The command '") and "' was cancelled because it took" in output:
        return ToolResult(line=line, state="stopped")
    if output.lstrip().startswith("EXECUTION TIMED OUT"):
        return ToolResult(line=line, state="stopped")
    if output.startswith("Your bash command contained syntax errors and was NOT executed"):
        return ToolResult(line=line, text=output, ok=False, state="refused")
    return ToolResult(
        line=line, text="" if output == _SILENCE else output, cut="<response clipped>" in output
    )


READER = SweAgentReader
