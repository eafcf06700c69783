"""The examples of rules/tools/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.ledger.observations import effect_of

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

_NEEDED = {"result": ["kind"], "figure": ["kind", "pattern"], "echo": ["pattern"]}


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    for number, output in enumerate(table.get("outputs", ()), 1):
        for key in _NEEDED.get(output["shows"], ()):
            if key not in output:
                yield f"outputs {number}: one that shows a {output['shows']} needs the key {key!r}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        if (effect := effect_of(example["tool"], book)) != example["effect"]:
            yield f"{example['tool']}: wanted the effect {example['effect']}, got {effect}"
