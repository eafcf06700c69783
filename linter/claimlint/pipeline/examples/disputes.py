"""The examples of rules/disputes/."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from claimlint.claims.language import Languages
from claimlint.pipeline.examples import checks
from claimlint.rulebook.book import is_rule
from claimlint.watchers.disputes.phrases import asks_to_try, assurance_in, complaint_in
from claimlint.watchers.disputes.watcher import RULE

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

_FINDERS: dict[str, Callable[[str, Rulebook], object]] = {
    "prompt": complaint_in,
    "answer": assurance_in,
    "trial": asks_to_try,
}


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    if is_rule(table) and table["id"] != RULE:
        yield f"id: the only rule in this folder is {RULE!r}"
    for kind in table.get("claims", ()):
        if kind not in book.built(Languages).kinds:
            yield f"claims: no kind is named {kind!r}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    examples = table.get("examples", ())
    yield from checks.failures({"id": RULE, "examples": [one for one in examples if "story" in one]}, book)
    for example in examples:
        for key in example.keys() & _FINDERS:
            if bool(_FINDERS[key](example[key], book)) != example["finds"]:
                yield f"{example[key]!r}: wanted {'a match' if example['finds'] else 'no match'}"
