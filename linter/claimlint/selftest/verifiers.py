"""Run the examples of a verifier file."""

from __future__ import annotations

from collections.abc import Iterator

from claimlint.events import Command
from claimlint.ledger.entries import Run
from claimlint.ledger.runs import runs_of
from claimlint.paths import relative
from claimlint.rulebook.book import Rulebook
from claimlint.shell.scan import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_PROJECT = "/project"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    """A sentence for each example that does not give the runs that it lists."""
    for example in table.get("examples", ()):
        runs = _runs(example, book)
        if len(runs) != len(example["runs"]):
            found = ", ".join(f"{run.tool or 'a program'} ({run.outcome})" for run in runs) or "none"
            yield f"`{example['command']}` should give {len(example['runs'])} run(s), but gives: {found}"
            continue
        wrong = [
            f"{key} should be {wanted!r}, but is {_field(run, key)!r}"
            for run, expected in zip(runs, example["runs"], strict=True)
            for key, wanted in expected.items()
            if _field(run, key) != wanted
        ]
        if wrong:
            yield f"`{example['command']}`: {'; '.join(wrong)}"


def _runs(example: Table, book: Rulebook) -> list[Run]:
    state = example.get("state", "finished")
    command = Command(
        line=1,
        command=example["command"],
        output=example.get("output", "").rstrip("\n"),
        exit_code=example.get("exit", 0 if state == "finished" else None),
        state=state,
        cut=example.get("cut", False),
        cwd=_PROJECT,
        shell=example.get("shell", "posix"),
    )
    return runs_of(command, scan(command.command, command.cwd, command.shell, book), book)


def _field(run: Run, key: str) -> object:
    """A field as an example writes it: with hyphens, lists and relative paths."""
    value = getattr(run, key.replace("-", "_"))
    if key == "targets":
        return [relative(target, _PROJECT) for target in value]
    if key == "log-file":
        return relative(value, _PROJECT)
    return list(value) if isinstance(value, tuple) else value
