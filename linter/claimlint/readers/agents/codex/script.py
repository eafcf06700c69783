"""Code mode, where the model calls its tools from JavaScript. The script is searched, and never run."""

from __future__ import annotations

from claimlint.readers.agents.codex.results import is_cut
from claimlint.readers.patch import PATCH_START
from claimlint.readers.tools import ToolResult
from claimlint.readers.values import between, embedded, integer, string
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from claimlint.readers.tools import ToolCall

    Step = tuple[ToolCall, ToolResult]

_SHELLS = ("exec_command", "shell_command", "shell")
_MAX_OTHERS = 10
# An unclosed literal runs to the end, so that no text is scanned twice.
_LITERAL = (
    r"""(?s)(?:["']?\b(cmd|command|workdir)["']?\s{0,9}:\s{0,9})?"""
    r"""("(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?)|//[^\n]*+"""
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": ""}


def is_script(call: ToolCall) -> bool:
    return call.name == "exec" and "input" in call.args


def steps(call: ToolCall, text: str, line: int, recorded: Collection[str] = ()) -> list[Step]:
    """The calls that a script makes, each with what the script's output shows of its result.

    `recorded` names the kinds of call, shell or patch, that the client has recorded by themselves.
    """
    script = string(call.args.get("input"))
    tools = compiled(r"\btools\.(\w+)").findall(script)
    commands, patches, folders = _literals(script)
    result = outcome(text, line)
    runs = 0 if "shell" in recorded else sum(tool in _SHELLS for tool in tools)
    edits = "apply_patch" in tools and "patch" not in recorded
    applied = ToolResult(line=line, text=result.text, ok=not text.startswith("Script failed"))
    found = [(call.replace(name="apply_patch", args={"input": patch}), applied) for patch in patches if edits]
    if commands and runs:
        # The outputs of several commands cannot be told apart, so they count as one script.
        args = {"command": "\n".join(commands), "workdir": folders[0] if len(set(folders)) == 1 else ""}
        ran = result if len(commands) == 1 else result.replace(exit_code=None)
        # What a script does not print is not in the log.
        found.append(
            (call.replace(name="shell", args=args), ran.replace(cut=ran.cut or not ran.text.strip()))
        )
    if runs > len(commands) or (edits and not patches):
        # The script computes its arguments, so what it did is as unknown as an unseen subagent's work.
        found.append((call.replace(name="task", args={"task": script}), result))
    others = [tool for tool in dict.fromkeys(tools) if tool not in (*_SHELLS, "apply_patch")]
    return found + [(call.replace(name=tool, args={}), result) for tool in others[:_MAX_OTHERS]]


def outcome(text: str, line: int) -> ToolResult:
    """What a script printed. Its heading says whether the script ran to its end, and nothing of a command."""
    header, marked, output = text.partition("Output:")
    output = output.lstrip("\n") if marked else text.partition("\n")[2]
    if cell(text):
        return ToolResult(line=line, text=output, state="running")
    printed = embedded(output)
    if "output" in printed:
        code = integer(printed.get("exit_code"))
        output = string(printed["output"])
        if code is None and "session_id" in printed:
            return ToolResult(line=line, text=output, state="running")
        return ToolResult(line=line, text=output, exit_code=code, cut=is_cut(output))
    stopped = header.startswith(("Script terminated", "aborted"))
    return ToolResult(line=line, text=output, cut=is_cut(output), state="stopped" if stopped else "finished")


def cell(text: str) -> str:
    """The id of a script that is still running."""
    return between(text[:80], "Script running with cell ID ", "\n").strip()


def _literals(script: str) -> tuple[list[str], list[str], list[str]]:
    commands, patches, folders = [], [], []
    for key, literal in compiled(_LITERAL).findall(script):
        value = compiled(r"(?s)\\(.)").sub(lambda found: _ESCAPES.get(found[1], found[1]), literal[1:-1])
        if key == "workdir":
            folders.append(value)
        elif key and not (literal.startswith("`") and "${" in literal):
            commands.append(value)
        elif value.lstrip().startswith(PATCH_START):
            patches.append(value)
    return commands, patches, folders
