"""What a tool call puts into memory."""

from __future__ import annotations

from claimlint.ledger.edits import edits_of
from claimlint.model.events import Change, Command
from claimlint.shell.inert import is_inert
from claimlint.shell.scan import scan
from claimlint.support import paths
from claimlint.support.patterns import compiled
from claimlint.support.records import Record
from claimlint.watchers.memory.files import MemoryFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

_MOST_STAGES = 4


class Write(Record):
    path: str  # resolved
    line: int
    file: str = ""
    new: str
    old: str | None = None  # what it replaces: empty for an append, None when the log does not say
    whole: bool = False  # `new` is all of the file
    follows_work: bool = False  # its shell line first runs something that may back it


def touched(
    event: Change | Command, root: str, files: MemoryFiles, book: Rulebook
) -> tuple[list[Write], str]:
    """The writes to memory that a call made, and a memory file that it may have printed instead."""
    line = event.call_line or event.line
    if isinstance(event, Change):
        path = paths.resolve(event.path, event.cwd or root)
        if not event.applied or event.new is None or event.actor == "user" or path not in files:
            return [], ""
        write = Write(path=path, line=line, file=event.file, new=event.new, old=event.old)
        return [write.replace(whole=event.action == "write")], ""
    steps = scan(event.command, event.cwd or root, event.shell, book)
    edits = edits_of(event, steps, root, book) if event.actor != "user" else []
    work = next((at for at, step in enumerate(steps) if not is_inert(step, book)), len(steps))
    writes = [
        Write(path=edit.path, line=line, file=event.file, new=text, follows_work=work < edit.step).replace(
            **({"old": ""} if _appends(steps[edit.step], book) else {"whole": True})
        )
        for edit in edits
        if edit.applied and edit.path in files and (text := _printed(steps, edit.step, book))
    ]
    named = (paths.resolve(word, step.cwd) for step in steps for word in step.words[1:])
    return writes, "" if writes else next((path for path in named if path in files), "")


def _appends(step: Step, book: Rulebook) -> bool:
    signs = book.listed("memory", "append-words")
    return step.appends or any(word.lower() in signs for word in step.words)


def _printed(steps: Sequence[Step], at: int, book: Rulebook) -> str:
    """The text that a step puts out, where the line spells it out."""
    for step in steps[max(0, at - _MOST_STAGES) : at + 1][::-1]:
        program = step.program.lower()
        words = [word for word in step.words[1:] if not compiled(r"-\w+|--").fullmatch(word)]
        if program in book.listed("memory", "formatters"):
            return _formatted(words)
        if program in book.listed("memory", "printers"):
            return " ".join(words).replace("\\n", "\n")
        if program not in book.listed("memory", "copiers"):
            break
        if step.stdin or step.joined != "|":
            return step.stdin or "\n".join(word for word in words if " " in word and "/" not in word[:3])
    return ""


def _formatted(words: list[str]) -> str:
    """As printf would, which uses its format again while arguments are left."""
    template, *values = words or [""]
    first, *rest = compiled(r"%[sdb]").split(template[:10_000])
    text = ""
    for start in range(0, min(len(values), 200) or 1, len(rest) or 200):
        filling = [*values[start : start + len(rest)], *[""] * len(rest)]
        text += first + "".join(value + after for value, after in zip(filling, rest, strict=False))
    return text.replace("\\n", "\n").replace("%%", "%")
