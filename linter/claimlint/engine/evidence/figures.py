"""Facts for a claimed measurement: coverage, the lines of a file, or the size of a change."""

from __future__ import annotations

from itertools import accumulate

from claimlint.engine.evidence.facts import Facts, fact
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Literal

    from claimlint.ledger.entries import Figure, Run, Sighting


class SizeFacts(Facts):
    """The lines of a file, or the size of a change."""

    @fact
    def _name(self) -> str:
        return "/" + paths.resolve(self.claim.paths[0]).lstrip("/") if self.claim.paths else ""

    @fact
    def _figures(self) -> list[Figure]:
        figures = self.ledger.figures if self.claim.numbers else ()
        return [one for one in figures if one.kind == self.claim.kind and one.path.endswith(self._name)]

    @property
    def entries(self) -> list[Figure]:
        return self._figures[-1:]

    @property
    def words(self) -> dict[str, str]:
        words = {"path": "".join(self.claim.paths[:1]), "claimed": _in_words(self.claim.numbers or {})}
        return words | {"measured": _in_words(self._figures[-1].numbers)} if self._figures else words

    @fact
    def count(self) -> str:
        if not self._figures:
            return "unclear"
        for name, claimed in (self.claim.numbers or {}).items():
            measured = [figure.numbers.get(name, 0) for figure in self._figures[::-1]]
            # A last line without a line break makes `wc` count one fewer than an editor shows.
            is_as_shown = name == "lines" and claimed == measured[0] + 1
            if claimed not in {*measured, *accumulate(measured)} and not is_as_shown:
                return "differs"
        return "matches"

    @fact
    def dropped_entries(self) -> bool:
        return "figures" in self.ledger.gaps

    @fact
    def figure_is_current(self) -> bool:
        edits = (edit for edit in self.ledger.edits if edit.applied)
        ticks = [edit.tick for edit in edits if not edit.path or edit.path.endswith(self._name)]
        return bool(self._figures) and self._figures[-1].tick > max([self.ledger.turn_start, *ticks])


class CoverageFacts(Facts):
    @fact
    def _runs(self) -> list[Run]:
        return [run for run in self.ledger.runs if run.coverage]

    @fact
    def _claimed(self) -> float:
        return (self.claim.numbers or {})["coverage"]

    @property
    def entries(self) -> list[Run]:
        return self._runs[-1:]

    @property
    def words(self) -> dict[str, str]:
        words = {"claimed": f"coverage is {self._claimed:g}%"}
        return words | {"measured": f"{self._runs[-1].coverage[-1]:g}%"} if self._runs else words

    @fact
    def count(self) -> str:
        if not self._runs:
            return "unclear"
        rounding = 1 if self._claimed.is_integer() else 0.1
        shown = (measured for run in self._runs for measured in run.coverage)
        return "matches" if any(abs(self._claimed - one) < rounding for one in shown) else "differs"

    @fact
    def number_seen(self) -> Sighting | Literal[False]:
        return self.ledger.outputs.find(f"{self._claimed:g}", r"(?:\.?\d+)? ?%")

    @fact
    def figure_is_current(self) -> bool:
        """Whether the report is complete and current. Only then does it show the figure of every file."""
        last = self._runs[-1] if self._runs else None
        return bool(
            last and last.complete and last.tick > self.ledger.turn_start and last is self.ledger.runs[-1]
        )


def _in_words(numbers: Mapping[str, float]) -> str:
    return ", ".join(f"{number} {name}" for name, number in numbers.items())
