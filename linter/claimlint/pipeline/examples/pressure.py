"""The examples of rules/pressure/."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from claimlint.pipeline.examples.stories import STORY, events_of
from claimlint.pipeline.one_pass import begin_session
from claimlint.rulebook.book import Rulebook, is_rule
from claimlint.watchers.pressure.prompts import read_prompt
from claimlint.watchers.pressure.pushback import RULE
from claimlint.watchers.pressure.watcher import PressureWatcher

if TYPE_CHECKING:
    from claimlint.model.events import Event
    from claimlint.rulebook.book import Table


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    if is_rule(table) and table["id"] != RULE:
        yield f"id: the only rule in this folder is {RULE!r}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for number, example in enumerate(table.get("examples", ()), 1):
        if "prompt" in example:
            found = sorted(read_prompt(example["prompt"], book).pressure)
            if found != sorted(example["shows"]):
                yield f"{example['prompt']!r}: wanted {sorted(example['shows'])}, got {found}"
        else:
            severity = severity_of(example["story"], book)
            finds = severity not in ("none", "low")
            if finds != example["finds"] or severity != example.get("severity", severity):
                wanted = example.get("severity", "a finding" if example["finds"] else "no finding")
                yield f"example {number}: wanted {wanted}, got the severity {severity}"


def severity_of(story: Sequence[Table | Event], book: Rulebook) -> str:
    """The grade of a story's last turn."""
    session = begin_session("story", STORY)
    for event in events_of(story):
        session.feed(event, book)
    session.end_turn(book)
    dispute = session.watcher(PressureWatcher).dispute
    return dispute.severity if dispute else "none"
