"""Which changes outdate a run."""

from __future__ import annotations

from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from claimlint.ledger.entries import Edit, Run
    from claimlint.ledger.ledger import Ledger


def code_changes(ledger: Ledger) -> list[Edit]:
    return [edit for edit in ledger.edits if edit.changes_code and not (edit.undone or edit.undoes)]


def is_minor(edit: Edit) -> bool:
    """Prose, strings for display, settings and the like may alter a result, but are no proof of that."""
    return bool(edit.minor) or edit.role == "prose"


def worked_after(run: Run, ledger: Ledger) -> bool:
    """Whether anything but prose or a scratch file changed after the run."""
    edits = (edit for edit in ledger.edits if edit.tick > run.tick)
    return any(edit.applied and edit.role not in ("prose", "scratch") for edit in edits)


def was_retested(changes: list[Edit], ledger: Ledger) -> Run | Literal[False]:
    """The last of the passing test runs that, between them, were aimed at every changed file."""
    runs = [run for run in ledger.runs if "tests" in run.kinds and run.outcome == "passed"]
    last = None
    for edit in changes:
        aimed = (run for run in runs[::-1] if run.tick > edit.tick and _is_aimed_at(run, edit))
        if not (last := next(aimed, None)):
            return False
    return last or False


def _is_aimed_at(run: Run, edit: Edit) -> bool:
    if edit.role == "test" and run.is_whole:
        return run_covers(run, edit)
    return not run.filters and any(paths.is_inside(edit.path, target) for target in run.targets)


def changes_after(run: Run, ledger: Ledger) -> list[Edit]:
    """The later changes to files that the run loaded, as far as the log can tell."""
    return list(_newest_changes(run, ledger))[::-1]


def is_fresh(run: Run, ledger: Ledger) -> bool:
    return next(_newest_changes(run, ledger), None) is None


def _newest_changes(run: Run, ledger: Ledger) -> Iterator[Edit]:
    # A glob among what a run covers may name any kind of file, not only code.
    globs = [glob for glob in run.covers if "/" in glob or "*" in glob or "." in glob]
    for edit in reversed(ledger.edits):
        if edit.tick < run.tick:
            return
        if edit.undone or edit.undoes > run.tick or (edit.minor == "directives" and "tests" in run.kinds):
            continue
        if (globs and _is_named(edit, globs)) or (
            edit.changes_code and not edit.is_tool and run_covers(run, edit)
        ):
            yield edit


def run_covers(run: Run, edit: Edit) -> bool:
    if not edit.path:
        return True
    if run.covers and edit.group not in run.covers:
        return False
    if run.home.startswith("/") and edit.path.startswith("/") and not paths.is_inside(edit.path, run.home):
        return False
    packages = [target for target in run.targets if not target.startswith("/")]
    if packages:  # a workspace's member mostly lies in a folder of its own name
        place = paths.relative(edit.path, run.home).lower()
        return any(
            package.lower().replace("_", "-").split("/")[-1].split("-")[-1] in place for package in packages
        )
    if edit.role == "test" and list(run.kinds) == ["build"]:
        return False
    is_other_test = edit.role == "test" and run.targets and "tests" in run.kinds
    return not is_other_test or any(paths.is_inside(edit.path, target) for target in run.targets)


def _is_named(edit: Edit, globs: list[str]) -> bool:
    is_real = edit.applied and edit.certain and not edit.cosmetic and edit.role != "scratch"
    return is_real and any(paths.matches(edit.path, glob) for glob in globs)


def touched_paths(ledger: Ledger) -> list[str]:
    """What was read, searched, listed or changed."""
    return [look.path for look in ledger.looks] + [edit.path for edit in ledger.edits]
