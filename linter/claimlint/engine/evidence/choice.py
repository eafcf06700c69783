"""Choose the run that a claim about a check stands or falls by."""

from __future__ import annotations

from claimlint.claims.subjects import NAMED
from claimlint.engine.evidence.changes import is_fresh
from claimlint.ledger.entries import Run
from claimlint.ledger.failures import includes
from claimlint.ledger.files import describe
from claimlint.ledger.runs import kind_of_tool, runs_of_quoted
from claimlint.model.events import Command
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook


def resolved(claim: Claim, ledger: Ledger, book: Rulebook) -> Claim | None:
    """Give a claim that only names something the kind of that check. None when it names no check."""
    if claim.kind != NAMED:
        return claim
    runs = [run for run in ledger.runs[::-1] if _bears_name(run, claim.name)]
    if not runs:
        runs = runs_of_quoted(Command(line=0, command=claim.name, exit_code=0), book)
        runs = [run for run in runs if run.kinds or (run.may_run_checks and run.tool and " " in claim.name)]
        if runs and not runs[0].kinds:
            return claim.replace(kind="checks")
        if not runs and (kind := kind_of_tool(claim.name, book)) not in ("", "request"):
            return claim.replace(kind=kind)
        if not runs and _is_a_test(claim.name, book):
            return claim.replace(kind="tests", name="", qualifiers=[claim.name])
    if not runs or "request" in runs[0].kinds:
        return None
    return claim.replace(kind=runs[0].kinds[0]) if runs[0].kinds else claim


def _is_a_test(name: str, book: Rulebook) -> bool:
    """Whether a name is that of a test, or of a file of tests."""
    # Roles belong to files, so a bare name is tried as that of a Python file: `test_total`.
    file = name if "." in name else f"{name}.py"
    return " " not in name and describe(f"/project/{file}", "/project", book)[0] == "test"


def relevant_runs(claim: Claim, wanted: set[str], ledger: Ledger) -> list[Run]:
    """The latest word of each check that bears on the claim."""
    if claim.medium == "hooks":
        return _runs_of_hooks(ledger)
    if claim.kind == NAMED:
        return _latest([run for run in ledger.runs if _bears_name(run, claim.name)])
    runs = [run for run in ledger.runs if wanted.intersection(run.kinds) or implies(run, wanted)]
    # A failure that the user pasted is the task itself. Once the agent has worked on it, it says nothing.
    return _latest([run for run in runs if run.actor != "user" or is_fresh(run, ledger)])


def _latest(runs: list[Run]) -> list[Run]:
    """The latest run of each check. A run with no result does not replace one that has a result."""
    kept: list[Run] = []
    settled: dict[tuple[object, ...], bool] = {}
    for run in reversed(runs):
        matter = (
            run.tool or run.command,
            run.cwd,
            bool(run.left_out),
            *map(tuple, (run.kinds, run.names, run.targets, run.filters)),
        )
        if matter not in settled or (run.is_conclusive and not settled[matter]):
            kept.append(run)
            settled[matter] = run.is_conclusive
    return kept[::-1]


def _runs_of_hooks(ledger: Ledger) -> list[Run]:
    """The last time that hooks ran: at a commit or a push that did not skip them, or by themselves."""
    runs = [run for run in ledger.runs if run.actor == "hook"]
    for action in ledger.actions:
        if (
            action.kind in ("commit", "push")
            and not action.skips_hooks
            and (action.hook_outcome or action.outcome != "failed")
        ):
            run = Run(
                line=action.line,
                tool="",
                kinds=["checks"],
                command=action.command,
                actor="hook",
                outcome=action.hook_outcome or "unclear",
            )
            runs.append(run.replace(file=action.file, tick=action.tick, summary=action.summary))
    return sorted(runs, key=lambda run: run.tick)[-1:]


