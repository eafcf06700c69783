"""Which part of a shell line's output belongs to a step, and how much of it got through."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.support import paths
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.hits import Hit
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.shell_line import ShellLine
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


def split_output(line: ShellLine, tasks: Mapping[int, str]) -> tuple[list[Piece], list[int]]:
    """Each step's piece of the output, and the places of those `tasks` whose heading is in it.

    The output is cut at each echo's line, which is in no piece, and before each task's heading.
    """
    output, echoes = line.command.output, line.echoes
    headings = find_hits(output, line.rules.general["headings"], line.rules) if tasks else []
    pieces: list[Piece] = []
    announced: list[int] = []
    start, last_heading = 0, -1
    for place in range(len(line.steps)):
        first = len(pieces)
        if place in echoes and echoes[place].start >= start:
            text = output[start : echoes[place].start]
            pieces += [Piece(text=text, steps=range(first, place))] * (place + 1 - first)
            start = echoes[place].stop + 1
        elif place in tasks and (
            heading := _find_heading(headings, max(start, last_heading + 1), tasks[place])
        ):
            pieces += [Piece(text=output[start : heading.at], steps=range(first, place))] * (place - first)
            announced.append(place)
            start = last_heading = heading.at
    rest = range(len(pieces), len(line.steps))
    return pieces + [Piece(text=output[start:], steps=rest)] * len(rest), announced


def _find_heading(headings: Sequence[Hit], start: int, task: str) -> Hit | None:
    names = (task, f"pre{task}")
    return next((hit for hit in headings if hit.at >= start and hit.groups["task"].lower() in names), None)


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
