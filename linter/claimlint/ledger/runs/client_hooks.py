"""The hooks of an agent's client, when they call no check that claimlint knows. Most only keep records."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.pastes import runs_in_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.model.events import Command
    from claimlint.shell.steps import Step

_LEADING_WORDS = 4  # of a step: the hook's name is among them


def runs_of_hook(command: Command, steps: Sequence[Step], catalog: Catalog) -> list[Run]:
    """The checks that show in its output, or else the one that its name suggests: `hooks run lint-changed`.

    Such a hook may have found nothing to check, so its silence is no pass.
    """
    runs = runs_in_text(command.output, command.line, catalog.book)
    for name in () if runs else _names(steps):
        entry, is_part = catalog.task(name)
        is_general = entry.get("opaque", False) and not is_part
        if "kinds" in entry or is_general:
            run = Run(line=command.line, tool="", kinds=entry.get("kinds", ()), command="", outcome="unclear")
            summary = "the hook ran, and the log shows no result"
            runs = [run.replace(names=[name.lower()], may_run_checks=is_general, summary=summary)]
            break
    return [
        run.replace(file=command.file, command=command.command, cwd=command.cwd, actor="hook") for run in runs
    ]


def _names(steps: Sequence[Step]) -> Iterator[str]:
    """The programs, scripts and subcommands, without folders and extensions."""
    for step in steps:
        for word in step.words[:_LEADING_WORDS]:
            if " " not in word and not word.startswith("-"):
                yield word.replace("\\", "/").rpartition("/")[2].partition(".")[0]
