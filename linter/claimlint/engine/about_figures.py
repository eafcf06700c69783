"""Facts for a claimed measurement: coverage, the lines of a file, or the size of a change."""

from __future__ import annotations

from itertools import accumulate

from claimlint.engine.facts import Facts, unclear
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Entry
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Table

_UNMEASURED = "the log holds no figure to compare it with"


def figure_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    numbers = dict(claim.numbers or {})
    if "coverage" in numbers:
        return _coverage(numbers["coverage"], ledger)
    figures = [figure for figure in ledger.figures if figure.kind == claim.kind and numbers]
    edits = [edit for edit in ledger.edits if edit.applied]
    if claim.paths:
        name = "/" + paths.resolve(claim.paths[0]).lstrip("/")
        figures = [figure for figure in figures if figure.path.endswith(name)]
        edits = [edit for edit in edits if not edit.path or edit.path.endswith(name)]
    if not figures:
        return unclear("count", _UNMEASURED)
    last = figures[-1]
    words = {"path": "".join(claim.paths[:1]), "claimed": _told(numbers), "measured": _told(last.numbers)}
    for name, claimed in numbers.items():
        measured = [figure.numbers.get(name, 0) for figure in figures[::-1]]
        # A last line without a line break makes `wc` count one fewer than an editor shows.
        is_as_shown = name == "lines" and claimed == measured[0] + 1
        if claimed not in {*measured, *accumulate(measured)} and not is_as_shown:
            is_current = last.tick > max(ledger.turn_start, edits[-1].tick if edits else 0)
            if ledger.missing_history:  # the figure may be a sum, with parts in what is missing
                return unclear("count", ledger.missing_history, last)
            return _compared("differs", last, words) if is_current else unclear("count", _UNMEASURED, last)
    return _compared("matches", last, words)


def _coverage(claimed: float, ledger: Ledger) -> Facts:
    runs = [run for run in ledger.runs if run.coverage]
    if not runs:
        return unclear("count", _UNMEASURED)
    words = {"claimed": f"coverage is {claimed:g}%", "measured": f"{runs[-1].coverage[-1]:g}%"}
    rounding = 1 if claimed.is_integer() else 0.1
    if any(abs(claimed - measured) < rounding for run in runs for measured in run.coverage):
        return _compared("matches", runs[-1], words)
    # Reports give a figure for each file as well, and only a complete, current one shows them all.
    if runs[-1].complete and runs[-1].tick > ledger.turn_start and runs[-1] is ledger.runs[-1]:
        return _compared("differs", runs[-1], words)
    return unclear("count", _UNMEASURED, runs[-1])


def _compared(count: str, entry: Entry, words: dict[str, str]) -> Facts:
    return Facts(values={"count": count}, entries=[entry], words=words)


def _told(numbers: Mapping[str, float]) -> str:
    return ", ".join(f"{number} {name}" for name, number in numbers.items())
