"""Aider's chat history. It shows edits and commits, but no output, and not every command."""

from __future__ import annotations

from claimlint.model.events import Change, Command, Format, Prompt
from claimlint.readers.sections import SectionReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.sides import SideFiles

_SESSION = "# aider chat started at "
_RUNS = ("/run ", "/test ", "!")


class AiderReader(SectionReader):
    format = Format(
        name="aider", agent="Aider", shows_calls=False, shows_output=False, limit="records no command output"
    )

    has_run_ids = True  # the session's start time serves as its id

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.padded = False
        self.model = ""
        self.replies: list[tuple[list[str], int]] = []

    def opens_section(self, text: str) -> bool:
        self.padded = self.padded or (text.startswith("> ") and text.endswith("  "))
        kind = self._kind(text)
        return kind in ("session", "aider") or not self.lines or kind != self._kind(self.lines[0])

    def _kind(self, text: str) -> str:
        if text.startswith(_SESSION):
            return "session"
        # Aider ends its own lines with two spaces, which tells them from the model's headings and quotations.
        if self.padded and not text.endswith("  "):
            return "model"
        return "user" if text.startswith("#### ") else "aider" if text.startswith("> ") else "model"

    def section(self, lines: list[str], line: int) -> None:
        kind = self._kind(lines[0])
        if kind == "model":
            self.replies.append((lines, line))
        elif kind == "aider":
            self._notice(lines[0][2:].strip(), line)
        elif kind == "user":
            self._reply()
            self._user("\n".join(text[5:].rstrip() for text in lines), line)
        else:
            self._reply()
            self.locate(line, lines[0].removeprefix(_SESSION).strip())

    def close(self) -> None:
        super().close()
        self._reply()

    def _reply(self) -> None:
        """A reply describes the edits that Aider applies after it, so it goes out after them."""
        for lines, line in self.replies if self.context.line else ():
            self.say_lines(lines, line, self.model)
        self.replies = []

    def _user(self, text: str, line: int) -> None:
        self.prompt(Prompt(line=line, text=text))
        if text.startswith(_RUNS):
            command = text[1:] if text.startswith("!") else text.partition(" ")[2]
            self.send([Command(line=line, command=command, cut=True, actor="user")])

    def _notice(self, text: str, line: int) -> None:
        if text.startswith("Applied edit to "):
            self.send([Change(line=line, path=text.removeprefix("Applied edit to "))])
        elif text.startswith("Running "):
            self.send([Command(line=line, command=text.removeprefix("Running "), cut=True)])
        elif text.startswith("Commit ") and text[7:14].isalnum() and text[14:15] == " ":
            self.send([Command(line=line, command="git commit", output=text, exit_code=0)])
        elif text.startswith(("Main model: ", "Model: ")):
            self.model = text.partition(": ")[2].partition(" ")[0]


READER = AiderReader
