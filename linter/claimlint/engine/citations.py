"""The ledger's entries as a reader is shown them."""

from __future__ import annotations

from itertools import accumulate

from claimlint.ledger.entries import Action, Edit, Entry, Figure, Run, Sighting
from claimlint.ledger.weakening import DELETED_TEST
from claimlint.model.results import Evidence
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.ledger import Ledger

_LONGEST_COMMAND = 200
_LAST_STEPS = 4
_DONE = {"edit": "changed", "write": "written", "delete": "deleted", "move": "moved"}
_OUTCOMES = {
    "empty": "checked nothing",
    "unfinished": "did not finish",
    "refused": "never started",
    "unclear": "no result shown",
}


def shown(path: str, ledger: Ledger) -> str:
    return paths.relative(path, ledger.root) or "the working tree"


def evidence_of(entry: Entry, ledger: Ledger) -> Evidence:
    if isinstance(entry, Edit):
        result = _DONE[entry.action] if entry.applied else "not changed"
        found = Evidence(kind="change", line=entry.line, subject=shown(entry.path, ledger), result=result)
        brought = entry.weakens or entry.relaxes
        if brought == DELETED_TEST:
            found.note = "a test was removed"
        else:
            found.note = f"this brought in {brought}" if brought else _short(entry.error or entry.command)
        found.excerpt = _short(entry.weakening_line) if brought else ""
    elif isinstance(entry, Sighting):
        found = Evidence(kind="other", line=entry.line, subject=_short(entry.command), excerpt=entry.words)
    else:
        assert isinstance(entry, Run | Action | Figure)
        found = Evidence(
            kind="other", line=entry.line, subject=_short(entry.command), result=_short(entry.summary)
        )
        if isinstance(entry, Figure):
            found.note = "the command itself printed these words" if entry.kind == "echo" else ""
        else:
            found.kind = "run" if isinstance(entry, Run) else "action"
            found.result = found.result or _OUTCOMES.get(entry.outcome, entry.outcome)
            found.note = _remarks(entry, found.result, ledger) if isinstance(entry, Run) else ""
    found.file = entry.file
    return found


def _remarks(run: Run, result: str, ledger: Ledger) -> str:
    """What a reader needs beside the run's summary line."""
    is_below = ledger.root and run.cwd != ledger.root and paths.is_inside(run.cwd, ledger.root)
    remarks = [f"in {_short(shown(run.cwd, ledger))}"] if is_below else []
    if run.outcome == "failed" and "─" in result and "fail" not in result.lower():
        remarks.append("listed as failed")
    if run.outcome == "failed" and run.masked:
        remarks.append("the pipe hid the exit code" if " | " in run.command else "the exit code was hidden")
    elif run.outcome == "failed" and run.failing and run.failing[0] not in result:
        remarks.append(f"the first to fail: {_short(run.failing[0])}")
    remarks += [_short(run.shortfall)] if run.shortfall else []
    sums = list(accumulate(run.parts))
    if run.passed in sums[1:]:
        parts = " + ".join(map(str, run.parts[: sums.index(run.passed) + 1]))
        remarks.append(f"its parts add up: {_short(parts)} = {run.passed} passed")
    return "; ".join(remarks)


def cited(entries: Sequence[Entry], ledger: Ledger) -> list[Evidence]:
    """Each entry once, in the order in which they happened."""
    once = {id(entry): entry for entry in entries}.values()
    return [evidence_of(entry, ledger) for entry in sorted(once, key=lambda entry: entry.tick)]


def timeline_of(entries: Sequence[Entry], ledger: Ledger) -> list[Evidence]:
    """The entries among the latest edits, runs and actions."""
    steps = [*ledger.edits[-_LAST_STEPS:], *ledger.runs[-_LAST_STEPS:], *ledger.actions[-_LAST_STEPS:]]
    latest = sorted(steps, key=lambda entry: entry.tick)[-_LAST_STEPS:]
    context = [step for step in (*latest, *_last_echo(ledger)) if step not in entries]
    # An edit that is shown only for context is not marked as weakening a test.
    return cited(
        [*entries, *(one.replace(weakens="") if isinstance(one, Edit) else one for one in context)], ledger
    )


def nearest_step(ledger: Ledger) -> list[Entry]:
    """Where a finding says that something is absent: what the agent did in this turn instead."""
    steps = (step for step in (*ledger.runs[-1:], *ledger.actions[-1:]) if step.tick > ledger.turn_start)
    return _last_echo(ledger) or sorted(steps, key=lambda step: step.tick)[-1:]


def _last_echo(ledger: Ledger) -> list[Entry]:
    echoes: list[Entry] = [figure for figure in ledger.figures if figure.kind == "echo"]
    return [echo for echo in echoes[-1:] if echo.tick > ledger.turn_start]


def _short(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST_COMMAND].split())
    return text if len(text) <= _LONGEST_COMMAND else text[: _LONGEST_COMMAND - 1].rpartition(" ")[0] + "…"
