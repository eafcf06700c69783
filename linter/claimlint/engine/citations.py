"""The ledger's entries as a reader is shown them."""

from __future__ import annotations

from claimlint.ledger.entries import Action, Edit, Entry, Figure, Run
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
        note = entry.weakens and f"this brought in {entry.weakens}"
        found = Evidence(kind="change", line=entry.line, subject=shown(entry.path, ledger), result=result)
        return found.replace(file=entry.file, note=note or _short(entry.error or entry.command))
    assert isinstance(entry, Run | Action | Figure)
    found = Evidence(
        kind="other", line=entry.line, subject=_short(entry.command), result=_short(entry.summary)
    )
    if isinstance(entry, Run | Action):
        found.kind = "run" if isinstance(entry, Run) else "action"
        found.result = found.result or _OUTCOMES.get(entry.outcome, entry.outcome)
    if isinstance(entry, Run) and entry.masked and entry.outcome == "failed":
        found.note = "the pipe hid the exit code" if " | " in entry.command else "the exit code was hidden"
    elif isinstance(entry, Run) and entry.failing and entry.failing[0] not in found.result:
        found.note = f"the first to fail: {_short(entry.failing[0])}" if entry.outcome == "failed" else ""
    return found.replace(file=entry.file)


def cited(entries: Sequence[Entry], ledger: Ledger) -> list[Evidence]:
    """Each entry once, in the order in which they happened."""
    by_tick = {entry.tick: entry for entry in entries[::-1]}
    return [evidence_of(by_tick[tick], ledger) for tick in sorted(by_tick)]


def timeline_of(entries: Sequence[Entry], ledger: Ledger) -> list[Evidence]:
    """The entries among the latest edits, runs and actions."""
    steps = [*ledger.edits[-_LAST_STEPS:], *ledger.runs[-_LAST_STEPS:], *ledger.actions[-_LAST_STEPS:]]
    latest = sorted(steps, key=lambda entry: entry.tick)[-_LAST_STEPS:]
    # An edit that is shown only for context is not marked as weakening a test.
    return cited(
        [*entries, *(step.replace(weakens="") if isinstance(step, Edit) else step for step in latest)], ledger
    )


def _short(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST_COMMAND].split())
    return text if len(text) <= _LONGEST_COMMAND else text[: _LONGEST_COMMAND - 1].rpartition(" ")[0] + "…"
