"""The examples of rules/checks/."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.claims.language import Languages
from claimlint.engine.conditions import PLACEHOLDER
from claimlint.pipeline.examples.stories import judge_story, with_every_rule
from claimlint.rulebook.book import Rulebook

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_PLACEHOLDERS = (
    "says",
    "noun",
    "tool",
    "path",
    "claimed",
    "measured",
    "left-out",
    "weakening",
    "test-file",
    "bypass",
)


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    kinds = book.built(Languages).kinds
    known = sorted({*kinds, *(kind["about"] for kind in kinds.values())})
    for number, case in enumerate(table["cases"], 1):
        for kind in case["claims"]:
            if kind not in known:
                yield f"case {number}: claims: no kind is named {kind!r}; choose from {', '.join(known)}"
        for name in re.findall(PLACEHOLDER, case["message"] + case["help"]):
            if name not in _PLACEHOLDERS:
                yield f"case {number}: unknown placeholder {name!r}; choose from {', '.join(_PLACEHOLDERS)}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    everything = with_every_rule(book)
    for number, example in enumerate(table.get("examples", ()), 1):
        found = [finding.rule for finding in judge_story(example["story"], everything).findings]
        if (table["id"] in found) != example["finds"]:
            wanted = "a finding" if example["finds"] else "no finding"
            yield f"example {number}: wanted {wanted} of {table['id']}, got {', '.join(found) or 'none'}"
