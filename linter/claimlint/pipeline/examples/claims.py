"""The examples of rules/claims/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.claims.extract import admissions_in, claims_in
from claimlint.claims.language import Grammar, Languages
from claimlint.engine.evidence.choice import resolved
from claimlint.ledger.ledger import Ledger
from claimlint.pipeline.examples.phrases import pattern_problems

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

_SECTIONS = ("subjects", "frames", "closing-frames", "numbers", "exclusions", "admissions")


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    kinds = {*book.built(Languages).kinds, *table.get("kinds", ())}
    grammar = Grammar([file for file in book.files("claims") if "signs" not in file])
    sources = {f"grammar.{key}": text for key, text in table.get("grammar", {}).items() if key != "filler"}
    for section in _SECTIONS:
        for number, entry in enumerate(table.get(section, ()), 1):
            sources |= {
                f"{section} {number}: {key}": entry[key] for key in ("pattern", "unless") if key in entry
            }
            for kind in {entry.get("kind"), *entry.get("kinds", ())} - {None, *kinds}:
                yield f"{section} {number}: no kind is named {kind!r}; choose from {', '.join(sorted(kinds))}"
    for place, source in sources.items():
        yield from (f"{place}: {problem}" for problem in pattern_problems(grammar.expanded(source, table)))


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        found = observed(example["text"], book)
        for key, wanted in example.items():
            if key != "text" and found[key] != (sorted(wanted) if isinstance(wanted, list) else wanted):
                yield f"{example['text']!r}: wanted {key} = {wanted}, got {found[key]}"


def observed(text: str, book: Rulebook) -> Table:
    """What is found in a text, under the keys of an example."""
    claims = [claim for found in claims_in(text, book) if (claim := resolved(found, Ledger.empty(), book))]
    return {
        "claims": sorted({claim.kind for claim in claims}),
        "admits": sorted({admission.what for admission in admissions_in(text, book)}),
        "passed": next((c.numbers["passed"] for c in claims if c.numbers and "passed" in c.numbers), 0),
        "limited": bool(claims and claims[0].qualifiers),
    }
