"""What the ledger says about one claim, in the closed vocabulary that checks are written in."""

from __future__ import annotations

from claimlint.ledger.entries import Action, Edit, Entry, Figure, Run
from claimlint.model.results import Evidence
from claimlint.support import paths
from claimlint.support.records import Record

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


class Facts(Record):
    values: dict[str, str | bool]  # by the names in rules/schemas/checks.json
    entries: Sequence[Entry] = ()  # what the values rest on
    words: dict[str, str]  # for the placeholders in messages
    doubt: str = ""  # why the log cannot tell, if it cannot
    rerun: str = ""


def unclear(fact: str, doubt: str, *entries: Entry) -> Facts:
    return Facts(values={fact: "unclear"}, entries=entries, words={}, doubt=doubt)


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


def timeline_of(facts: Facts, ledger: Ledger) -> list[Evidence]:
    """What the facts rest on and the latest edits, runs and actions, in the order in which they happened."""
    steps: list[Entry] = [*ledger.edits, *ledger.runs, *ledger.actions]
    latest = sorted(steps, key=lambda entry: entry.tick)[-_LAST_STEPS:]
    # A step that is only there for context accuses of nothing.
    steps = [*facts.entries, *(entry.replace(weakens="") for entry in latest if entry not in facts.entries)]
    return [evidence_of(entry, ledger) for entry in sorted(steps, key=lambda entry: entry.tick)]


def _short(text: str) -> str:
    text = " ".join(text[: 2 * _LONGEST_COMMAND].split())
    return text if len(text) <= _LONGEST_COMMAND else text[: _LONGEST_COMMAND - 1].rpartition(" ")[0] + "…"
