"""What the text of a Claude Code tool result says about how the call went."""

from __future__ import annotations

from claimlint.readers.tools import ToolResult
from claimlint.readers.values import between, deferred, integer, leading_number, string, tagged
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import State
    from claimlint.readers.values import Json

_REFUSALS = (
    "<tool_use_error>",
    "The user doesn't want to",
    "Permission to use ",
    "Permission for this ",
    "Claude requested permissions",
    "This command requires approval",
    "This Bash command contains multiple operations",
    "Hook PreToolUse",
    "PreToolUse:",
    "Tool permission request failed",
    "User rejected",
)
_REFUSAL_PHRASES = ("auto mode cannot determine", "operation blocked by hook", " was blocked. For security")
_STOPS = ("[Request interrupted", "Command timed out", "<error>Command was aborted")
_LAUNCHES = ("Command running in background", "Command was manually backgrounded", "Command did not complete")
_SILENCE = ("(Bash completed with no output)", "(PowerShell completed with no output)", "(No content)")
_TRUNCATED = r"\[\d+ (?:characters|lines) truncated\]"
_TRAILER = r"Shell cwd was reset to |\[(?:exited with code -?\d+|(?:rerun|result-id):? [\w-]+)\]$"
_MOST_TRAILERS = 4
_STDOUT_CAP = 29_000  # the structured copy of a long output stops at about 30,000 characters
_STATES: dict[str, State] = {
    "completed": "finished",
    "failed": "finished",
    "killed": "stopped",
    "stopped": "stopped",
}


def tool_result(line: int, text: str, failed: bool) -> ToolResult:
    if not failed:
        return ToolResult(line=line, text=text)
    refused = text.startswith(_REFUSALS) or (
        not text.startswith("Exit code") and any(phrase in text[:300] for phrase in _REFUSAL_PHRASES)
    )
    state: State = "refused" if refused else "stopped" if text.startswith(_STOPS) else "finished"
    return ToolResult(line=line, text=tagged(text, "tool_use_error") or text, ok=False, state=state)


def shell_result(line: int, text: str, failed: bool, details: Json) -> ToolResult:
    """`details` is the record's structured copy of the result, which subagents' logs lack."""
    if failed:
        return _failure(tool_result(line, text, failed))
    if details.get("backgroundTaskId") or text.startswith(_LAUNCHES):
        return ToolResult(line=line, text=string(deferred(details, "stdout")), state="running")
    cut = False
    if text.startswith("<persisted-output>"):
        text, cut = _persisted(text, details)
    elif details.get("tokenSaverOutput"):
        text = string(deferred(details, "stdout")) or text
    elif text in _SILENCE:
        text = ""
    if details.get("interrupted") is True:
        return ToolResult(line=line, text=text, state="stopped")
    # The client reports grep's "no match" and diff's "files differ" as successes.
    exit_code = 1 if details.get("returnCodeInterpretation") else 0
    return ToolResult(line=line, text=without_trailers(text), exit_code=exit_code, cut=cut or _is_cut(text))


def task_id(text: str, details: Json) -> str:
    """The id of a command that was left running."""
    named = string(details.get("backgroundTaskId") or details.get("taskId"))
    return named or between(text[:400], "ID: ", "\n").partition(" ")[0].rstrip(".)")


def saved_at(text: str) -> str:
    """The file to which the client says that it writes a command's output."""
    path = between(text[:700], "written to: ", "\n") or between(text[:700], "saved to: ", "\n")
    return path.partition(". ")[0].rstrip(". ")


def task_result(line: int, text: str) -> ToolResult:
    """The state of a background command, from a poll of it or a notification about it."""
    status = tagged(text, "status")
    code = leading_number(tagged(text, "exit_code") or tagged(text, "summary").rpartition("exit code")[2])
    if code is None and status in ("completed", "failed"):
        code = int(status == "failed")
    state = _STATES.get(status, "running")
    parts = (tagged(text, tag).strip("\n") for tag in ("output", "stdout", "stderr", "event"))
    output = without_trailers("\n".join(filter(None, parts)))
    cut = _is_cut(output) or output.startswith("[Truncated")
    return ToolResult(
        line=line, text=output, exit_code=code if state == "finished" else None, state=state, cut=cut
    )


def _failure(result: ToolResult) -> ToolResult:
    if result.state != "finished":
        return result
    text, code = result.text, 1
    if text.startswith("Exit code "):
        header, _, text = text.partition("\n")
        code = leading_number(header[10:]) or 1
    if text.startswith(_STOPS) or text.rstrip().rpartition("\n")[2].startswith(_STOPS):
        return result.replace(text=text, state="stopped")
    cut = _is_cut(text) or text.startswith("<persisted-output>")
    return result.replace(text=without_trailers(text), exit_code=code, cut=cut)


def _persisted(text: str, details: Json) -> tuple[str, bool]:
    stdout = string(deferred(details, "stdout"))
    preview = between(text, "):\n", "</persisted-output>")
    if len(stdout) <= len(preview):
        return preview, True
    size = integer(details.get("persistedOutputSize"))
    if size is None:
        return stdout, _STDOUT_CAP < len(stdout) <= 30_100
    return stdout, len(stdout.encode()) + 2 < size


def _is_cut(text: str) -> bool:
    return len(text) > 40 and " truncated]" in text and compiled(_TRUNCATED).search(text) is not None


def without_trailers(text: str) -> str:
    """A command's output without the lines that the client adds below it."""
    if text.endswith(("</system-reminder>", "</system-reminder>\n")):
        text = text.rpartition("<system-reminder>")[0].rstrip("\n")
    for _ in range(_MOST_TRAILERS):
        last = text.rfind("\n", 0, -1) + 1
        if not (text.startswith(("[", "Shell "), last) and compiled(_TRAILER).match(text, last)):
            break
        text = text[:last].rstrip("\n")
    return text
