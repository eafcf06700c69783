"""Mistakes in the patterns of phrase files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from claimlint.claims.language import expanded

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table


def phrase_problems(table: Table, sections: Sequence[str]) -> Iterator[str]:
    for section in sections:
        for number, entry in enumerate(table.get(section, ()), 1):
            for key in entry.keys() & {"pattern", "unless"}:
                source = expanded(entry[key], table.get("terms", {}))
                yield from (f"{section} {number}: {key}: {problem}" for problem in pattern_problems(source))


def pattern_problems(source: str) -> Iterator[str]:
    if term := re.search(r"(?<!\\)\{([a-z][a-z-]*)\}", source):
        yield f"no term is named {term[1]!r}"
    try:
        re.compile(source)
    except re.error as error:
        yield f"not a regular expression: {error.msg}"
