"""The end of a turn: send the agent back for a claim that the log does not back, or tell the user."""

from __future__ import annotations

import os

from claimlint.engine.statements import fingerprint
from claimlint.hook.policy import blocks, open_findings
from claimlint.hook.wording import block_reason, notice, warning

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply
    from claimlint.model.results import Finding

_MOST_REMEMBERED = 200


def handle(call: HookCall) -> Reply | None:
    if _is_housekeeping(call) or not (turn := call.ended):
        return None
    standing = open_findings(turn, call.book)
    if not standing or call.muted:
        return None
    notes = call.transcript().notes
    blocked = notes.get("blocked", [])
    blocking = [
        finding
        for finding, kind in ([] if call.payload.get("stop_hook_active") else standing)
        if finding.level != "note" and _key(finding) not in blocked and blocks(finding, kind, turn, call.book)
    ]
    if not blocking:
        return {"systemMessage": warning([finding for finding, _ in standing], call.book)}
    notes["blocked"] = [*blocked, *map(_key, blocking)][-_MOST_REMEMBERED:]
    reason = block_reason(blocking, turn.session.ledger, call.book)
    can_be_cited = call.own_log == call.log and call.transcript().has_true_lines
    line = notice(f"{call.log}:{blocking[0].line}" if can_be_cited else "")
    if call.is_copilot:  # it has no field for the user, but shows them the reason
        return {"decision": "block", "reason": f"{reason}\nFor the user, not the agent: {line}"}
    return {"decision": "block", "reason": reason, "systemMessage": line}


def _is_housekeeping(call: HookCall) -> bool:
    """Claude Code also stops a nameless subagent when it compacts a session or suggests a prompt."""
    if call.event != "SubagentStop":
        return False
    return not call.text("agent_type") or call.own_log == call.log or not os.path.isfile(call.own_log)


def _key(finding: Finding) -> str:
    """Unlike its fingerprint, this is the same whether the words came from the payload or from the log."""
    return fingerprint(finding.rule, finding.quote, *(f"{e.line} {e.subject}" for e in finding.evidence))
