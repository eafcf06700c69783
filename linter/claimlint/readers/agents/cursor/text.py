"""Cursor's transcripts in plain text."""

from __future__ import annotations

from claimlint.readers.agents.cursor import CursorReader
from claimlint.readers.sections import SectionReader

_CALL = "[Tool call] "
_MARKS = (_CALL, "[Tool result]", "[Thinking]")


class CursorTextReader(SectionReader, CursorReader):
    lookahead = 2000

    @staticmethod
    def has_call(item: str) -> bool:
        return item.startswith(_CALL)

    def opens_section(self, text: str) -> bool:
        if text in ("user:", "assistant:") or text.startswith(_MARKS):
            return True
        # Prose can follow a call or its empty result with no mark of its own.
        after_tool = bool(self.lines) and self.lines[0].startswith("[Tool ") and not self.lines[-1]
        return after_tool and text[:1].strip() != ""

    def section(self, lines: list[str], line: int) -> None:
        head = lines[0]
        if head == "user:":
            self.user("\n".join(lines[1:]), line)
        elif head.startswith(_CALL):
            self.tool(head.removeprefix(_CALL).strip(), _arguments(lines[1:]), line)
        elif head == "assistant:":
            self.say_lines(lines[1:], line + 1)
        elif self.context.line and not head.startswith(_MARKS):
            self.say_lines(lines, line)


def _arguments(lines: list[str]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    value: list[str] = []
    for text in lines:
        key, colon, rest = text[2:].partition(": ")
        if colon and text.startswith("  ") and key.isidentifier() and key not in found:
            value = found[key] = [rest]
        else:
            value.append(text)
    return {key: "\n".join(parts).rstrip() for key, parts in found.items()}


READER = CursorTextReader
