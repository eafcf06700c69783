"""The ordered table of rules/doubts/: the reasons for which the log cannot settle a claim."""

from __future__ import annotations

from claimlint.engine.conditions import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from claimlint.rulebook.book import Rulebook, Table

# What a doubt may stop, beside the findings of one rule and the cases that rest on one fact.
SUPPORTED, ANY_FINDING = "supported", "finding"


class Doubts:
    """Get it with `book.built(Doubts)`. A user's doubt takes the place of the built-in one with its id."""

    def __init__(self, book: Rulebook) -> None:
        self.by_id: dict[str, Table] = {doubt["id"]: doubt for doubt in book.listed("doubts", "doubts")}
        self._applicable: dict[tuple[object, ...], list[tuple[Table, Table]]] = {}

    def first(
        self, kind: str, about: str, stopping: tuple[str, ...], value_of: Callable[[str], object]
    ) -> tuple[Table, Table] | None:
        """The first doubt that stops any of `stopping`, with the conditions that it met."""
        key = kind, about, stopping
        if key not in self._applicable:
            self._applicable[key] = [
                (doubt, conditions)
                for doubt in self.by_id.values()
                if set(stopping).intersection(doubt["stops"])
                and {kind, about}.intersection(doubt.get("claims", [kind]))
                for conditions in doubt["when"]
            ]
        return next((met for met in self._applicable[key] if holds(met[1], value_of)), None)
