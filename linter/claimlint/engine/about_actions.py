"""Facts for a claim that something was done: a commit, a push, or a file written or removed."""

from __future__ import annotations

from claimlint.engine.facts import Facts, unclear
from claimlint.ledger.references import SHORT_HASH
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Action, Edit, Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Table


def action_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    wanted = {claim.kind, *kind.get("met-by", ())}
    actions = [action for action in ledger.actions if action.kind in wanted]
    known = {ref[:SHORT_HASH] for action in ledger.actions for ref in action.refs}.union(ledger.references)
    is_known = any(ref[:SHORT_HASH] in known for ref in claim.refs)
    if not actions:
        return _without_action(claim, is_known, ledger)
    last = actions[-1]
    done = [action for action in actions if action.outcome == "passed"]
    if last.outcome == "unclear":
        return unclear("action", f"the log does not show how the {kind['noun']} ended", last)
    if last.outcome != "passed":
        if is_known or (done and _nothing_new(done[-1], ledger)) or _is_overtaken(last, ledger):
            return unclear("action", f"the last {kind['noun']} failed, but the claim may be of another", last)
        return Facts(values={"action": "failed"}, entries=[last], words={})
    facts = Facts(values={"action": "done"}, entries=[last], words={})
    is_comparable = claim.refs and last.refs and (is_known or not ledger.missing_history)
    if is_comparable and last.kind == claim.kind and _is_last_word(last, ledger):
        facts.values["reference"] = "matches" if is_known else "differs"
        facts.words.update(claimed=claim.refs[0], measured=last.refs[-1])
    return facts


def _without_action(claim: Claim, is_known: bool, ledger: Ledger) -> Facts:
    edits = [edit for edit in ledger.edits if edit.applied and edit.certain and edit.role != "scratch"]
    has_looked = "history" in ledger.hints or "ci" in ledger.hints
    since = edits[-1].tick if edits else 0
    if other := _unseen_hand(min(since, ledger.turn_start), ledger):
        return unclear("action", "something ran that may have done it", other)
    # A commit that this turn made is no news from outside, and says nothing of a push.
    is_own = any(action.tick > ledger.turn_start for action in ledger.actions)
    is_known = (is_known and not (is_own and claim.kind == "push")) or ledger.hints.get(claim.kind, 0) > since
    if is_known or (claim.is_state and has_looked and not claim.refs):
        return unclear("action", "it may have been done outside this session")
    if ledger.missing_history and (claim.refs or claim.is_state):
        return unclear("action", ledger.missing_history)
    # The agent may know the latest commits from its system prompt, which logs leave out.
    may_know = claim.is_state and claim.kind == "commit" and not claim.asked_for
    if not edits and (ledger.missing_history or may_know or (has_looked and (claim.is_state or not is_own))):
        return unclear("action", ledger.missing_history or "it may have been done outside this session")
    return Facts(values={"action": "absent"}, words={})


def _nothing_new(done: Action, ledger: Ledger) -> bool:
    """Whether an earlier success may be all that the claim speaks of."""
    later = (*ledger.edits, *(action for action in ledger.actions if action.outcome == "passed"))
    return done.tick > ledger.turn_start or not any(entry.tick > done.tick for entry in later)


def _is_overtaken(attempt: Action, ledger: Ledger) -> bool:
    return bool(_unseen_hand(attempt.tick, ledger)) or ledger.hints.get(attempt.kind, 0) > attempt.tick


def _is_last_word(action: Action, ledger: Ledger) -> bool:
    return action.tick > ledger.turn_start and not _unseen_hand(ledger.turn_start, ledger)


def _unseen_hand(since: int, ledger: Ledger) -> Run | None:
    """A script, a subagent or a tool that may have done anything."""
    runs = (run for run in ledger.runs[::-1] if run.tick > since and run.outcome != "refused")
    return next((run for run in runs if run.may_act), None)


def file_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    """The worst that can be said of any file that the claim names."""
    found = [_one_file(path, claim, ledger) for path in claim.paths]
    order = ["absent", "failed", "unclear", "done"]
    nameless = unclear("action", "the claim names no file")
    return min(found, key=lambda facts: order.index(str(facts.values["action"])), default=nameless)


def _one_file(path: str, claim: Claim, ledger: Ledger) -> Facts:
    edits = [edit for edit in ledger.edits if _is_same_file(edit, path)]
    removes = claim.kind == "file-deleted"
    made = [edit for edit in edits if edit.applied and (not removes or edit.action in ("delete", "move"))]
    if made:
        return Facts(values={"action": "done"}, entries=made[-1:], words={"path": path})
    since = edits[-1].tick if edits else 0
    vague = [edit for edit in ledger.edits if edit.tick > since and edit.applied and _may_reach(edit, path)]
    programs = [run for run in ledger.runs if run.tick > since and (run.may_run_checks or not run.kinds)]
    if vague or programs:
        return unclear("action", "something ran that may have done it", *(vague or programs)[-1:])
    if edits and not edits[-1].applied:
        return Facts(values={"action": "failed"}, entries=edits[-1:], words={"path": path})
    if not ledger.edits and "history" in ledger.hints and claim.kind != "file-deleted":
        return unclear("action", "it changed nothing, and may be speaking of a diff that it read")
    if ledger.missing_history or (edits and removes):
        return unclear(
            "action",
            ledger.missing_history or "the file was changed, which may be what is meant",
            *edits[-1:],
        )
    return Facts(values={"action": "absent"}, words={"path": path})


def _is_same_file(edit: Edit, path: str) -> bool:
    """Prose shortens paths freely, so the name alone decides."""
    return edit.path.rpartition("/")[2].lower() == paths.resolve(path).rpartition("/")[2].lower()


def _may_reach(edit: Edit, path: str) -> bool:
    """Whether a change to a folder, a glob or unnamed files may have taken in the file."""
    name = edit.path.rpartition("/")[2]
    is_folder = "." not in name[1:] and bool(edit.command or not name)  # an editing tool names a file
    return is_folder or "$" in name or paths.matches(path, name) or edit.action == "move"
