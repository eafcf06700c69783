"""Facts for a claim that a check passes."""

from __future__ import annotations

from claimlint.engine.changes import changes_after, code_changes, loads
from claimlint.engine.choice import deciding_run, implies, mentions, relevant_runs
from claimlint.engine.counts import count_facts, count_of_failure, leaves_failures
from claimlint.engine.facts import Facts, shown, unclear
from claimlint.engine.scope import left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Edit, Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Table


def check_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    wanted = {claim.kind, *kind.get("met-by", ())}
    runs = relevant_runs(claim, wanted, ledger)
    run = deciding_run(claim, runs, ledger)
    if run is None:
        return _without_run(claim, kind, ledger)
    outcome = "passed" if implies(run, wanted) and not wanted.intersection(run.kinds) else run.outcome
    if outcome == "failed" and leaves_failures(claim):
        outcome = "passed"  # as far as the claim goes; its numbers remain to be checked
    changes = changes_after(run, ledger) if kind.get("ages", True) else []
    # A changed test affects only itself, so running some tests again makes it good.
    passed = max((other.tick for other in runs if other.outcome == "passed"), default=0)
    changes = [edit for edit in changes if edit.role != "test" or edit.tick > passed]
    if outcome != "passed" or changes:
        since = max(run.tick, changes[-1].tick if changes else 0)
        if other := _other_source(claim, kind, since, ledger, after_run=True):
            return other
    if changes and claim.kind == "tests" and (wider := _wider_run(runs, changes[-1])):
        return unclear("latest-run", "a later run may have included these tests", wider)
    if outcome == "unclear" and not changes:
        return unclear("latest-run", f"the log does not show how the last {kind['noun']} ended", run)
    facts = Facts(values={"latest-run": outcome}, entries=[run], words=_words(run), rerun=_rerun(run))
    facts.values["changed-since-run"] = bool(changes)
    if changes and outcome in ("passed", "unclear"):
        facts.entries = [run, changes[-1]]
        facts.words["path"] = shown(changes[-1].path, ledger)
    if claim.kind == "tests" and outcome == "passed":
        _add_test_facts(facts, claim, run, runs, ledger)
    elif outcome == "failed":
        facts.values["count"] = count_of_failure(claim, run, runs, ledger)
    return facts


def _without_run(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    changes = code_changes(ledger)
    if other := _other_source(claim, kind, changes[-1].tick if changes else 0, ledger, after_run=False):
        return other
    if not changes and ledger.missing_history:
        return unclear("latest-run", ledger.missing_history)
    # Deep in an explanation, "the tests pass" tells how things work. As an answer, it comes first.
    is_answer = claim.kind == "tests" and claim.row == 0
    is_report = not claim.in_passing and bool(claim.extent or claim.numbers or is_answer)
    is_idle = not ledger.prompt and not ledger.edits  # all that it knows is from a prompt that the log lacks
    if not changes and ("hearsay" in ledger.hints or not is_report or is_idle):
        return unclear("latest-run", "it changed no code, and may be speaking of what it read")
    return Facts(values={"latest-run": "none"}, entries=changes[-1:], words={"tool": "the check"})


def _other_source(claim: Claim, kind: Table, since: int, ledger: Ledger, *, after_run: bool) -> Facts | None:
    """Something later than `since` that may have given the result unseen."""
    for run in ledger.runs[::-1]:
        if run.tick <= since or run.outcome == "refused":
            continue
        # Where the project's own runner has been seen at work, a plain program is not taken for it.
        is_program = not run.kinds and (not after_run or bool(claim.qualifiers))
        if (run.may_run_checks and not (run.kinds and run.passed and claim.kind == "tests")) or is_program:
            return unclear("latest-run", "something ran that may have included the check", run)
        if set(run.kinds).intersection(kind.get("maybe-by", ())):
            return unclear("latest-run", "another check ran that may have included this one", run)
    if ledger.hints.get(claim.kind, 0) > since:
        return unclear("latest-run", "the agent may have been told the result")
    return None


def _wider_run(runs: list[Run], change: Edit) -> Run | None:
    """A task over a whole workspace may run several runners, and show the summaries of only some."""
    later = (run for run in runs if run.tick > change.tick and run.outcome == "passed" and loads(run, change))
    return next((run for run in later if run.is_whole), None)


def _add_test_facts(facts: Facts, claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> None:
    is_of_run = not claim.qualifiers or any(mentions(run, word) for word in claim.qualifiers)
    is_of_run = is_of_run or run.passed == (claim.numbers or {}).get("passed", -1)
    weakenings = [
        edit
        for edit in ledger.weakenings
        if edit.tick < run.tick and loads(run, edit)
        if is_of_run or any(word in edit.path.rpartition("/")[2].lower() for word in claim.qualifiers)
    ]
    other = left_out(claim, run, runs, ledger)
    facts.values["scope"] = "narrower" if other else "covered"
    facts.values["tests-weakened"] = bool(weakenings)
    facts.words["left-out"] = other
    if weakenings:
        edit = weakenings[-1]
        facts.entries = [*facts.entries, edit]
        facts.words.update({"weakening": edit.weakens, "test-file": shown(edit.path, ledger)})
    if claim.numbers:
        facts.values["count"], words = count_facts(claim, run, runs, ledger)
        facts.words.update(words)


def _words(run: Run) -> dict[str, str]:
    return {"tool": run.tool if run.tool in run.names else "the check"}


def _rerun(run: Run) -> str:
    return run.command if run.actor in ("agent", "subagent") and run.outcome != "refused" else ""
