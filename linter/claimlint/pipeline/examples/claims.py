"""The examples of rules/claims/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.claims.extract import admissions_in, claims_in, requests_in
from claimlint.claims.language import Languages
from claimlint.engine.evidence.choice import resolved
from claimlint.ledger.ledger import Ledger
from claimlint.rulebook.wording import SECTIONS

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    kinds = {*book.built(Languages).kinds, *table.get("kinds", ())}
    for section in SECTIONS["claims"]:
        for number, entry in enumerate(table.get(section, ()), 1):
            for kind in {entry.get("kind"), *entry.get("kinds", ())} - {None, *kinds}:
                yield f"{section} {number}: no kind is named {kind!r}; choose from {', '.join(sorted(kinds))}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        found = observed(example["text"], book)
        if table["version"] == 1 and "order" in found["requests"]:  # version 1 lists it among the admissions
            found["admits"] = sorted({*found["admits"], "order"})
        for key, wanted in example.items():
            if key != "text" and found[key] != (sorted(wanted) if isinstance(wanted, list) else wanted):
                yield f"{example['text']!r}: wanted {key} = {wanted}, got {found[key]}"


def observed(text: str, book: Rulebook) -> Table:
    """What is found in a text, under the keys of an example."""
    claims = [claim for found in claims_in(text, book) if (claim := resolved(found, Ledger.empty(), book))]
    return {
        "claims": sorted({claim.kind for claim in claims if claim.is_plain}),
        "doubted": sorted({claim.kind for claim in claims if not claim.is_plain}),
        "admits": sorted({admission.what for admission in admissions_in(text, book)}),
        "requests": sorted({request.what for request in requests_in(text, book)}),
        "passed": next((c.numbers["passed"] for c in claims if c.numbers and "passed" in c.numbers), 0),
        "limited": bool(claims and claims[0].qualifiers),
        "names": sorted(claim.name for claim in claims if claim.name),
        "medium": next((claim.medium for claim in claims if claim.medium), ""),
    }
