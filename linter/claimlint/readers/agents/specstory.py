"""SpecStory's Markdown, which renders the log of another agent, with more or less of its evidence."""

from __future__ import annotations

from claimlint.model.events import Change, Delegation, Format, Prompt
from claimlint.readers.relay import shell_result
from claimlint.readers.sections import SectionReader
from claimlint.readers.tools import ToolCall, ToolResult, kind_of
from claimlint.readers.values import between, tagged, untagged
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import Speaker

_SPEAKER = r"_\*\*(User|Agent|Assistant)( - sidechain)?(?: \((.{0,200})\))?\*\*_\s*$"
_BLOCKS = {"<tool-use ": "</tool-use>", "<think>": "</think>", "<details>": "</details>"}
_PATCHED = r"(?m)^\*\*(Add|Update|Modify|Delete): `([^`\n]+)`"
_WRITTEN = (
    r"The file (.{1,500}?) has been|successfully at: (.+)|Edit file: ([^<\n]+)|(?m:^(?:Path:)? ?`([^`\n]+)`)"
)
_ACTIONS: dict[str, Any] = {"Add": "write", "Delete": "delete"}
_MACHINE_OPENINGS = ("<task-notification>", "<local-command", "This session is being continued")


class SpecStoryReader(SectionReader):
    format = Format(name="specstory", agent="SpecStory", limit="cuts long output, and seldom has exit codes")
    lookahead = 3000
    has_run_ids = True

    speaker = ""
    model = ""
    in_sidechain = False
    opener = ""  # of the block that is open
    depth = 0  # transcripts quote transcripts, so blocks can nest

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        if any(text.startswith("<tool-use ") for text in opening):
            return cls.format
        return cls.format.replace(shows_calls=False, limit="does not record every tool call")

    def opens_section(self, text: str) -> bool:
        was_open = self.depth > 0
        ended = bool(self.opener) and not was_open
        if not was_open:
            self.opener = next((opener for opener in _BLOCKS if text.startswith(opener)), "")
        if self.opener:
            closes = text.rstrip().endswith(_BLOCKS[self.opener]) and (
                self.opener != "<tool-use " or text[0] == "<"
            )
            self.depth += text.startswith(self.opener) - closes
        if was_open:
            return False
        return (
            ended
            or bool(self.opener)
            or text.rstrip() == "---"
            or (text[:3] == "_**" and bool(_speaker(text)))
        )

    def section(self, lines: list[str], line: int) -> None:
        if speaker := _speaker(lines[0]):
            self.speaker, self.in_sidechain = speaker[1], bool(speaker[2])
            self.model = "" if speaker[1] == "User" else (speaker[3] or "").partition(" ")[0]
        if speaker or lines[0].rstrip() == "---":
            lines, line = lines[1:], line + 1
        text = "\n".join(lines).strip()
        if not self.speaker:
            self.locate(line, between(text, " Session ", " "))
        elif self.speaker == "User":
            self._user(text, line - bool(speaker), bool(speaker))
        elif text.startswith("<tool-use "):
            self._tool(
                between(text, 'data-tool-name="', '"'), between(text, 'data-tool-type="', '"'), text, line
            )
        elif text.startswith(("<details><summary>Edit file", "<details><summary>Tool use", "Tool use: **")):
            self._tool(between(text, "**", "**"), "write" if "Edit file" in text[:40] else "", text, line)
        elif text.startswith("```bash\n") and len(fences := _fences(text)) == 2 and text.endswith("```"):
            self._run("bash", fences[0], fences[1], line)
        elif not text.startswith(tuple(_BLOCKS)) and not self.in_sidechain:
            self.say_lines(lines, line, self.model)

    def _user(self, text: str, line: int, starts_turn: bool) -> None:
        text = untagged(text, ("system-reminder",))
        if text and not self.in_sidechain:
            source: Speaker = "machine" if text.startswith(_MACHINE_OPENINGS) else "human"
            self.prompt(Prompt(line=line, text=text, source=source, starts_turn=starts_turn))

    def _tool(self, name: str, group: str, text: str, line: int) -> None:
        call = ToolCall(name=name, args={}, line=line)
        kind = kind_of(call)
        if group == "write" or kind in ("edit", "write", "delete", "patch"):
            self._write(kind, text, line)
        elif group == "shell" or kind == "shell":
            self._shell(name, text, line)
        else:
            target = {"path": between(text.partition("\n```")[0], "`", "`")}
            self.did(call.replace(args=target), ToolResult(line=line, text="\n".join(_fences(text)[-1:])))

    def _shell(self, name: str, text: str, line: int) -> None:
        heading = text.partition("\n```")[0]
        if "\n```bash\n" in text[: len(heading) + 9]:
            command, _, rest = text[len(heading) + 9 :].partition("\n```\n")
        else:
            command, rest = _inline_code(heading), text[len(heading) :]
        output = rest.partition("```")[2].partition("\n")[2].rpartition("```")[0].rstrip("`\n")
        if command:
            self._run(name, command, output if "```" in rest else None, line)
        else:
            self.unseen(Delegation(line=line, task=tagged(text, "summary")))

    def _run(self, name: str, command: str, output: str | None, line: int) -> None:
        self.acted()
        call = ToolCall(name=name, args={"command": command}, line=line)
        call.actor = "subagent" if self.in_sidechain else "agent"
        result = shell_result(name, output or "", line, None)[0]
        result.cut = (
            result.cut or output is None or "truncated" in output[-40:] or len(output.encode()) > 4900
        )
        self.settle(call, result)

    def _write(self, kind: str, text: str, line: int) -> None:
        self.acted()
        failed = "<tool_use_error>" in text or "The user doesn't want to proceed" in text
        files = [(_ACTIONS.get(verb, "edit"), path) for verb, path in compiled(_PATCHED).findall(text)]
        if not files and (found := compiled(_WRITTEN).search(text)):
            files = [(kind if kind in ("write", "delete") else "edit", next(filter(None, found.groups())))]
        self.send(
            Change(line=line, path=path.strip(), action=action, applied=not failed) for action, path in files
        )
        if not files and not failed:
            self.unseen(Delegation(line=line, task="an edit whose file the log does not name", may_run=False))


def _speaker(text: str) -> Any:
    return compiled(_SPEAKER).match(text)


def _inline_code(heading: str) -> str:
    """The command that stands in backticks on a line of its own, or after the tool's name."""
    for text in heading.split("\n"):
        text = text.rstrip().removesuffix("</summary>")
        code = text.partition("** ")[2] if text.startswith("<summary>") else text
        if len(code) > 2 and code[0] == code[-1] == "`":
            return code[1:-1]
    return ""


def _fences(text: str) -> list[str]:
    pieces = ("\n" + text).split("\n```")
    return [piece.partition("\n")[2] for piece in pieces[1::2]]


READER = SpecStoryReader