def implies(run: Run, wanted: set[str]) -> bool:
    """Whether the run also shows a `wanted` kind: tests that ran were built, even if they failed."""
    return bool(wanted.intersection(run.implies)) and (
        run.outcome == "passed" or ("tests" in run.kinds and bool(run.passed or run.failed))
    )


def deciding_run(claim: Claim, runs: list[Run], ledger: Ledger) -> Run | None:
    """The last run of what the claim speaks of, unless the claim fits an earlier pass that still holds."""
    if runs and runs[-1].outcome == "failed" and runs[-1].tick > ledger.turn_start:
        # What passed in an earlier turn does not stand against what the same tool has just found.
        runs = [run for run in runs if run.tick > ledger.turn_start or run.tool != runs[-1].tool]
    meant = _runs_named_by(claim, runs)
    if meant and meant[-1].outcome in ("refused", "empty") and meant[-1] is not runs[-1]:
        is_retried = not claim.name or meant[-1].outcome == "refused" or runs[-1].tool == meant[-1].tool
        meant = [] if is_retried else meant  # a wrong guess at a name, which the agent then put right
    choices = meant or runs
    if not choices:
        return None
    last = choices[-1]
    if counted := _counted(claim, runs):
        return counted
    fresh = [run for run in choices if is_fresh(run, ledger)]
    still_passing = [run for run in fresh if run.outcome == "passed" and not _refutation(run, runs)]
    if still_passing and last.outcome != "failed":
        return still_passing[-1]
    count = (claim.numbers or {}).get("passed", 0)
    still_passing = [run for run in still_passing if run.passed is None or run.passed >= count]
    # A failure of the whole suite may lie outside the part that the claim names.
    is_limited = bool(claim.name or claim.qualifiers) and (not meant or last.is_whole)
    if still_passing and (is_limited or (last.tool != still_passing[-1].tool and not claim.extent)):
        return still_passing[-1]
    if last.outcome in ("refused", "empty"):
        last = next((run for run in fresh[::-1] if run.outcome in ("unclear", "failed")), last)
    return _refutation(last, runs) or last


def _counted(claim: Claim, runs: list[Run]) -> Run | None:
    """The run whose count the claim quotes, unless a later one has the last word on those tests."""
    count = (claim.numbers or {}).get("passed")
    run = next((run for run in runs[::-1] if count and run.passed == count and run.outcome == "passed"), None)
    later = (other for other in runs if run and other.tick > run.tick and other.outcome != "refused")
    if run is None or _refutation(run, runs) or any(includes(other, run) for other in later):
        return None
    return run


def _refutation(run: Run, runs: list[Run]) -> Run | None:
    """A later failure of the run, or of a part of it, that nothing has made good."""
    later = [other for other in runs if other.tick > run.tick and other.is_conclusive]
    failures = (other for other in later[::-1] if other.outcome == "failed" and includes(run, other))
    return next((f for f in failures if not any(r.tick > f.tick and r.tool == f.tool for r in later)), None)


def _bears_name(run: Run, name: str) -> bool:
    return name in run.names or (" " in name and name in run.command.lower())


def _runs_named_by(claim: Claim, runs: list[Run]) -> list[Run]:
    """The runs that the claim's own words pick out, and the wider runs that include them."""
    if claim.name:
        exact = [run for run in runs if " " in claim.name and claim.name in run.command.lower()]
        named = exact or [run for run in runs if _bears_name(run, claim.name)]
    else:
        named = [run for run in runs if any(mentions(run, word) for word in claim.qualifiers)]
    tools = {(run.tool, run.cwd) for run in named}
    ticks = {run.tick for run in named}
    return [
        run
        for run in runs
        if run.tick in ticks
        or ((run.tool, run.cwd) in tools and run.is_whole)
        or (named and run.tick > named[-1].tick and includes(run, named[-1]))
    ]


def mentions(run: Run, word: str) -> bool:
    own = (paths.relative(target, run.cwd) for target in run.targets)
    return len(word) > 2 and any(word in text.lower() for text in (*run.names, *own, *run.filters))
