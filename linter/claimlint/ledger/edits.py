"""File changes, whether an editing tool or a shell command made them."""

from __future__ import annotations

from itertools import pairwise

from claimlint.ledger.content import read_content
from claimlint.ledger.entries import Edit
from claimlint.ledger.files import FileKinds, describe
from claimlint.ledger.shell_line import ShellLine
from claimlint.ledger.stashes import ends_own_stash, round_trips
from claimlint.ledger.statuses import SKIPPED, Statuses
from claimlint.ledger.targets import Target, operands, targets_of
from claimlint.ledger.weakening import DELETED_TEST
from claimlint.shell.commands import Index
from claimlint.shell.inert import is_inert
from claimlint.support.paths import is_inside, resolve
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.events import Change, Command
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_MAX_WRITERS = 100  # in one line; each of them searches the whole output
_LONGEST_COMMAND = 300  # one `rm` may give hundreds of edits, which each keep their command
_MAX_COMPLAINTS = 50
_SHELL_PREFIX = r"(?:\S*sh: |\(eval\):|zsh:)?(?:line )?(?:\d+: )?"


def _writers(book: Rulebook) -> Index:
    return Index(book.listed("files", "writers"))


def edit_of(change: Change, root: str, book: Rulebook, heed_weakening: bool = True) -> Edit:
    path = resolve(change.path, change.cwd or root)
    role, group = describe(path, root or change.cwd, book)
    edit = Edit(line=change.line, file=change.file, path=path, action=change.action, role=role, group=group)
    edit.actor = change.actor
    if change.applied:
        read_content(edit, change.old, change.new, book, heed_weakening)
    else:
        edit.applied, edit.error = False, change.error
    return edit


def _read_moves(edits: list[Edit]) -> None:
    """A test file that is moved to where no runner looks is as good as deleted."""
    for source, destination in pairwise(edits):
        if (
            source.action == "move"
            and source.applied
            and (source.role == "test") != (destination.role == "test")
        ):
            if source.role == "test":
                source.weakens = DELETED_TEST
            else:
                destination.restores = DELETED_TEST


def switches_of(steps: Sequence[Step], book: Rulebook) -> list[int]:
    """The steps that switch branch."""
    writers = book.built(_writers)
    return [
        at for at, step in enumerate(steps) if any(w.get("switches") for w in writers.tables_for(step)[:1])
    ]


def edits_of(command: Command, steps: Sequence[Step], root: str, book: Rulebook) -> list[Edit]:
    """The edits of a line, for callers that have no use for its runs and actions."""
    writes = Writes(ShellLine(command, steps, book), root)
    return writes.entries(Statuses(writes.line, {}))


