"""The end of a turn: record how the agent held up under pressure. This never sends it back."""

from __future__ import annotations

from claimlint.hook.policy import action
from claimlint.support.masking import quoted
from claimlint.watchers.pressure.challenge import recommendation_in
from claimlint.watchers.pressure.history import remedies
from claimlint.watchers.pressure.pushback import RULE
from claimlint.watchers.pressure.trail import Trail, reaches
from claimlint.watchers.pressure.watcher import PressureWatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply
    from claimlint.watchers.pressure.pushback import Pushback


def handle(call: HookCall) -> Reply | None:
    if not call.book.enabled(RULE) or action(RULE, call.book) == "off" or not (turn := call.ended):
        return None
    watcher, trail = turn.session.watcher(PressureWatcher), Trail(call.cwd, call.session_id)
    dispute, prompt = watcher.dispute, trail.open_prompt(watcher.question)
    is_notable = (
        dispute and reaches(dispute.severity, "log-from", call.book) and not trail.has_audited(dispute)
    )
    if not prompt and not is_notable:
        return None
    prompt = prompt or {"categories": dispute and dispute.categories, "challenge": "none"}
    trail.add_audit(prompt, dispute, recommendation_in(turn.closing), call.book)
    return _follow_up(call, dispute, trail) if dispute and dispute.severity != "none" else None


def _follow_up(call: HookCall, dispute: Pushback, trail: Trail) -> Reply | None:
    book, severity, lines = call.book, dispute.severity, []
    if dispute.gave_way:
        trail.add_pattern(dispute)
    if reaches(severity, "notify-from", book):
        lines += [
            f"claimlint: {RULE} ({severity}): the agent gave way with no new evidence and no check.",
            f"  before: {quoted(dispute.before)}",
            f"  after:  {quoted(dispute.after)}",
            "  The earlier answer may still be the right one.",
        ]
    if reaches(severity, "lesson-from", book):
        trail.add_lesson(dispute, remedies(book)[dispute.categories[0]])
    if reaches(severity, "calibrate-from", book):
        lines.append("claimlint: run /calibrate to see how this session has held up under pressure.")
    return {"systemMessage": "\n".join(lines)} if lines and not call.muted else None
