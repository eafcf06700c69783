"""A failure stays open until a run that includes the failed tests passes."""

from __future__ import annotations

from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.entries import Run

_BY_NAME = r"\w*Name[~=]"  # as in .NET's `FullyQualifiedName~Pager`


def open_failures(runs: Sequence[Run]) -> list[Run]:
    """The failed checks that no later run has tried again, oldest first."""
    failed = (run for run in runs if run.outcome == "failed" and run.kinds)
    return [run for run in failed if not _was_retried(run, reruns_of(run, runs))]


def reruns_of(failure: Run, runs: Sequence[Run]) -> list[Run]:
    """The later checks of its kind that gave a result."""
    later = (run for run in runs if run.tick > failure.tick and run.is_conclusive)
    return [run for run in later if failure.kinds[0] in (*run.kinds, *run.implies)]


def includes(run: Run, other: Run) -> bool:
    """Whether their commands show that a run included all that another one checked."""
    if _counts_fewer(run, other):
        return False
    if run.command == other.command:
        return _nested(run.cwd, other.cwd)
    if run.tool != other.tool or not set(run.filters) <= set(other.filters):
        return False
    own = [target for target in run.targets if target.startswith("/")] or run.targets
    if not own:
        return paths.is_inside(other.cwd, run.cwd) or (bool(other.targets) and _nested(run.cwd, other.cwd))
    return all(any(paths.is_inside(target, one) for one in own) for target in other.targets or [other.cwd])


def _counts_fewer(run: Run, other: Run) -> bool:
    """Whether the run had fewer tests because of a subfolder or a filter that its command does not show."""
    is_limited = run.cwd != other.cwd or (run.left_out or 0) > (other.left_out or 0)
    return is_limited and 0 < run.size < other.size


def never_rerun(failure: Run, reruns: Sequence[Run]) -> bool:
    """Whether the log shows that the later runs missed a failed test, rather than leaving it in doubt."""
    if any(all(_reaches(run, test, failure) is False for run in reruns) for test in failure.failing):
        return True
    counts = [run.passed for run in reruns]
    if failure.failed and None not in counts and sum(filter(None, counts)) < failure.failed:
        return True
    return bool(failure.failed) and all(_is_apart(run, failure) for run in reruns)


def is_among(path: str, tests: Sequence[str], failure: Run) -> bool:
    """Whether the failure may be of these tests in this file. Without their names, of any test in it."""
    if len(failure.failing) < (failure.failed or 1):
        return True
    for failing in failure.failing:
        place, name = _place_and_name(failing)
        is_named = not (tests and name) or any(test in name or name in test for test in tests)
        if is_named and (not _is_file(place) or path.endswith("/" + place.rpartition("/")[2])):
            return True
    return False


def _was_retried(failure: Run, reruns: Sequence[Run]) -> bool:
    if any(includes(run, failure) or _is_as_wide(run, failure) for run in reruns):
        return True
    passes = [run for run in reruns if run.outcome == "passed"]
    if not failure.failed and not failure.failing and "tests" in failure.kinds:
        return bool(passes)  # no test failed: the runner could not start, or the code did not compile
    is_listed = len(failure.failing) >= (failure.failed or 1)
    return is_listed and all(any(_reaches(run, test, failure) for run in passes) for test in failure.failing)


def _is_as_wide(run: Run, failure: Run) -> bool:
    """Whether the run is as wide as the failed one, for commands such as `make test` and `pytest tests`."""
    if _is_apart(run, failure):
        return False
    if run.size and failure.size:
        return run.reruns_failed or run.size >= failure.size
    return run.reruns_failed or run.is_whole


def _is_apart(run: Run, failure: Run) -> bool:
    """Whether the run was of another language, folder or files, or left tests out by name."""
    if run.covers and failure.covers and set(run.covers).isdisjoint(failure.covers):
        return True
    if run.excludes and not set(run.filters) <= set(failure.filters):
        return True
    if run.tool == failure.tool and run.targets and failure.targets:
        return not any(_nested(one, other) for one in run.targets for other in failure.targets)
    return bool(run.home and failure.home) and not _nested(run.home, failure.home)


def _reaches(run: Run, failing: str, failure: Run) -> bool | None:
    """Whether the run included a test that failed. None when its command does not tell."""
    if _is_apart(run, failure):
        return False
    place, name = _place_and_name(failing)
    is_named = name or ("/" not in place and not _is_file(place))  # `Shop.Tests.Pager.LastPage`
    answers = [_in_targets(run, place, failure.cwd), _in_filters(run, failing if is_named else "", failure)]
    if False in answers:
        return False
    is_unclear = run.is_whole and (run.tool != failure.tool or _counts_fewer(run, failure))
    return None if None in answers or is_unclear else True


def _in_targets(run: Run, place: str, cwd: str) -> bool | None:
    if not run.targets:
        return True
    for target in run.targets:
        shown = paths.relative(target, run.cwd)
        # A Go package is printed with its module in front, and a pattern may be a part of a file's name.
        if place and (
            paths.is_inside(paths.resolve(place, cwd), target) or shown in place or target.endswith(place)
        ):
            return True
    are_paths = all(target.startswith("/") and "*" not in target for target in run.targets)
    return False if are_paths and ("/" in place or _is_file(place)) else None


def _in_filters(run: Run, failing: str, failure: Run) -> bool | None:
    filters = [compiled(_BY_NAME).sub("", one) for one in run.filters if one not in failure.filters]
    if not filters:
        return True
    if not failing or any(one.lower() in run.names or one[:1] == "-" or "=" in one for one in filters):
        return None  # a task's name such as `test:unit`, a flag, or a trait such as `Category=Fast`
    text = failing.lower()
    for one in filters:
        for choice in compiled(r"\|| or |,").split(one.lower()):
            if all(word in text for word in compiled(r"[^\W_]+").findall(choice) if word != "and"):
                return True
    return False


def _place_and_name(failing: str) -> tuple[str, str]:
    place, both, name = failing.partition("::")
    return (place, name) if both or _is_file(place) or "." in place.partition("/")[0] else ("", place)


def _is_file(place: str) -> bool:
    return compiled(r"\S+\.[a-z]{1,4}").fullmatch(place) is not None


def _nested(one: str, two: str) -> bool:
    return paths.is_inside(one, two) or paths.is_inside(two, one)
