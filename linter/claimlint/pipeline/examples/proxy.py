"""The examples of rules/proxy/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.rulebook.wording import regex_problems
from claimlint.watchers.proxy import PROXIES, proxies_of

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    for key in (*PROXIES, "chatter"):
        yield from (f"{key}: {problem}" for problem in regex_problems(table.get(key, "")))


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        if set(found := proxies_of(example["text"], book)) != set(example["counts"]):
            yield f"{example['text']!r}: wanted {example['counts']}, got {found}"
