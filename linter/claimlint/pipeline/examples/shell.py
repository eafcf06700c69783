"""The examples of rules/shell/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.shell.inert import is_inert
from claimlint.shell.scan import scan

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        steps = scan(example["command"], "", "posix", book)
        found = {
            "runs": [" ".join(step.words) for step in steps],
            "inert": all(is_inert(step, book) for step in steps),
            "cwd": steps[-1].cwd if steps else "",
            "packages": [package for step in steps for package in step.packages],
            "remote": any(step.remote for step in steps),
        }
        for key, value in found.items():
            if example.get(key, value) != value:
                yield f"`{example['command']}`: expected {key} = {example[key]!r}, but found {value!r}"
