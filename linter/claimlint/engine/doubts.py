"""The ordered table of rules/doubts/: the reasons for which the log cannot settle a claim."""

from __future__ import annotations

from claimlint.engine.conditions import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from claimlint.rulebook.book import Rulebook, Table

SUPPORTED = "supported"  # what a doubt may stop, beside the findings of rules
_ANY_FINDING = "finding"


class Doubts:
    """Get it with `book.built(Doubts)`. A user's doubt takes the place of the built-in one with its id."""

    def __init__(self, book: Rulebook) -> None:
        self.by_id: dict[str, Table] = {doubt["id"]: doubt for doubt in book.listed("doubts", "doubts")}
        self._applicable: dict[tuple[str, str, str], list[tuple[Table, Table]]] = {}

    def first(
        self, kind: str, about: str, stopping: str, value_of: Callable[[str], object]
    ) -> tuple[Table, Table] | None:
        """The first doubt that stops a rule's finding, or SUPPORTED, with the conditions that it met."""
        key = kind, about, stopping
        if key not in self._applicable:
            stops = {stopping} if stopping == SUPPORTED else {stopping, _ANY_FINDING}
            self._applicable[key] = [
                (doubt, conditions)
                for doubt in self.by_id.values()
                if stops.intersection(doubt["stops"])
                and {kind, about}.intersection(doubt.get("claims", [kind]))
                for conditions in doubt["when"]
            ]
        return next((met for met in self._applicable[key] if holds(met[1], value_of)), None)
