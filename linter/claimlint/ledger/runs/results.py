"""Turns a job, with its share of the output and the way its step ended, into runs."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.outcomes import with_result
from claimlint.ledger.runs.relayed import names_of
from claimlint.ledger.statuses import SKIPPED
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from claimlint.ledger.entries import Run
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.jobs import Job
    from claimlint.ledger.runs.outcomes import Ending

_FILES_PER_NAME = 3
_START = 2000  # a server says where it listens within this many characters


def runs_of_job(job: Job, base: Run, ending: Ending, shares_step: bool, catalog: Catalog) -> Iterator[Run]:
    """The run that was asked for, after those of any other checks that it set off."""
    if ending.code != SKIPPED:
        yield from _extras(job, base, ending, catalog)
    if job.role != "hooks" and (job.kind or not job.call.idle):
        run = _own_run(job, base, ending, shares_step, catalog)
        _describe(run, job, catalog)
        yield run


def _extras(job: Job, base: Run, ending: Ending, catalog: Catalog) -> Iterator[Run]:
    for tool in job.extras:
        # An exit code of 0 speaks for every tool that a task started. Any other does not say which failed.
        inner = ending.replace(code=0 if ending.code == 0 else None, is_last=False)
        inner.doubtful = bool(ending.code) or (ending.doubtful and ending.code is None)
        view = job.view.replace(alone=False, owns_end=False)
        run = with_result(base, tool.verifier, tool.reading, view, inner, catalog)
        if run.outcome != "unclear":
            run.names, run.targets = names_of(tool), job.call.targets
            yield run


def _own_run(job: Job, base: Run, ending: Ending, shares_step: bool, catalog: Catalog) -> Run:
    may_be_anothers_failure = (shares_step or job.failed_elsewhere) and ending.code not in (None, 0, SKIPPED)
    if may_be_anothers_failure and job.reading.outcome not in ("failed", "trouble"):
        ending = ending.replace(code=None, doubtful=True)
    if job.call.watches and ending.code is None:
        ending = ending.replace(state="running")
    run = with_result(base, job.verifier, job.reading, job.view, ending, catalog)
    if job.call.idle and run.outcome in ("passed", "unclear"):
        summary = "it was told to run nothing"
        return base.replace(tool=run.tool, kinds=run.kinds, outcome="empty", summary=summary)
    return run


def _describe(run: Run, job: Job, catalog: Catalog) -> None:
    """Add what the call's words say of the run, and what its output shows besides a result."""
    call, view = job.call, job.view
    run.names = list(dict.fromkeys([*call.names, *(name for tool in job.tools for name in names_of(tool))]))
    run.targets, run.filters = () if _ignored_its_targets(job) else call.targets, call.filters
    # A task that is seen to run other checks too may have run more in the part that was cut off.
    run.may_run_checks = call.may_run_checks or (bool(job.extras) and view.trimmed)
    run.may_run_checks |= job.role == "program" and bool(job.tools)  # it ran tests, so it may have run more
    if call.uses_browser:
        run.uses_browser = True
    if "tests" in run.kinds:
        run.excludes, run.reruns_failed = call.excludes, call.reruns_failed
        if run.passed is None or job.reading.by_line:
            _count_listed(run, job, catalog)
    elif "ci" in run.kinds:
        text = f"{run.command}\n{view.text}"
        run.refs = _first_matches(job.verifier.get("refs", ()), text)
        run.title = "".join(_first_matches(job.verifier.get("titles", ()), text)[:1]).rstrip("….")
    elif not run.kinds:
        listens = (
            call.may_serve
            and view.alone
            and find_hits(view.text[:_START], catalog.general["listening"], catalog)
        )
        run.starts_server = call.serves or bool(listens)


def _ignored_its_targets(job: Job) -> bool:
    """Whether it ran far more test files than it was given. A name may fit a few files in other folders."""
    loaded = sum(int(hit.groups.get("loaded", 0)) for hit in job.reading.hits)
    targets = job.call.targets
    is_file = compiled(r"[^*{]*\.(?:test|spec)\.\w+").fullmatch
    return bool(targets) and loaded > _FILES_PER_NAME * len(targets) and all(map(is_file, targets))


def _count_listed(run: Run, job: Job, catalog: Catalog) -> None:
    """Count the tests of a listing, or the lines of those that passed, unless the tool gives a total."""
    view, verifiers = job.view, [job.verifier, *(tool.verifier for tool in job.tools)]
    rules = [rule for verifier in verifiers for rule in verifier.get("listings", ())]
    hits = find_hits(view.text, rules, catalog)
    if totals := [hit.counts["total"] for hit in hits if "total" in hit.counts]:
        run.listed = sum(totals)
    elif hits:
        run.listed, run.complete = len(hits), run.complete and not (view.trimmed or view.filtered)


def _first_matches(patterns: Sequence[str], text: str) -> list[str]:
    matches = (compiled(pattern).search(text) for pattern in patterns)
    return list(dict.fromkeys(match[1] for match in matches if match and match[1]))
