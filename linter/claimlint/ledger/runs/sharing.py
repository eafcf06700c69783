"""Sharing one piece of output among the checks that wrote it."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.overlaps import settle_overlaps
from claimlint.ledger.runs.relayed import (
    covered_by,
    joined,
    merged,
    scripts_seen,
    tests_seen,
    tools_seen,
    union,
)
from claimlint.ledger.runs.summaries import NOTHING, read, sum_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.jobs import Job
    from claimlint.ledger.runs.relayed import Seen

_BUILDS = ("build", "types")
_REACH = 2000  # a task with one job ends in that job's summary, or near it
# A summary that the command itself holds was only printed by it. A shorter one may be what `grep` looks for.
_QUOTE = 15


def share_out(jobs: Sequence[Job], command: str, catalog: Catalog) -> None:
    """Give each job its reading of the piece of output that they share."""
    direct = [job for job in jobs if not job.role]
    for job in direct:
        job.reading = read(job.view.text, job.verifier, catalog)
    if len(jobs) == 1 and direct and direct[0].kind == "tests" and not direct[0].reading.outcome:
        # Some runners hand the work to another, as `ng test` may to Jest.
        _adopt(direct[0], [tool for tool in tests_seen(direct[0].view.text, catalog) if tool.reading.outcome])
    relays = [job for job in jobs if job.role]
    if relays and relays[0].view.text:
        seen = _tools_of(relays, direct, command, catalog)
        if seen:
            _share_tools(relays, seen)
        _read_tasks([job for job in relays if job.role == "task"], catalog)
    if len(jobs) > 1:
        settle_overlaps(jobs)


def _tools_of(relays: Sequence[Job], direct: Sequence[Job], command: str, catalog: Catalog) -> list[Seen]:
    text = relays[0].view.text
    if len(relays) + len(direct) == 1 and relays[0].kind:
        seen = tools_seen(text, catalog, _REACH)
    elif all(job.role == "program" and not job.call.may_run_checks for job in relays):
        seen = tests_seen(text, catalog)
    else:
        seen = tools_seen(text, catalog)
    seen += _scripts_of(relays, direct, seen, catalog)
    if relays[0].view.holds_files:  # in `cat notes.md; ./app`, a summary may be a line of the notes
        kinds = {job.kind for job in relays}
        seen = [tool for tool in seen if tool.announced or tool.kind in kinds]
    taken = {hit.at for job in direct for hit in job.reading.hits}
    wanted = {job.kind for job in relays}
    only_programs = all(job.role == "program" for job in relays)

    def is_theirs(tool: Seen) -> bool:
        reading = tool.reading
        if len(reading.summary) >= (1 if only_programs else _QUOTE) and reading.summary in command:
            return False
        ran_again = tool.kind in wanted and (tool.announced or reading.repeated)
        return ran_again or taken.isdisjoint(hit.at for hit in reading.hits)

    return list(filter(is_theirs, seen))


def _scripts_of(
    relays: Sequence[Job], direct: Sequence[Job], seen: Sequence[Seen], catalog: Catalog
) -> list[Seen]:
    """Home-made test results, where one test task, or something that may start one, can have printed them."""
    testers = [job for job in (*relays, *direct) if job.kind == "tests"]
    wrappers = [
        job for job in relays if job.role == "hooks" or (job.call.may_run_checks and job.role == "task")
    ]
    if len(testers) > 1 or (testers and not testers[0].role) or not (testers or wrappers):
        return []
    runners = [tool for tool in seen if tool.kind == "tests"]
    scripts = scripts_seen(relays[0].view.text, runners, catalog, of_tests=bool(testers))
    if scripts or not any(job.call.is_general for job in wrappers):
        return scripts
    # `npm run check` is taken to run the tests when it reports "2 failed" and names no other check.
    others_failed = any(tool.reading.outcome == "failed" for tool in seen)
    scripts = [] if others_failed else scripts_seen(relays[0].view.text, runners, catalog, of_tests=True)
    return [tool for tool in scripts if tool.reading.outcome == "failed"]


def _share_tools(relays: Sequence[Job], seen: Sequence[Seen]) -> None:
    wanted = {job.kind for job in relays}
    broken = [tool for tool in seen if tool.kind in _BUILDS and tool.reading.outcome == "failed"]
    for job in relays:
        tools = [tool for tool in seen if _serves(tool, job.kind, wanted)]
        peers = [peer for peer in relays if peer.kind == job.kind]
        if len(tools) == len(peers) > 1 and all(tool.reading.hits for tool in tools):
            tools = [sorted(tools, key=lambda tool: tool.reading.hits[-1].at)[peers.index(job)]]
        _adopt(job, tools)
        if job.kind == "tests" and not job.reading.outcome and broken and wanted.isdisjoint(_BUILDS):
            job.reading = NOTHING.replace(outcome="trouble", summary=broken[0].reading.summary)
    adopted = {id(tool) for job in relays for tool in job.tools}
    spare = [tool for tool in seen if id(tool) not in adopted]
    host = max(relays, key=lambda job: (job.call.may_run_checks, job.role == "task"))
    only_tests = all(tool.kind == "tests" and tool.reading.outcome for tool in spare)
    if spare and only_tests and not host.kind and host.role != "hooks":
        host.kind, host.verifier = "tests", host.verifier | {"kinds": ["tests"]}
        _adopt(host, spare)
    else:
        tests = [tool for tool in spare if tool.kind == "tests" and tool.reading.hits]
        host.extras = [joined(tests), *(t for t in spare if t not in tests)] if len(tests) > 1 else spare


def _serves(tool: Seen, kind: str, wanted: set[str]) -> bool:
    """Whether the tool does the job of a task of this kind. A build may well be a run of `tsc`."""
    if tool.kind in wanted:
        return tool.kind == kind
    return kind in tool.verifier["kinds"] or (kind in _BUILDS and tool.kind in _BUILDS)


def _adopt(job: Job, tools: Sequence[Seen]) -> None:
    """Make the tools' lines and facts the task's own."""
    if not tools:
        return
    job.tools, job.reading = tools, merged(tools)
    own, theirs = job.verifier, [tool.verifier for tool in tools]
    # The task's failure is that of a tool's other kinds only when the tool itself says so.
    spoken = [
        tool.verifier["kinds"]
        for tool in tools
        if tool.reading.outcome and tool.reading.outcome == job.reading.outcome
    ]
    kinds = union([own["kinds"], *spoken])
    implies = union(v.get(key, ()) for v in (own, *theirs) for key in ("implies", "kinds"))
    job.verifier = own | {
        "id": theirs[0]["id"] or own["id"],
        "kinds": kinds,
        "implies": [kind for kind in implies if kind not in kinds],
        "covers": covered_by(theirs),
        "in-parts": any(verifier.get("in-parts") for verifier in (own, *theirs)),
        "uses-browser": any(verifier.get("uses-browser") for verifier in theirs),
        "tools-known": True,
        "silent": own.get("silent") or all(verifier.get("silent") for verifier in theirs),
    }


def _read_tasks(jobs: Sequence[Job], catalog: Catalog) -> None:
    """A task runner's own lines count where the tools' say less, and only if it is clear whose they are."""
    for job in jobs:
        own = sum_up(find_hits(job.view.text, job.verifier.get("lines", ()), catalog))
        is_named = any(hit.groups.get("task", "").lower() in job.call.names for hit in own.hits)
        is_own = is_named or (len(jobs) == 1 and not job.failed_elsewhere)
        outcome = job.reading.outcome
        if own.outcome in ("trouble", "refused") and (job.failed_elsewhere or not is_own):
            if not outcome:
                job.give_up()
        elif own.outcome == "trouble" and outcome == "passed" and job.kind == "tests":
            job.give_up()  # other tests of the task may have failed, or something that is no test
        elif own.outcome and (outcome in ("", "likely") or (own.outcome, outcome) == ("trouble", "passed")):
            job.reading = own
