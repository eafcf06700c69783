"""Which part of a shell line's output belongs to a step, and how much of it got through."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.support import paths
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Mapping, Sequence

    from claimlint.ledger.hits import Hit, OutputRules
    from claimlint.ledger.shell_line import ShellLine
    from claimlint.shell.steps import Step

_MOST_WRITERS = 50  # with more in one piece, they are not told apart, which keeps the time linear
_DEFAULT_LINES = 10
_TRIMMED_LINES = 3  # clients trim blank lines from the ends of the output


class Piece(Record):
    """The output between two lines that can be tied to a step."""

    text: str
    steps: range  # the steps that it belongs to
    writers: Sequence[int]  # those of them that may have printed any of it


class View(Record):
    """What the log shows of one step's output."""

    text: str = ""
    alone: bool = True  # no other step wrote any of it
    owns_end: bool = False  # its last lines are the step's, as no other program and no file shares it
    holds_files: bool = False  # another step printed a file into it, which may quote any result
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


# A text of unknown origin proves nothing by what it lacks.
FRAGMENT = View(alone=False, filtered=True, hides_failure=True)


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
            pieces += [_piece(line, text, first, place)] * (place + 1 - first)
            start = echoes[place].stop + 1
        elif place in tasks and (
            heading := _find_heading(headings, max(start, last_heading + 1), tasks[place])
        ):
            pieces += [_piece(line, output[start : heading.at], first, place)] * (place - first)
            announced.append(place)
            start = last_heading = heading.at
    first, stop = len(pieces), len(line.steps)
    return pieces + [_piece(line, output[start:], first, stop)] * (stop - first), announced


def _piece(line: ShellLine, text: str, first: int, stop: int) -> Piece:
    steps, quiet = line.steps, line.rules.general["quiet"]
    writers = [at for at in range(first, stop) if steps[at].joined != "|" and steps[at].program not in quiet]
    return Piece(text=text, steps=range(first, stop), writers=writers)


def _find_heading(headings: Sequence[Hit], start: int, task: str) -> Hit | None:
    names = (task, f"pre{task}")
    return next((hit for hit in headings if hit.at >= start and hit.groups["task"].lower() in names), None)


def view_of(line: ShellLine, place: int, piece: Piece, programs: Container[int]) -> View:
    """What the piece shows of a step's output. `programs` has the places of the steps that run any."""
    step, general = line.steps[place], line.rules.general
    view = View(text=piece.text, lacks_start=line.command.cut, lacks_end=line.command.cut)
    view.alone = view.owns_end = len(piece.writers) <= 1
    if 1 < len(piece.writers) <= _MOST_WRITERS:
        others = [at for at in piece.writers if at != place]
        view.holds_files = any(_prints_file(line.steps[at], general) for at in others)
        view.owns_end = not view.holds_files and all(at < place and at not in programs for at in others)
    view.filtered = view.hides_failure = step.silenced
    files = [*step.writes, *_pass_through(view, step.piped_to, line.rules)]
    view.log_file = paths.resolve(files[0], step.cwd) if files else ""
    if step.silenced and view.holds_files:
        view.text = ""
    return view


def view_of_file(line: ShellLine, place: int, piece: Piece, name: str) -> View:
    """What the piece shows of the file with this name, which the step prints: `tail -5 out.log`."""
    step, cut = line.steps[place], line.command.cut
    view = View(
        text=piece.text, alone=False, owns_end=len(piece.writers) <= 1, lacks_start=cut, lacks_end=cut
    )
    _pass_through(
        view, [[word for word in step.words if not word.endswith(name)], *step.piped_to], line.rules
    )
    return view


def _prints_file(step: Step, general: Mapping[str, Sequence[str]]) -> bool:
    return step.program.lower() in general["printers"] and not (step.silenced or "-i" in step.words)


def _pass_through(view: View, stages: Sequence[Sequence[str]], rules: OutputRules) -> list[str]:
    """Note what the stages of a pipeline drop. Returns the files that they copy into."""
    text, files = view.text, []
    for program, *words in filter(None, stages):
        program = program.rpartition("/")[2].lower()
        if program in rules.general["copiers"]:
            files += [word for word in words if not word.startswith(("-", "/dev/"))]
        elif program in rules.general["trimmers"]:
            keeps_start = program == "head" or any(word.lower() == "-first" for word in words)
            view.tailed = not keeps_start
            if text.count("\n") + 1 + _TRIMMED_LINES >= _line_limit(words) and text.strip():
                view.lacks_end |= keeps_start
                view.lacks_start |= not keeps_start
        else:
            view.filtered = True
            view.owns_end &= program in rules.general["printers"]
            view.hides_failure |= not _drops_only_chatter(program, words, rules)
    return files


def _drops_only_chatter(program: str, words: Sequence[str], rules: OutputRules) -> bool:
    """True of `grep -v '^ok'`, and false of `grep -v error`."""
    flags = "".join(word for word in words if word.startswith("-") and not word.startswith("--"))
    inverts = program in rules.general["searchers"] and "v" in flags and not {"c", "q"} & set(flags)
    return inverts and not any(word in " ".join(words).lower() for word in rules.general["failure-words"])


def _line_limit(words: Sequence[str]) -> int:
    """How many lines `head` or `tail` lets through; 0 when it counts something else."""
    if any(word.startswith(("-c", "--bytes", "+")) for word in words):
        return 0
    number = compiled(r"[0-9]{1,9}").search(" ".join(words))
    return int(number[0]) if number else _DEFAULT_LINES
