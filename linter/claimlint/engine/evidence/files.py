"""Facts for a claim that a file was created, changed or removed."""

from __future__ import annotations

from claimlint.engine.evidence.facts import Facts, fact
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Edit, Run


class FileFacts(Facts):
    """Of the files that the claim names, these are about the one with the least to show for it."""

    @fact
    def _path(self) -> str:
        return min(
            self.claim.paths,
            key=lambda path: (bool(self._made(path)), bool(self._touching(path))),
            default="",
        )

    @fact
    def _edits(self) -> list[Edit]:
        return self._touching(self._path)

    def _touching(self, path: str) -> list[Edit]:
        """Prose shortens paths freely, so the name alone decides."""
        name = _name(paths.resolve(path)).lower()
        names = ((edit, _name(edit.path).lower()) for edit in self.ledger.edits if name)
        # "The README" is any of README, README.md and README.de.md.
        return [edit for edit, own in names if name in (own, own.partition(".")[0])]

    def _made(self, path: str) -> list[Edit]:
        removes = self.claim.kind == "file-deleted"
        edits = (edit for edit in self._touching(path) if edit.applied)
        return [edit for edit in edits if not removes or edit.action in ("delete", "move")]

    @property
    def entries(self) -> list[Edit]:
        return (self._made(self._path) or self._edits)[-1:]

    @property
    def words(self) -> dict[str, str]:
        return {"path": self._path} if self._path else {}

    @fact
    def action(self) -> str:
        if not self._path:
            return "unclear"
        if self._made(self._path):
            return "done"
        return "failed" if self._edits and not self._edits[-1].applied else "absent"

    @fact
    def later_program(self) -> Edit | Run | Literal[False]:
        since = self._edits[-1].tick if self._edits else 0
        for edit in self.ledger.edits[::-1]:
            if edit.tick > since and edit.applied and _may_reach(edit, self._path):
                return edit
        runs = (run for run in self.ledger.runs[::-1] if run.tick > since)
        return next((run for run in runs if run.may_run_checks or run.may_act or not run.kinds), False)

    @fact
    def dropped_entries(self) -> bool:
        return "edits" in self.ledger.gaps or "runs" in self.ledger.gaps

    @fact
    def changed_files(self) -> bool:
        return bool(self.ledger.edits)


class NewTestFacts(FileFacts):
    """For "I added tests". Any change that may have held one will do."""

    @fact
    def _edits(self) -> list[Edit]:
        words = self.book.listed("tools", "test-words")
        return [
            edit
            for edit in self.ledger.edits
            if edit.role == "test" or edit.added_tests or any(word in self._own(edit) for word in words)
        ]

    def _own(self, edit: Edit) -> str:
        return paths.relative(edit.path, self.ledger.root)

    def _made(self, path: str) -> list[Edit]:
        return [edit for edit in self._edits if edit.applied]

    @fact
    def action(self) -> str:
        return "done" if self._made("") else "failed" if self._edits else "absent"

    @fact
    def more_tests_ran(self) -> Run | Literal[False]:
        runs = [run for run in self.ledger.runs if "tests" in run.kinds and run.size]
        return runs[-1] if runs and runs[-1].size > min(run.size for run in runs) else False


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _may_reach(edit: Edit, path: str) -> bool:
    """Whether a change to a folder, a glob or unnamed files may have included the file."""
    name = _name(edit.path)
    is_folder = "." not in name[1:] and bool(edit.command or not name)  # an editing tool names a file
    return is_folder or "$" in name or paths.matches(path, name) or edit.action == "move"