class Writes:
    """Reads the files that a shell line changed, tried to change, or may have changed."""

    def __init__(self, line: ShellLine, root: str) -> None:
        self.line, self.command, self.steps, self.book = line, line.command, line.steps, line.book
        self.root = root or line.command.cwd
        self.switched = False  # to another branch, which the work may then be merged into unchanged
        self.writing: list[tuple[int, Table | None]] = []  # each step that writes, with its rule
        index = self.book.built(_writers)
        for at, step in enumerate(self.steps):
            writers = index.tables_for(step)
            if (writers or step.writes) and not step.remote:
                self.writing.append((at, writers[0] if writers else None))

    def entries(self, statuses: Statuses) -> list[Edit]:
        self.statuses = statuses
        edits = [edit for at, writer in self.writing[:_MAX_WRITERS] for edit in self._of_step(at, writer)]
        undone = round_trips(self.steps) if edits else {}
        return [
            edit
            for edit in edits
            if not edit.path.startswith("/dev/")
            and not (edit.path in undone and undone[edit.path][0] <= edit.step <= undone[edit.path][1])
        ]

    def _of_step(self, at: int, writer: Table | None) -> list[Edit]:
        step = self.steps[at]
        edits = [self._redirect(at, path) for path in step.writes]
        if writer and not self._is_idle(at, writer):
            fed = step.stdin or (self.steps[at - 1].stdin if step.joined == "|" else "")
            targets = targets_of(step, writer, fed, self.command.output)
            edits += [self._written(at, writer, target) for target in targets]
            if writer.get("action") == "move":
                _read_moves(edits)
            self.switched |= writer.get("switches", False)
        return edits

    def _is_idle(self, at: int, writer: Table) -> bool:
        if ends_own_stash(self.steps, at):
            return True
        return any(text in self.command.output for text in writer.get("unchanged", ()))

    def _redirect(self, at: int, path: str) -> Edit:
        step = self.steps[at]
        target = Target(path=path, action="edit" if step.appends else "write")
        if step.program == "cat" and step.stdin:
            target.new = step.stdin
        edit = self._edit(at, target)
        if not edit.group and edit.role != "scratch" and not is_inert(step, self.book):
            edit.role = "scratch"  # a program's output, saved under a name of no known kind
        return edit

    def _written(self, at: int, writer: Table, target: Target) -> Edit:
        step, output = self.steps[at], self.command.output
        edit = self._edit(at, target)
        if writer.get("cosmetic"):
            edit.cosmetic = True
        proven = "changed" not in writer or any(text in output for text in writer["changed"])
        if not proven or not writer.get("certain", True) or (self.switched and "reports" in writer):
            edit.certain = False
        if error := self._error(at, writer, target):
            edit.applied, edit.weakens, edit.restores, edit.error = False, "", "", error
        elif at in self.statuses.unsuccessful and not step.conditional and not writer.get("partial"):
            # A script, or a tool with several files, may have got part of the way.
            partly = writer.get("files") == "script" or len(operands(step, writer)) > 2
            edit.certain, edit.applied = not partly, edit.applied and partly
        return edit

    def _error(self, at: int, writer: Table, target: Target) -> str:
        step, output = self.steps[at], self.command.output
        if self.command.exit_code == 0 and step.decides:
            return ""
        own = [target.path]
        if writer.get("files") == "copy":
            own += [word for word in step.words[1:] if word[:1] != "-"]
        for line in _complaints(step.program, output) if "files" in writer else ():
            is_of_one_file = any(text in line.lower() for text in self.book.listed("files", "file-errors"))
            if not is_of_one_file or any(path in line for path in own):
                return line
        return next((text for text in writer.get("failed", ()) if text in output), "")

    def _edit(self, at: int, target: Target) -> Edit:
        command, step = self.command, self.steps[at]
        from_top = target.from_top and is_inside(step.cwd, resolve(self.root))
        path = resolve(target.path, self.root if from_top else step.cwd or self.root) if target.path else ""
        # With no file named, the folder that it ran in still shows whether this is the project at all.
        role, group = describe(path or step.cwd, self.root, self.book)
        if not path:
            role, group = "scratch" if role == "scratch" else "code", ""
        edit = Edit(line=command.line, file=command.file, step=at, path=path, role=role, group=group)
        edit.action, edit.command, edit.actor = target.action, step.text[:_LONGEST_COMMAND], command.actor
        if command.state == "refused" or self.statuses.codes.get(at) == SKIPPED:
            edit.applied = False
            return edit
        if not target.certain or "$" in path or not self._surely_ran(at):
            edit.certain = False
        if target.copy_of and self.book.built(FileKinds).has("backup-names", target.copy_of):
            edit.certain = False  # putting it back may well leave the file as it was when it was last checked
        if target.action == "delete" and role == "code" and not group:
            edit.certain = False  # with no extension, as likely a built program or a folder of output
        if path:
            read_content(edit, target.old, target.new, self.book)
        return edit

    def _surely_ran(self, at: int) -> bool:
        """Whether nothing before the step is likely to have stopped the line. `cd` and `mkdir` are not."""
        command, steps, codes = self.command, self.steps, self.statuses.codes
        if steps[at].conditional:
            return False
        if at in codes:
            return True
        if steps[at].joined == "||" or command.state == "lost":
            return False
        while at and (steps[at].joined in ("&&", "|") or command.state != "finished"):
            at -= 1
            could_stop = command.state != "finished" or not (steps[at].piped_to or codes.get(at) == 0)
            if (
                could_stop
                and not is_inert(steps[at], self.book)
                and not self.book.built(_writers).tables_for(steps[at])
            ):
                return False
        return True


def _complaints(program: str, output: str) -> list[str]:
    """The lines in which a Unix tool reports an error under its own name: `rm: cannot remove …`."""
    lines: list[str] = []
    at = output.find(f"{program}:") if program else -1
    for _ in range(_MAX_COMPLAINTS):
        if at < 0:
            break
        before = output[max(at - 40, 0) : at].rpartition("\n")[2]
        line = output[at : at + 300].partition("\n")[0]
        if compiled(_SHELL_PREFIX).fullmatch(before) and "warning" not in line:
            lines.append(before + line)
        at = output.find(f"{program}:", at + 1)
    return lines
