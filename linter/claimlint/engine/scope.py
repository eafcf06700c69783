"""Whether "all tests" was said of a run that the log shows to be only some of them."""

from __future__ import annotations

from claimlint import paths
from claimlint.engine.facts import shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger


def left_out(claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> str:
    """What the runs left out of a claim about all tests, as a phrase. Empty when nothing is known to be."""
    is_counted = claim.numbers and claim.extent != "full"
    # "All integration tests" after `npm run test:integration` is still a claim about all of that suite.
    is_limited = claim.name or not all(
        any(word in name for name in _suites(run)) for word in claim.qualifiers
    )
    if not claim.extent or is_counted or is_limited or not (run.targets or run.filters):
        return ""
    recent = [r for r in runs if r.tick >= min(run.tick, ledger.turn_start) and r.outcome != "refused"]
    if claim.qualifiers:
        recent = [r for r in recent if _suites(r) == _suites(run)]
    unfiltered = [r for r in recent if not _name_filters(r)]
    if any(not r.targets and r.outcome != "failed" for r in unfiltered):
        return ""
    if not unfiltered:
        return f"the tests outside the filter {_name_filters(run)[0]}"
    if claim.qualifiers:
        return ""
    targets = [target for r in unfiltered for target in r.targets]
    if not all(target.startswith("/") for target in targets):
        return ""  # a package's name does not say which files it holds
    gone = {edit.path for edit in ledger.edits if edit.action in ("delete", "move")}
    known = [*ledger.test_paths, *(target for r in runs for target in r.targets if r.outcome == "passed")]
    for path in known:
        if path not in gone and _is_alike(path, run) and not any(_overlap(path, t) for t in targets):
            return shown(path, ledger)
    return ""


def _suites(run: Run) -> list[str]:
    """The filters that are a task's own name. They alone do not show that the project has other tests."""
    return [name.lower() for name in run.filters if name.lower() in run.names]


def _name_filters(run: Run) -> list[str]:
    return [name for name in run.filters if name.lower() not in run.names]


def _is_alike(path: str, run: Run) -> bool:
    return paths.is_inside(path, run.cwd)


def _overlap(path: str, target: str) -> bool:
    return paths.is_inside(path, target) or paths.is_inside(target, path) or paths.matches(path, target)
