"""Judge a write to memory that is about to happen."""

from __future__ import annotations

from claimlint.engine.session import Session
from claimlint.hook.policy import action
from claimlint.hook.wording import denial, notice, warning
from claimlint.ledger.delta import Delta
from claimlint.model.events import Change, Command
from claimlint.pipeline.one_pass import begin_session
from claimlint.readers.follow import LAGGING, UNKNOWN, awaited
from claimlint.readers.patch import PATCH_START
from claimlint.readers.tools import ToolCall, ToolResult, events_for
from claimlint.watchers.memory.files import memory_files
from claimlint.watchers.memory.live import judge_write
from claimlint.watchers.memory.notes import added_notes
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.structure import Tree
from claimlint.watchers.memory.watcher import MemoryWatcher
from claimlint.watchers.memory.writes import Write, touched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply


def reply_to(call: HookCall) -> Reply | None:
    book, tree = call.book, Tree()
    writes = [_applied(write, tree, call) for write in _writes(call)]
    if not writes:
        return None
    has_claims = any(added_notes(Page(write.path, write.new, write.old or ""), book) for write in writes)
    session = _session(call) if has_claims else begin_session("", UNKNOWN)
    writer = session.watcher(MemoryWatcher)
    findings = []
    for write in writes:
        judgements, flaws = judge_write(write, session, writer, book, tree)
        findings += [*(judgement.finding for judgement in judgements if judgement.finding), *flaws]
    findings = [finding for finding in findings if action(finding.rule, book) != "off"]
    if not findings or call.muted:
        return None
    blocking = [one for one in findings if action(one.rule, book) == "block" and one.level != "note"]
    if not blocking:
        return {"systemMessage": warning(findings, book)}
    reason = denial(blocking, session.ledger, book)
    decision = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }
    return {"hookSpecificOutput": decision, "systemMessage": notice()}


def _writes(call: HookCall) -> list[Write]:
    """What the call would write if it succeeded."""
    name, given = call.text("tool_name"), call.payload["tool_input"]
    if name == "apply_patch" and PATCH_START in str(given.get("command")):
        given = {"patch": given["command"]}
    tool = ToolCall(name=name, args=given, line=0, cwd=call.cwd)
    return [
        write
        for event in events_for(tool, ToolResult(line=0, exit_code=0))
        if isinstance(event, Change | Command)
        for write in touched(event, call.cwd, call.book.built(memory_files), call.book)[0]
    ]


def _applied(write: Write, tree: Tree, call: HookCall) -> Write:
    """The write as a change to the whole file, so that it is read with its headings and whole sentences."""
    page = tree.page(write.path)
    now = page.text if page else ""
    if write.whole:
        return write.replace(old=now)
    if not write.old:
        return write.replace(
            old=now, new=f"{now}\n{write.new}" if now[-1:].strip() else now + write.new, whole=True
        )
    if write.old not in now:
        return write
    count = -1 if call.payload["tool_input"].get("replace_all") else 1
    return write.replace(old=now, new=now.replace(write.old, write.new, count), whole=True)


def _session(call: HookCall) -> Session:
    """The session up to this call. The result of a check in the same message may reach the log late."""
    transcript, own = call.transcript(), call.text("tool_use_id")
    transcript.wait(lambda: not own or awaited(transcript.position)[:1] == [own])
    transcript.seal()
    if not transcript.progress:
        return begin_session("", UNKNOWN)
    session, pending = transcript.progress.session, awaited(transcript.position)
    if own and pending[:1] not in ([], [own]):
        session.ledger.apply(Delta(format_limit=LAGGING))
    if call.own_log != call.log:
        session.ledger.apply(Delta(missing_history="a subagent's log does not hold its parent's work"))
    return session
