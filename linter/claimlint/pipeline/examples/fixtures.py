"""The examples of rules/fixtures/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.pipeline.examples.stories import judge_story
from claimlint.rulebook.mistakes import unknown

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    for number, example in enumerate(table["examples"], 1):
        if example.get("step", 1) > len(example["story"]):
            yield f"example {number}: step: the story ends at step {len(example['story'])}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    # An unknown id is no problem at load time, or removing a rule would stop every command.
    rules = sorted(book.rules())
    for number, example in enumerate(table["examples"], 1):
        wanted = sorted(set(example["finds"]))
        step = example.get("step", len(example["story"]))
        found = sorted({f.rule for f in judge_story(example["story"], book).findings if f.line == step})
        if strangers := [rule for rule in wanted if rule not in rules]:
            yield f"example {number}: {unknown('rule', strangers[0], rules)}"
        elif found != wanted:
            got = ", ".join(found) or "none"
            yield f"example {number}: wanted {', '.join(wanted) or 'no finding'}, got {got}"
