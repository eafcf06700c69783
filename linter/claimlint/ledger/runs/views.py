"""Which part of a shell line's output belongs to a step, and how much of it got through."""

from __future__ import annotations

from claimlint.ledger.runs.summaries import find_hits
from claimlint.support import paths
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.summaries import Hit
    from claimlint.model.events import Command
    from claimlint.shell.steps import Step

_DEFAULT_LINES = 10
_TRIMMED_LINES = 3  # clients trim blank lines from the ends of the output


class Piece(Record):
    """The output between two lines that can be tied to a step."""

    text: str
    steps: range  # the steps that may have written it


class View(Record):
    """What the log shows of one step's output."""

    text: str = ""
    alone: bool = True  # no other step wrote any of it
    filtered: bool = False  # lines were dropped by their content, or all of them
    hides_failure: bool = False  # and those of a failure may be among them
    lacks_start: bool = False
    lacks_end: bool = False
    tailed: bool = False  # only its last lines were asked for
    log_file: str = ""

    @property
    def trimmed(self) -> bool:
        """Whether lines were dropped by their place."""
        return self.lacks_start or self.lacks_end


def split_output(
    output: str, steps: Sequence[Step], tasks: Mapping[int, str], catalog: Catalog
) -> tuple[list[Piece], dict[int, str]]:
    """Each step's piece, and the lines that prove that a step started.

    Those are an echo's line, which is in no piece, and the heading of one of the `tasks`.
    """
    headings = find_hits(output, catalog.general["headings"], catalog) if tasks else []
    pieces: list[Piece] = []
    marks: dict[int, str] = {}
    start, last_heading = 0, -1
    for place, step in enumerate(steps):
        first = len(pieces)
        if is_echo(step, catalog) and (span := _find_echo(output, start, step)):
            pieces += [Piece(text=output[start : span[0]], steps=range(first, place))] * (place + 1 - first)
            marks[place], start = output[span[0] : span[1]], span[1] + 1
        elif place in tasks and (
            heading := _find_heading(headings, max(start, last_heading + 1), tasks[place])
        ):
            pieces += [Piece(text=output[start : heading.at], steps=range(first, place))] * (place - first)
            marks[place], start, last_heading = heading.text, heading.at, heading.at
    rest = range(len(pieces), len(steps))
    return pieces + [Piece(text=output[start:], steps=rest)] * len(rest), marks


def _find_heading(headings: Sequence[Hit], start: int, task: str) -> Hit | None:
    names = (task, f"pre{task}")
    return next((hit for hit in headings if hit.at >= start and hit.groups["task"].lower() in names), None)


def is_echo(step: Step, catalog: Catalog) -> bool:
    """Whether the step prints a line of its own into the log."""
    return (
        step.program in catalog.general["echoes"]
        and not (step.piped_to or step.silenced)
        and bool(echo_text(step))
    )


def echo_text(step: Step) -> str:
    """The words of an echo, without its flags and the blank lines around them."""
    words = [word for word in step.words[1:] if word not in ("-e", "-n")]
    return " ".join(words).replace("\\n", "\n").strip()


def _find_echo(output: str, start: int, step: Step) -> tuple[int, int] | None:
    text = echo_text(step)
    fixed, variable, _ = text.partition("$")
    if not fixed:
        return _last_number(output, start) if text == "$?" else None
    at = output.find(fixed, start)
    while at >= 0:
        end = output.find("\n", at + len(fixed))
        end = len(output) if end < 0 else end
        if (at == 0 or output[at - 1] == "\n") and (variable or end == at + len(fixed)):
            return at, end
        at = output.find(fixed, end)
    return None


def _last_number(output: str, start: int) -> tuple[int, int] | None:
    end = len(output.rstrip())
    at = output.rfind("\n", 0, end) + 1
    return (at, end) if at >= start and output[at:end].isdecimal() else None


def view_of(command: Command, step: Step, text: str, alone: bool, catalog: Catalog) -> View:
    """How the step's pipeline and the client changed its output on the way to `text`."""
    view = View(text=text, alone=alone, lacks_start=command.cut, lacks_end=command.cut)
    files = list(step.writes)
    view.filtered = view.hides_failure = step.silenced
    for program, *words in filter(None, step.piped_to):
        program = program.rpartition("/")[2].lower()
        if program in catalog.general["copiers"]:
            files += [word for word in words if not word.startswith(("-", "/dev/"))]
        elif program in catalog.general["trimmers"]:
            keeps_start = program == "head" or any(word.lower() == "-first" for word in words)
            view.tailed = not keeps_start
            if text.count("\n") + 1 + _TRIMMED_LINES >= _line_limit(words) and text.strip():
                view.lacks_end |= keeps_start
                view.lacks_start |= not keeps_start
        else:
            view.filtered = True
            view.hides_failure |= not _drops_only_chatter(program, words, catalog)
    view.log_file = paths.resolve(files[0], step.cwd) if files else ""
    return view


def _drops_only_chatter(program: str, words: Sequence[str], catalog: Catalog) -> bool:
    """True of `grep -v '^ok'`, and false of `grep -v error`."""
    flags = "".join(word for word in words if word.startswith("-") and not word.startswith("--"))
    inverts = program in catalog.general["searchers"] and "v" in flags and not {"c", "q"} & set(flags)
    return inverts and not any(word in " ".join(words).lower() for word in catalog.general["failure-words"])


def _line_limit(words: Sequence[str]) -> int:
    """How many lines `head` or `tail` lets through; 0 when it counts something else."""
    if any(word.startswith(("-c", "--bytes", "+")) for word in words):
        return 0
    number = compiled(r"[0-9]{1,9}").search(" ".join(words))
    return int(number[0]) if number else _DEFAULT_LINES
