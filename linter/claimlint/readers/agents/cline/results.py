"""What Cline and Roo Code tell the model of a tool's result, and their tools in the usual terms."""

from __future__ import annotations

import re

from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import Json, between, first, leading_number

# What stands above each result: `[execute_command for 'npm test'] Result:`. A command may span lines.
_HEADER = re.compile(r"(?m)^\[([a-z_]+)(?: (?:for|to|in) '(?s:.{0,4000}?))??\] Result:[ \n]*")
_REFUSALS = ("The user denied this operation", '{"status":"denied"', "Skipping tool", "Tool [")
_FAILURES = (
    "The tool execution failed",
    '{"status":"error"',
    "Unable to apply",
    "Error",
    "Missing value for",
)
_RUNNING = ("Command is still running", "Command is running in the background")
_STOPPED = (
    "Command execution timed out",
    "Command terminated",
    "Command was cancelled",
    "The command was term",
)
_TRAILERS = ("\n<environment_details>", "\n# TODO LIST", "\n# task_progress", "\n# Todo List")
_FOLDER = re.compile(r"(?m)^# Current Work(?:ing|space) Directory \((.{1,500})\) Files$")
_BLOCK = re.compile(r"(?m)^(?:[-<]{3,} SEARCH>?|(={3,})|[+>]{3,} REPLACE>?)[ \t\r]*$\n?")


def split_results(text: str) -> list[tuple[str, str]]:
    """The tool's name and the text of each result in a message."""
    pieces = _HEADER.split(text)
    return list(zip(pieces[1::2], pieces[2::2], strict=True))


def folder_in(text: str) -> str:
    """The working folder, from the last `<environment_details>`. An earlier one may be quoted in a file."""
    match = _FOLDER.search(text.rpartition("<environment_details>")[2])
    return match[1] if match else ""


def tool_call(name: str, args: Json, line: int, cwd: str) -> ToolCall:
    if name == "use_mcp_tool":
        name = f"mcp__{first(args, ('server_name', 'serverName'))}__{first(args, ('tool_name', 'toolName'))}"
    elif name in ("replace_in_file", "apply_diff") and (edits := _edits(first(args, ("diff",)) or "")):
        args = {**args, "edits": edits}
    elif name == "execute_command" and cwd[1:2] == ":":
        args = {**args, "shell": "powershell"}
    return ToolCall(name=name, args=args, line=line, cwd=cwd)


def _edits(diff: str) -> list[Json]:
    """The old and new text of each block between a `SEARCH` line and a `REPLACE` line."""
    pieces = _BLOCK.split(diff)
    return [
        {"old_str": pieces[index - 1].rpartition("-------\n")[2], "new_str": pieces[index + 1]}
        for index in range(1, len(pieces), 2)
        if pieces[index]
    ]


def tool_result(call: ToolCall, text: str, line: int) -> ToolResult:
    for trailer in _TRAILERS:
        text = text.partition(trailer)[0]
    text = text.strip("\n")
    if text.startswith(_REFUSALS):
        return ToolResult(line=line, text=text, ok=False, state="refused")
    if kind_of(call) != "shell":
        has_failed = text.startswith(_FAILURES) and (kind_of(call) != "read" or "\n" not in text)
        return ToolResult(line=line, text=text, ok=not has_failed)
    if text.startswith(_FAILURES[:2]):
        return ToolResult(line=line, text=text, ok=False, state="refused")
    if not text.startswith(("Command ", "The command ")):
        return ToolResult(line=line, text=text)
    status, _, output = text.replace("output so far:\n", "\nOutput:\n", 1).partition("\nOutput:\n")
    if text.startswith(_RUNNING):
        return ToolResult(line=line, text=output, state="running")
    if text.startswith(_STOPPED) or "terminated by signal" in status:
        return ToolResult(line=line, text=output, state="stopped")
    code = leading_number(between(status.lower(), "exit code", "\n").lstrip(": "))
    is_cut = "Preview:" in status or "lines omitted" in output or "truncated" in output
    return ToolResult(line=line, text=output or status.partition("Preview:\n")[2], exit_code=code, cut=is_cut)
