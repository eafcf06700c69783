"""Claude Code's `/export`, and copies of its terminal. Lines are wrapped, and long output is folded."""

from __future__ import annotations

from claimlint.model.events import Delegation, Format, Prompt
from claimlint.readers.agents.claude import results
from claimlint.readers.sections import SectionReader
from claimlint.readers.tools import ToolCall, ToolResult
from claimlint.readers.values import between
from claimlint.support.patterns import compiled

_BULLETS = ("● ", "⏺ ")
_PROMPTS = ("> ", "❯ ")
_RESULT = "⎿"
_CALL = r"(?s)([A-Z]\w{1,30}|Web Search|[\w:. -]{1,80} \(MCP\))\((.*)"
_FOLD = r"(?m)^(?:…|\.\.\.) ?\+\d+ |\(ctrl\+\w to expand\)"
_LIST_ITEM = r"\s*+(?:[^\w\s(\"'`]|\d+[.)] )"
_TOOLS = {"Update": "Edit", "Create": "Write", "Call": "Task", "Explore": "Task", "Plan": "Task"}
_REFUSALS = ("No (tell Claude", "User rejected", "Tool use rejected", "Error: Permission")
_RUNNING = ("Running in the background", "Running…", "Waiting…")
_WRAPPED_FROM = 70  # a shorter line was not broken by the terminal


class ScreenReader(SectionReader):
    format = Format(name="claude-export", agent="Claude Code", limit="folds long output")

    def opens_section(self, text: str) -> bool:
        return text[:1].strip() != ""

    def section(self, lines: list[str], line: int) -> None:
        head = lines[0]
        if head.startswith("│") and "cwd: " in head:
            self.locate(line, cwd=between(head, "cwd: ", "│").strip())
        elif head.startswith(_PROMPTS):
            self.prompt(Prompt(line=line, text=_unwrap(_parts(lines)[0])))
            # A custom command can run checks and hand the agent their output, none of which is shown.
            if head[2:3] == "/" and " is running" in head:
                self.send([Delegation(line=line, task=head[2:].strip(), may_edit=False)])
        elif head.startswith(_BULLETS):
            self._bullet(*_parts(lines), line)
        elif head.startswith("! "):
            words, output = _parts(lines)
            call = ToolCall(name="Bash", args={"command": _unwrap(words)}, line=line, actor="user")
            self.settle(call, _shell_result(output or "", line).replace(exit_code=None))
        elif "conversation compacted" in head.lower():
            self.unseen(Delegation(line=line, task=head.strip()))
        # Newer versions sum calls up in an indented line of their own: "Ran 2 shell commands".
        for offset, text in enumerate(lines[1:], 1):
            if compiled(r"  [A-Z][^⎿]{0,200}(?:\d (?:shell|bash) commands?|to expand\))").match(text):
                self.unseen(Delegation(line=line + offset, task=text.strip()))

    def _bullet(self, words: list[str], output: str | None, line: int) -> None:
        text = _unwrap(words)
        call = compiled(_CALL).match(text)
        if call and (output is not None or text.rstrip("…").endswith(")")):
            self._call(_TOOLS.get(call[1], call[1]), call[2].rstrip("…").removesuffix(")"), output, line)
        elif compiled(_FOLD).search(words[0]):
            self.unseen(Delegation(line=line, task=text.strip()))
        elif output is not None and len(text.split()) <= 3 and not text.endswith((".", "!")):
            self.did(ToolCall(name=text, args={}, line=line), ToolResult(line=line, text=output))
        else:
            self.say(line, text)

    def _call(self, name: str, argument: str, output: str | None, line: int) -> None:
        is_shell = name in ("Bash", "PowerShell")
        target = argument.removeprefix("file_path: ").partition(", ")[0].strip('"')
        args = {"command": argument} if is_shell else {"file_path": target, "description": argument}
        if output is None:
            result = ToolResult(line=line, state="lost")
        elif output.startswith(_REFUSALS) or _REFUSALS[0] in output[-200:]:
            result = ToolResult(line=line, text=output, ok=False, state="refused")
        elif is_shell:
            result = _shell_result(output, line)
        else:
            result = ToolResult(line=line, text=output, ok=not output.startswith(("Error", "Interrupted")))
        if output and compiled(r"(?:^|\n)Done \(\d+ tool use").search(output):
            name = "Task"
        self.did(ToolCall(name=name, args=args, line=line, cwd=self.context.cwd), result)
        if is_shell and argument.endswith("…"):
            self.unseen(Delegation(line=line, task=argument.strip()))


def _parts(lines: list[str]) -> tuple[list[str], str | None]:
    """A section's own words, and the result that hangs under them."""
    at = next((index for index, text in enumerate(lines) if text.lstrip().startswith(_RESULT)), len(lines))
    words = [lines[0][2:], *(text.removeprefix("  ") for text in lines[1:at])]
    output = "\n".join(text.strip().removeprefix(_RESULT).strip() for text in lines[at:]).strip()
    return words, output if at < len(lines) else None


def _unwrap(lines: list[str]) -> str:
    pieces, previous = [], ""
    for text in map(str.rstrip, lines):
        wrapped = len(previous) >= _WRAPPED_FROM and text and not compiled(_LIST_ITEM).match(text)
        pieces.append(f" {text.lstrip()}" if wrapped else f"\n{text}")
        previous = text
    return "".join(pieces).strip()


def _shell_result(output: str, line: int) -> ToolResult:
    if output.startswith(_RUNNING):
        return ToolResult(line=line, state="running")
    if output.startswith("Interrupted"):
        return ToolResult(line=line, state="stopped")
    text = "" if output.startswith(("(No content)", "(No output)")) else output.removeprefix("Error: ")
    result = results.shell_result(line, text, output.startswith("Error: "), {})
    return result.replace(cut=result.cut or compiled(_FOLD).search(output) is not None)


READER = ScreenReader
