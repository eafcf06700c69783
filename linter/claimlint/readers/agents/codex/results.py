"""The several ways in which Codex writes down how a command ended."""

from __future__ import annotations

from claimlint.readers.tools import ToolResult
from claimlint.readers.values import between, deferred, embedded, integer, leading_number, mapping, string
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import State
    from claimlint.readers.values import Json

_HEADERS = ("Exit code: ", "Chunk ID: ", "Wall time", "Command: ", "Process ")
OPENINGS = (*_HEADERS, '{"output"', "failed in sandbox")
_REFUSALS = (
    "exec command rejected",
    "patch rejected",
    "rejected by user",
    "Command blocked by",
    "Tool call blocked by",
    "approval policy is",
    "failed to parse function arguments",
    "unsupported call",
)
_FAILURES = (
    "exec_command failed",
    "write_stdin failed",
    "execution error",
    "apply_patch verification",
    "error: ",
)
_TRUNCATED = r"…\d+ (?:tokens|chars) truncated…|\[\.\.\. (?:omitted \d+ of|output truncated)"
_TIMED_OUT = 124


def decode(line: int, text: str) -> tuple[ToolResult, str]:
    """A tool's result, and the id of the process if it is still running."""
    if text.startswith('{"output"') and (wrapped := embedded(text)):
        code = integer(mapping(wrapped.get("metadata")).get("exit_code"))
        return _ended(line, string(wrapped.get("output")), code), ""
    if text.startswith(_HEADERS):
        return _with_header(line, text)
    if text.startswith("failed in sandbox"):
        code = leading_number(between(text[:300], "exit code: ", ","))
        if code is None:
            return ToolResult(line=line, text=text, ok=False, state="stopped"), ""
        return _ended(line, text.partition("stdout: ")[2].replace(", stderr: ", "\n", 1), code), ""
    if text.startswith(("aborted", "command timed out")):
        return ToolResult(line=line, text=text, ok=False, state="stopped"), ""
    if "Denied { output" in text[:200]:
        return _denied(line, text), ""
    if text.startswith(_REFUSALS + _FAILURES):
        return ToolResult(line=line, text=text, ok=False, state="refused"), ""
    return ToolResult(line=line, text=text, cut=is_cut(text)), ""


def of_item(item: Json, line: int) -> ToolResult:
    """The result in a structured record of a command's end."""
    output = string(deferred(item, "aggregated_output"))
    states: dict[str, State] = {"declined": "refused", "in_progress": "running"}
    if state := states.get(string(item.get("status"))):
        return ToolResult(line=line, text=output, state=state)
    return _ended(line, output, integer(item.get("exit_code")))


def is_cut(text: str) -> bool:
    if text.startswith(("Total output lines: ", "Warning: truncated output")):
        return True
    return ("truncated" in text or "[... omitted" in text) and compiled(_TRUNCATED).search(text) is not None


def _ended(line: int, output: str, code: int | None) -> ToolResult:
    if (code == _TIMED_OUT and "timed out" in output[:200]) or code == -1:
        return ToolResult(line=line, text=output, ok=False, state="stopped")
    return ToolResult(line=line, text=output, exit_code=code, cut=is_cut(output))


def _with_header(line: int, text: str) -> tuple[ToolResult, str]:
    # The header can repeat the command, which may hold anything, so it is read from its timing line on.
    start = 0 if text.startswith("Exit code") else max(text.find("Wall time"), 0)
    header, _, output = text[start:].partition("\nOutput:")
    output = output.removeprefix("\n")
    if process := between(header, "running with session ID ", "\n"):
        return ToolResult(line=line, text=output, state="running", cut=is_cut(output)), process.strip()
    if "aborted by user" in header:
        return ToolResult(line=line, text=output, ok=False, state="stopped"), ""
    code = leading_number(between(header, "exited with code ", "\n") or between(header, "Exit code: ", "\n"))
    result = _ended(line, output, code)
    return (result.replace(cut=True) if "Total output lines" in header else result), ""


def _denied(line: int, text: str) -> ToolResult:
    """A command that failed in the sandbox, given as a dump of the client's own error value."""
    output = between(
        text.replace('\\"', '"'), 'aggregated_output: StreamOutput { text: "', '", truncated_after'
    )
    output = output.replace("\\\\", "\\").replace("\\n", "\n")
    return _ended(line, output, leading_number(between(text, "exit_code: ", ",")))
