"""The examples of rules/files/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.ledger.edits import edit_of, edits_of
from claimlint.ledger.entries import Edit
from claimlint.model.events import Change, Command
from claimlint.shell.scan import scan
from claimlint.support.paths import relative

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

_ROOT = "/work/shop"
_FIELDS = (
    "role",
    "group",
    "cosmetic",
    "minor",
    "relaxes",
    "weakens",
    "weakening-line",
    "weakened-tests",
    "added-tests",
)


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        found = _of_command(example, book) if "command" in example else _of_change(example, book)
        name = example.get("command") or example.get("new") or example["path"]
        for key, value in found.items():
            if example.get(key, value) != value:
                yield f"{name!r}: expected {key} = {example[key]!r}, but found {value!r}"


def _of_command(example: Table, book: Rulebook) -> Table:
    command = Command(line=1, command=example["command"], output=example.get("output", ""), exit_code=0)
    steps = scan(command.command, _ROOT, "posix", book)
    return {"edits": [_told(edit) for edit in edits_of(command, steps, _ROOT, book) if edit.applied]}


def _of_change(example: Table, book: Rulebook) -> Table:
    change = Change(line=1, path=example["path"], old=example.get("old"), new=example.get("new"))
    edit = edit_of(change, example.get("root", _ROOT), book)
    found = {key: getattr(edit, key.replace("-", "_")) for key in _FIELDS}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in found.items()}


def _told(edit: Edit) -> str:
    remark = "(cosmetic)" if edit.cosmetic else "" if edit.certain else "(maybe)"
    return " ".join(filter(None, (edit.action, relative(edit.path, _ROOT), remark)))
