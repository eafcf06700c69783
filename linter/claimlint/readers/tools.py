"""A tool call and its result as events. Agents name the same few tools in slightly different ways."""

from __future__ import annotations

from claimlint.model.events import Change, Command, Delegation, ToolUse
from claimlint.readers.patch import PATCH_START as PATCH_START
from claimlint.readers.patch import changes, in_shell
from claimlint.readers.values import first, mappings, plain, string, text_of, without_line_keys
from claimlint.support import paths
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from claimlint.model.events import Actor, Event, State
    from claimlint.readers.values import Json

_PATH = ("file_path", "filePath", "path", "notebook_path", "target_file", "absolute_path", "filename")
_OLD = ("old_string", "oldString", "old_str", "oldText", "old_text")
_NEW = ("new_string", "newString", "new_str", "newText", "new_text", "new_source", "code_edit", "insert_text")
_CONTENT = ("content", "contents", "file_text", "text")
_COMMAND = ("command", "cmd", "keystrokes", "script")
_FOLDER = ("workdir", "cwd", "dir_path", "directory", "working_directory")
_TARGET = (*_PATH, "url", "pattern", "skill", "query", "command")
# How reading tools say how long a file is: "Showing lines 1-200 of 950", "(End of file - total 95 lines)".
_LENGTH = r"(?i)showing lines \d+ ?- ?\d+ of (\d{1,9})|total (\d{1,9}) lines\)|\b(\d{1,9}) lines total\b"
_LENGTH_WITHIN = 300  # characters from either end of the output


class ToolCall(Record):
    name: str
    args: Json
    line: int
    id: str = ""
    cwd: str = ""
    actor: Actor = "agent"
    message: str = ""  # the id of the message that made the call
    parent: str = ""  # for a subagent's call, the id of the call that started the subagent


class ToolResult(Record):
    line: int
    text: str = ""
    ok: bool = True  # the tool's own flag, which in most formats says nothing of a command's success
    exit_code: int | None = None
    state: State = "finished"
    cut: bool = False
    before: str | None = None  # what a file held before it was written
    total_lines: int | None = None  # how long a file that was read is, where the log has a field for it


def kind_of(call: ToolCall) -> str:
    """shell, edit, write, delete, patch, editor, read or delegate; empty for any other tool."""
    name = call.name.lower()
    if name in _KINDS or "__" not in name:
        return _KINDS.get(name, "")
    # An MCP server may offer a shell or an editor, but its `write` may as well be for a database.
    kind = _KINDS.get(name.rpartition("__")[2], "")
    keys = _COMMAND if kind == "shell" else _PATH
    return kind if first(call.args, keys) else ""


