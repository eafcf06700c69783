"""Sharing one piece of output among the checks that wrote it."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.overlaps import settle_overlaps
from claimlint.ledger.runs.relayed import merged, tests_seen, tools_seen
from claimlint.ledger.runs.summaries import NOTHING, read, sum_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.jobs import Job
    from claimlint.ledger.runs.relayed import Seen

_BUILDS = ("build", "types")
_REACH = 2000  # a task with one job ends in that job's summary, or near it
_QUOTE = 15  # a summary at least this long that the command itself holds was only repeated by it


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
        testers = [job for job in jobs if job.kind == "tests"]
        if len(testers) == 1 and testers[0].role and not testers[0].reading.outcome:
            results = find_hits(testers[0].view.text, catalog.general["test-results"], catalog)
            testers[0].reading = sum_up(results[-1:])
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
    taken = {hit.at for job in direct for hit in job.reading.hits}
    wanted = {job.kind for job in relays}

    def is_theirs(tool: Seen) -> bool:
        reading = tool.reading
        if len(reading.summary) >= _QUOTE and reading.summary in command:
            return False
        ran_again = tool.kind in wanted and (tool.announced or reading.repeated)
        return ran_again or taken.isdisjoint(hit.at for hit in reading.hits)

    return list(filter(is_theirs, seen))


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
        host.extras = spare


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
    kinds = _union([own["kinds"], *spoken])
    implies = _union(v.get(key, ()) for v in (own, *theirs) for key in ("implies", "kinds"))
    covers = [verifier.get("covers", ()) for verifier in theirs]
    job.verifier = own | {
        "id": theirs[0]["id"] or own["id"],
        "kinds": kinds,
        "implies": [kind for kind in implies if kind not in kinds],
        "covers": _union(covers) if all(covers) else (),
        "in-parts": any(verifier.get("in-parts") for verifier in (own, *theirs)),
        "tools-known": True,
        "silent": own.get("silent") or all(verifier.get("silent") for verifier in theirs),
    }


def _union(lists: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(item for items in lists for item in items))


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
