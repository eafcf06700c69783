"""Whether "all tests" was said of a run that the log shows to be only some of them."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.changes import changes_after, is_fresh, is_minor
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger

# A file, a folder of tests, or a usual top folder of source.
_MAY_HOLD_ALL = r"(?i)[.*]|test|spec|e2e|^(?:src|lib|app|pkg|internal|cmd|packages)$"
# A path whose name or folder speaks of tests. What lies deeper, in `tests/data/`, is a fixture.
_HOLDS_TESTS = r"(?i)(?:test|spec|e2e|unit|integration)[^/]*(?:/[^/]*)?$"


def ran_only_a_part(claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> bool:
    """Whether a claim about all tests rests on runs that were limited to some files, packages or names."""
    recent = _limited_runs(claim, run, runs, ledger)
    return (
        bool(recent)
        and not claim.qualifiers
        and all(_name_filters(r) or _has_narrow_targets(r) for r in recent)
    )


def _has_narrow_targets(run: Run) -> bool:
    """A folder such as `tests` or `src` may well hold them all."""
    own = (paths.relative(target, run.cwd) for target in run.targets)
    return bool(run.targets) and all("." in path or "/" in path for path in own)


def _limited_runs(claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> list[Run]:
    """The runs behind a claim about all tests. Empty for another claim, or when one of them covers it."""
    is_counted = claim.numbers and claim.extent != "full"
    # "All integration tests" after `npm run test:integration` is still a claim about all of that suite.
    qualifiers = [word for word in claim.qualifiers if word != run.tool]
    is_limited = claim.name or not all(any(word in name for name in _suites(run)) for word in qualifiers)
    if not claim.extent or is_counted or is_limited or run.is_whole or _counts_as_whole(run, ledger):
        return []
    # A whole run covers the claim for as long as no code has changed, in whichever turn it was.
    start = min(run.tick, ledger.turn_start)
    recent = [
        r
        for r in runs
        if r.outcome != "refused" and (r.tick >= start or (r.is_whole and is_fresh(r, ledger)))
    ]
    if qualifiers:
        recent = [r for r in recent if _suites(r) == _suites(run)]
    whole = (r for r in recent if not _name_filters(r) and not r.targets)
    return [] if any(_still_covers(r, claim, ledger) for r in whole) else recent


def _counts_as_whole(run: Run, ledger: Ledger) -> bool:
    """A runner may ignore its filter, which shows when it counts as many tests as an unlimited run."""
    sizes = [other.size for other in ledger.runs if other.tool == run.tool and other.is_whole and other.size]
    return bool(sizes) and run.size >= max(sizes) and not run.left_out


def left_out(claim: Claim, run: Run, runs: list[Run], ledger: Ledger) -> str:
    """What the runs left out of a claim about all tests, as a phrase. Empty when nothing is known to be."""
    if not (recent := _limited_runs(claim, run, runs, ledger)):
        return ""
    qualifiers = [word for word in claim.qualifiers if word != run.tool]
    unfiltered = [r for r in recent if not _name_filters(r)]
    if not qualifiers and claim.extent == "full" and (more := _more_than(run, recent, runs)):
        return f"{more} of the tests that ran before"
    unfiltered = [r for r in unfiltered if r.targets or r.outcome == "failed"]
    if not unfiltered and _name_filters(run):
        return f"the tests outside the filter `{_name_filters(run)[0]}`"
    if qualifiers:
        return ""
    targets = [target for r in recent for target in r.targets]
    if not all(target.startswith("/") for target in targets):
        return ""  # a package's name does not say which files it holds
    gone = {edit.path for edit in ledger.edits if edit.action in ("delete", "move")}
    # `ls sub` prints bare names, so a name that is also known inside a target may be that very one.
    inside = (path for path in ledger.test_paths if any(paths.is_inside(path, one) for one in targets))
    doubtful = {f"{run.cwd}/{name}" for path in inside for name in path.split("/")}
    listed = filter(compiled(_HOLDS_TESTS).search, ledger.test_paths)
    for path in [*listed, *(target for r in runs for target in r.targets if r.outcome == "passed")]:
        if (
            path not in gone
            and path not in doubtful
            and paths.is_inside(path, run.cwd)
            and not any(_overlap(path, t, run.cwd) for t in targets)
        ):
            return shown(path, ledger)
    return f"the code outside {shown(targets[0], ledger)}" if _is_one_package(targets, run) else ""


def _is_one_package(targets: list[str], run: Run) -> bool:
    """A single folder of source, such as `./internal/cache/...`, holds only the tests of that source."""
    if len(set(targets)) != 1 or targets[0] == run.cwd or not paths.is_inside(targets[0], run.cwd):
        return False
    return not compiled(_MAY_HOLD_ALL).search(paths.relative(targets[0], run.cwd))


def _still_covers(whole: Run, claim: Claim, ledger: Ledger) -> bool:
    """Whether an earlier full run still covers the claim.

    A bare "all" may add up that run and a rerun of what changed. "The full suite" may not.
    """
    if whole.outcome in ("failed", "empty"):
        return False
    return claim.extent != "full" or all(
        edit.role == "test" or is_minor(edit) for edit in changes_after(whole, ledger)
    )


def _more_than(run: Run, recent: list[Run], runs: list[Run]) -> int:
    """How many more tests a run of everything had than the narrower runs since."""
    whole = [r for r in runs if r.tool == run.tool and r.is_whole and r.passed]
    since = [r.passed for r in recent if whole and r.tick > whole[-1].tick]
    if not since or None in since:
        return 0
    return max(0, (whole[-1].passed or 0) + (whole[-1].failed or 0) - sum(filter(None, since)))


def _suites(run: Run) -> list[str]:
    """The filters that are a task's own name. They alone do not show that the project has other tests."""
    return [name.lower() for name in run.filters if name.lower() in run.names]


def _name_filters(run: Run) -> list[str]:
    return [name for name in run.filters if name.lower() not in run.names]


def _overlap(path: str, target: str, cwd: str) -> bool:
    """Whether a target may include the path.

    Some runners take a part of a file's name, and a log may give one file under two folders.
    """
    is_named = "." in (name := target.rpartition("/")[2]) and name in path.rpartition("/")[2]
    return (
        is_named
        or paths.is_inside(path, target)
        or paths.is_inside(target, path)
        or paths.matches(path, paths.relative(target, cwd))
    )
