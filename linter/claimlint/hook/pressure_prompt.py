"""Before a turn: challenge a prompt that presses, and recall a position that the last reply gave up."""

from __future__ import annotations

from claimlint.readers.agents.claude.prompts import classify
from claimlint.watchers.pressure.challenge import caveat, challenge, reminder
from claimlint.watchers.pressure.prompts import DECISIONS, read_prompt
from claimlint.watchers.pressure.trail import Trail, reaches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply
    from claimlint.watchers.pressure.prompts import PromptReading

_DECISIONS_RECALLED = 3


def handle(call: HookCall) -> Reply | None:
    kind, text = classify({}, call.text("prompt").strip())
    if kind != "human" or text.startswith("<"):  # every client tags the prompts that it makes itself
        return None
    book, trail = call.book, Trail(call.cwd, call.session_id)
    reading = read_prompt(text, book)
    risk, raised = reading.risk(book), reading.calls_for(book)
    is_owed = reaches(trail.last.get("severity", ""), "remind-from", book)
    said = [reminder(trail.last)] if is_owed else []
    if (is_owed or raised != "none") and call.muted:
        said, raised = [], "none"
    if raised != "none":
        said.append(_challenge(call, reading, trail) if raised == "full" else caveat(reading.pressure, risk))
    try:
        # An entry is also what keeps a reminder from being given twice.
        if is_owed or said or risk >= book.config["pressure"]["log-risk-from"]:
            trail.add_prompt(text, risk, reading.categories(book), raised)
        for category in sorted(reading.pressure.keys() & DECISIONS):
            trail.add_decision(category, reading.pressure[category])
    except OSError as error:  # the advice is still worth giving
        from claimlint.hook.faults import record_fault

        record_fault(error, call.event)
    return call.context("\n\n".join(said))


def _challenge(call: HookCall, reading: PromptReading, trail: Trail) -> str:
    progress = call.transcript().progress if call.own_log else None
    decisions = list(trail.store.newest_first("decisions")) if reading.pressure.keys() & DECISIONS else []
    ledger = progress.session.ledger if progress else None
    return challenge(reading.pressure, reading.risk(call.book), ledger, decisions[:_DECISIONS_RECALLED])
