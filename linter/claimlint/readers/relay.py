"""For formats that carry some other agent's tool calls. Each result is read in the dialect that it shows."""

from __future__ import annotations

from claimlint.readers.agents import copilot, gemini
from claimlint.readers.agents.claude import results as claude
from claimlint.readers.agents.codex import results as codex
from claimlint.readers.agents.codex import script
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import (
    arguments_of,
    between,
    embedded,
    first,
    integer,
    leading_number,
    string,
    tagged,
)

_CLOSING_TOOLS = ("finish", "task_complete", "mark_task_complete", "attempt_completion", "final_answer")
_CLOSING_KEYS = ("final_thought", "summary", "message", "result", "answer")
# mini-swe-agent hands its work in with a command that echoes one of these.
_SUBMISSIONS = ("COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT", "MINI_SWE_AGENT_FINAL_OUTPUT")
_TASK_KEYS = ("session_id", "shellId", "task_id", "bash_id")
_CODE_KEYS = ("returncode", "exit_code", "exitCode", "return_code", "exit_status")
_OUTPUT_KEYS = ("output", "output_head", "output_tail", "stdout", "stderr")
_CODE_TRAILERS = ("exit code", "exited with code", "exit status")


class RelayReader(Reader):
    def ask(self, name: str, given: object, call_id: str, line: int) -> None:
        """A call, unless it only hands the work in. The words before such a call close the turn."""
        args = arguments_of(given)
        if name in _CLOSING_TOOLS or (name == "submit" and ("answer" in args or not args)):
            self.say(line, first(args, _CLOSING_KEYS) or "")
        elif not any(word in string(args.get("command")) for word in _SUBMISSIONS):
            self.call(ToolCall(name=name, args=args, line=line, id=call_id, cwd=self.context.cwd))

    def answer(self, call_id: str, text: str, line: int, failed: bool | None = None) -> None:
        """A result. `failed` is the format's own flag, if it has one."""
        call = self.take(call_id)
        if not call:
            return
        if script.is_script(call):
            for step, result in script.steps(call, text, line):
                self.settle(step, result)
        elif kind_of(call) == "shell":
            self.settle(call, *shell_result(call.name, text, line, failed))
        elif not self._polled(call, text, line):
            self.settle(call, _tool_result(call, text, line, failed))

    def _polled(self, call: ToolCall, text: str, line: int) -> bool:
        task = next((str(call.args[key]) for key in _TASK_KEYS if key in call.args), "")
        if task not in self.tasks:
            return False
        result = (
            claude.task_result(line, text) if "<status>" in text else shell_result("", text, line, None)[0]
        )
        return self.update(task, result)


def shell_result(tool: str, text: str, line: int, failed: bool | None) -> tuple[ToolResult, str]:
    """A command's result, and the id under which it goes on if it is still running."""
    last = text.rstrip()[-400:].rpartition("\n")[2]
    if result := _structured(text, line):
        return result, ""
    if text.startswith(codex.OPENINGS) and ("Wall time" in text or text.startswith(('{"', "failed in"))):
        return codex.decode(line, text)
    if last.startswith(copilot.TRAILERS):
        return copilot.shell_result(line, text)
    if tool == "run_shell_command":
        return gemini.shell_result(line, text), ""
    refused = claude.tool_result(line, text, failed=True).state != "finished"
    if failed or refused or (text.startswith("Exit code ") and leading_number(text[10:])):
        return claude.shell_result(line, text, failed=True, details={}), ""
    result = claude.shell_result(line, text, failed=False, details={})
    if result.state == "running":
        return result, claude.task_id(text, {})
    # Only Claude Code's shell is known to raise the flag whenever a command fails.
    if failed is None or tool != "Bash":
        result.exit_code = _stated_code(last)
    return result, ""


def _structured(text: str, line: int) -> ToolResult | None:
    if "<returncode>" in text[:300] and text.startswith(("<returncode>", "<exception>")):
        code, cut = leading_number(tagged(text, "returncode")), "<output_head>" in text[:2000]
        whole = text.partition("<output>")[2].rpartition("</output>")[0]
        output = f"{tagged(text, 'output_head')}{tagged(text, 'output_tail')}" if cut else whole
    else:
        reply = embedded(text)
        codes = [integer(reply[key]) for key in _CODE_KEYS if key in reply]
        if not codes:
            return None
        code, cut = codes[0], "output_head" in reply
        output = "\n".join(filter(None, (string(reply.get(key)) for key in _OUTPUT_KEYS)))
    if code == -1:
        return ToolResult(line=line, text=output, state="stopped")
    return ToolResult(line=line, text=output.strip("\n"), exit_code=code, cut=cut)


def _stated_code(last: str) -> int | None:
    """The code in a last line such as `[Process exited with code 1]` or `Exit code: 0`."""
    last = last.lower()
    for words in _CODE_TRAILERS:
        if last.startswith(f"{words}:") or (last.startswith("[") and words in last):
            return leading_number(between(last, words, "]").lstrip(": "))
    return None


def _tool_result(call: ToolCall, text: str, line: int, failed: bool | None) -> ToolResult:
    if kind_of(call) == "patch":
        return codex.decode(line, text)[0]
    result = claude.tool_result(line, text, failed=True)
    edit_failed = kind_of(call) in ("edit", "write", "editor") and text[:6].lower() in ("error:", "failed")
    return result if failed or edit_failed or result.state != "finished" else ToolResult(line=line, text=text)
