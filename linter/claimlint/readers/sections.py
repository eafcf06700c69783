"""For logs that are text: the lines are gathered into sections, and each section is read as a whole."""

from __future__ import annotations

from claimlint.model.events import Context
from claimlint.readers.relay import RelayReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from claimlint.readers.sides import SideFiles


class SectionReader(RelayReader):
    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.lines: list[str] = []
        self.first_line = 0
        self.has_begun = False

    def opens_section(self, text: str) -> bool:
        """Whether this line ends the section in `self.lines`, and starts the next."""
        raise NotImplementedError

    def section(self, lines: list[str], line: int) -> None:
        raise NotImplementedError

    def read(self, item: Any, line: int) -> None:
        if self.opens_section(item):
            self._flush()
        if self.lines or item.strip():
            self.first_line = self.first_line or line
            self.lines.append(item)

    def add_to_checksum(self, item: Any) -> None:
        """Whole sections are added instead, or a message's checksum would depend on the line after it."""

    def close(self) -> None:
        self._flush()

    def say_lines(self, lines: list[str], line: int, model: str = "") -> None:
        """Report prose, at its first line that is not blank."""
        text = "\n".join(lines).rstrip()
        words = text.lstrip()
        self.say(line + text.count("\n", 0, len(text) - len(words)), words, time=self.time, model=model)

    def _flush(self) -> None:
        lines, line = self.lines, self.first_line
        self.lines, self.first_line = [], 0
        if lines:
            if self.checksum is not None:
                super().add_to_checksum("".join(lines))
            self.section(lines, line)
            self.has_begun = self.has_begun or any(type(event) is not Context for event in self.out)
            if self.checksum and not self.has_begun:  # a banner is no part of the log
                self.checksum = 0