def events_for(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    return _BUILDERS.get(kind_of(call), _other)(call, result) or _other(call, result)


def command_line(value: object) -> str:
    """A command as it would be typed. `["bash", "-lc", "make"]` is `make`."""
    if type(value) is not list:
        return string(value)
    words = [string(word) for word in value]
    if len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command") and _is_shell(words[0]):
        return words[-1]
    import shlex

    return shlex.join(words)


def _is_shell(program: str) -> bool:
    return program.lower().removesuffix(".exe").endswith(("sh", "powershell"))


def _shell(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    args = call.args
    given = args.get("command")
    command = command_line(given) if given else first(args, _COMMAND) or text_of(args.get("commands"))
    if not command:
        return ()
    folder = first(args, _FOLDER)
    program = string(given[0] if type(given) is list else args.get("shell") or call.name).lower()
    event = Command(
        call_line=call.line,
        line=result.line,
        command=command,
        id=call.id,
        output=plain(result.text),
        exit_code=result.exit_code,
        state=result.state,
        cut=result.cut,
        cwd=paths.resolve(folder, call.cwd) if folder else call.cwd,
        shell="powershell" if "powershell" in program or "pwsh" in program else "posix",
        actor=call.actor,
    )
    if PATCH_START in command:
        return in_shell(event, given, _change(call, result, "")) or (event,)
    return (event,)


def _change(call: ToolCall, result: ToolResult, path: str, **fields: Any) -> Change:
    # An edit whose result the log lacks was most likely made.
    applied = result.ok and result.state not in ("refused", "stopped") and not result.exit_code
    error = "" if applied else plain(result.text)[:300]
    return Change(
        line=result.line,
        call_line=call.line,
        path=path,
        applied=applied,
        error=error,
        cwd=call.cwd,
        actor=call.actor,
        **fields,
    )


def _edit(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    if not (path := first(call.args, _PATH)):
        return ()
    edits = mappings(call.args.get("edits")) or [call.args]
    return [_change(call, result, path, old=first(edit, _OLD), new=first(edit, _NEW)) for edit in edits]


def _write(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    path, new = first(call.args, _PATH), first(call.args, _CONTENT)
    return (_change(call, result, path, action="write", old=result.before, new=new),) if path else ()


def _delete(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    path = first(call.args, _PATH)
    return (_change(call, result, path, action="delete"),) if path else ()


def _patch(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    return changes(first(call.args, ("input", "patch", "patchText")) or "", _change(call, result, ""))


def _editor(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    """Anthropic's text editor tool, which views, creates and edits."""
    action = call.args.get("command")
    return (_read if action == "view" else _write if action == "create" else _edit)(call, result)


def _read(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    path = first(call.args, _PATH)
    length = result.total_lines or _stated_length(result.text)
    return (_use(call, result, path, reads_file=True, total_lines=length),) if path else ()


def _stated_length(text: str) -> int | None:
    """The length that the tool gives in a note above or below the file."""
    ends = f"{text[:_LENGTH_WITHIN]}\n{text[-_LENGTH_WITHIN:]}"
    if "lines" not in ends:
        return None
    notes = (line for line in ends.split("\n") if line.startswith(("(", "[", "Status: ")))
    match = compiled(_LENGTH).search("\n".join(notes))
    return int(match[match.lastindex or 0]) if match else None


def _delegate(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    if result.state == "refused":
        return ()
    task = first(call.args, ("prompt", "message", "task", "objective", "query", "description")) or ""
    finished = result.state == "finished"
    return (Delegation(line=result.line, id=call.id, task=task, report=result.text, finished=finished),)


def _other(call: ToolCall, result: ToolResult) -> Sequence[Event]:
    return (_use(call, result, first(call.args, _TARGET) or ""),)


def _use(call: ToolCall, result: ToolResult, target: str, **fields: Any) -> ToolUse:
    return ToolUse(
        line=result.line,
        call_line=call.line,
        name=call.name,
        target=target,
        output=plain(result.text),
        ok=result.ok and result.state == "finished",
        arguments=without_line_keys(call.args),
        cwd=call.cwd,
        actor=call.actor,
        **fields,
    )


_NAMES = {
    "shell": "bash powershell monitor shell shell_command exec exec_command local_shell container.exec "
    "terminal run_shell_command run_terminal_cmd run_terminal_command run_terminal_command_v2 "
    "run_in_terminal run_command run_shell run_bash execute_bash execute_command "
    "execute execute_shell_command bash_command start_process",
    "edit": "edit multiedit notebookedit replace strreplace str_replace edit_file edit_file_v2 "
    "search_and_replace apply_diff insert_content search_replace "
    "replace_in_file replace_string_in_file insert_edit_into_file edit_block",
    "write": "write write_file writefile create create_file write_to_file create_text_file",
    "delete": "delete delete_file",
    "patch": "apply_patch applypatch patch",
    "editor": "str_replace_editor str_replace_based_edit_tool text_editor file_editor",
    "read": "read read_file readfile read_file_v2 view",
    "delegate": "task agent subagent workflow spawn_agent delegate_to_agent invoke_agent generalist "
    "codebase_investigator delegate new_task use_subagents",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_BUILDERS: dict[str, Callable[[ToolCall, ToolResult], Sequence[Event]]] = {
    "shell": _shell,
    "edit": _edit,
    "write": _write,
    "delete": _delete,
    "patch": _patch,
    "editor": _editor,
    "read": _read,
    "delegate": _delegate,
}
