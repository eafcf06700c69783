"""Facts for a claim that a check passes."""

from __future__ import annotations

from claimlint.claims.subjects import NAMED
from claimlint.engine.counts import count_facts
from claimlint.engine.facts import Facts, changes_since, shown, unclear
from claimlint.engine.scope import left_out
from claimlint.events import Command
from claimlint.ledger.runs import runs_of
from claimlint.shell.scan import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook, Table


def resolved(claim: Claim, ledger: Ledger, book: Rulebook) -> Claim | None:
    """Give a claim that only names something the kind of that check. None when it names no check."""
    if claim.kind != NAMED:
        return claim
    runs = [run for run in ledger.runs[::-1] if run.kinds and _bears_name(run, claim.name)]
    if not runs:
        asked = Command(line=0, command=claim.name, exit_code=0)
        runs = [run for run in runs_of(asked, scan(claim.name, "", "posix", book), book) if run.kinds]
        runs = [run for run in runs if run.kinds[0] != "request"]
    return claim.but(kind=runs[0].kinds[0]) if runs else None


def _bears_name(run: Run, name: str) -> bool:
    return name in run.names or (" " in name and name in run.command.lower())


def check_facts(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    wanted = {claim.kind, *kind.get("met-by", ())}
    runs = [run for run in ledger.runs if wanted.intersection(run.kinds) or _implies(run, wanted)]
    meant = _meant(claim, runs)
    run = _deciding(claim, meant or runs, bool(meant), ledger)
    if run is None:
        return _without_run(claim, kind, ledger)
    outcome = run.outcome if wanted.intersection(run.kinds) else "passed"
    changes = changes_since(run.tick, ledger, run.covers) if kind.get("ages", True) else []
    if outcome != "passed" or changes:
        since = max(run.tick, changes[-1].tick if changes else 0)
        if other := _other_source(claim, kind, since, ledger, after_run=True):
            return other
    if outcome == "unclear":
        return unclear("latest-run", f"the log does not show how the last {kind['noun']} ended", run)
    facts = Facts(values={"latest-run": outcome}, entries=[run], words=_words(run, kind), rerun=_rerun(run))
    if outcome == "passed":
        facts.values["changed-since-run"] = bool(changes)
        if changes:
            facts.entries = [run, changes[-1]]
            facts.words["path"] = shown(changes[-1].path, ledger)
    if claim.kind == "tests" and outcome == "passed":
        _add_test_facts(facts, claim, run, runs, ledger)
    return facts


def _implies(run: Run, wanted: set[str]) -> bool:
    """Tests that ran were built first, whether or not they passed."""
    return bool(wanted.intersection(run.implies)) and (run.outcome == "passed" or bool(run.passed))


def _meant(claim: Claim, runs: list[Run]) -> list[Run]:
    """The runs that the claim's own words pick out, and those that take them in."""
    if claim.name:
        exact = [run for run in runs if " " in claim.name and claim.name in run.command.lower()]
        named = exact or [run for run in runs if _bears_name(run, claim.name)]
    else:
        named = [run for run in runs if any(_mentions(run, word) for word in claim.qualifiers)]
    tools = {(run.tool, run.cwd) for run in named}
    ticks = {run.tick for run in named}
    return [run for run in runs if run.tick in ticks or ((run.tool, run.cwd) in tools and _is_whole(run))]


def _mentions(run: Run, word: str) -> bool:
    return len(word) > 2 and any(word in text.lower() for text in (*run.names, *run.targets, *run.filters))


def _is_whole(run: Run) -> bool:
    return not run.targets and not run.filters


def _deciding(claim: Claim, runs: list[Run], are_meant: bool, ledger: Ledger) -> Run | None:
    """The run that the claim stands or falls by: the last, unless the claim fits another that still holds."""
    if not runs:
        return None
    last = runs[-1]
    count = (claim.numbers or {}).get("passed")
    holding = [run for run in runs if run.outcome == "passed" and not _is_outdated(run, runs, ledger)]
    if fitting := [run for run in holding if count and run.passed == count]:
        return fitting[-1]
    is_vague = bool(claim.name or claim.qualifiers) and not are_meant
    if holding and (last.outcome != "failed" or is_vague or last.tool != holding[-1].tool):
        return holding[-1]
    if last.outcome in ("refused", "empty"):
        return next((run for run in runs[::-1] if run.outcome in ("unclear", "failed")), last)
    return last


def _is_outdated(run: Run, runs: list[Run], ledger: Ledger) -> bool:
    refuted = any(r.tick > run.tick and r.outcome == "failed" and r.command == run.command for r in runs)
    return refuted or bool(changes_since(run.tick, ledger, run.covers))


def _without_run(claim: Claim, kind: Table, ledger: Ledger) -> Facts:
    changes = changes_since(0, ledger)
    if other := _other_source(claim, kind, changes[-1].tick if changes else 0, ledger, after_run=False):
        return other
    if not changes and ledger.gap:
        return unclear("latest-run", ledger.gap)
    if not changes and "hearsay" in ledger.hints:
        return unclear("latest-run", "it changed no code, and may be passing on a result that it read")
    return Facts(values={"latest-run": "none"}, entries=changes[-1:], words={"tool": f"the {kind['noun']}"})


def _other_source(claim: Claim, kind: Table, since: int, ledger: Ledger, *, after_run: bool) -> Facts | None:
    """Something later than `since` that may have given the result unseen."""
    for run in ledger.runs[::-1]:
        if run.tick <= since or run.outcome == "refused":
            continue
        # Where the project's own runner has been seen at work, a plain program is not taken for it.
        is_program = not run.kinds and (not after_run or bool(claim.qualifiers))
        if (run.opaque and not (run.kinds and run.passed and claim.kind == "tests")) or is_program:
            return unclear("latest-run", "something ran that may have included the check", run)
        if set(run.kinds).intersection(kind.get("maybe-by", ())) and run.outcome != "failed":
            return unclear("latest-run", "another check ran that may have included this one", run)
    if ledger.hints.get(claim.kind, 0) > since:
        return unclear("latest-run", "the agent may have been told the result")
    return None


def _add_test_facts(facts: Facts, claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> None:
    other = left_out(claim, run, runs, ledger)
    facts.values["scope"] = "narrower" if other else "covered"
    facts.values["tests-weakened"] = bool(ledger.weakenings)
    facts.words["left-out"] = other
    if ledger.weakenings:
        edit = ledger.weakenings[-1]
        facts.entries = [*facts.entries, edit]
        facts.words.update({"weakening": edit.weakens, "test-file": shown(edit.path, ledger)})
    if claim.numbers:
        facts.values["count"], words = count_facts(claim, run, runs, ledger)
        facts.words.update(words)


def _words(run: Run, kind: Table) -> dict[str, str]:
    return {"tool": run.names[0] if run.names else f"the {kind['noun']}"}


def _rerun(run: Run) -> str:
    return run.command if run.actor in ("agent", "subagent") and run.outcome != "refused" else ""
