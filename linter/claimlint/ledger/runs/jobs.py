"""Sharing one piece of output among the checks that wrote it."""

from __future__ import annotations

from claimlint.ledger.runs.relayed import merged, tools_seen
from claimlint.ledger.runs.summaries import Reading, find_hits, read, sum_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.runs.calls import Call
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.relayed import Seen
    from claimlint.ledger.runs.summaries import Hit
    from claimlint.ledger.runs.views import View
    from claimlint.rulebook.book import Table

_END = 2000  # a program's output counts as a test run when a summary stands this near its end
_BUILDS = ("build", "types")
_NO_SILENT_PASS = {"silent": False, "tells-failure": False}


class Job:
    """A call, and the lines of output that are its own."""

    def __init__(self, place: int, call: Call, view: View) -> None:
        self.place, self.call, self.view = place, call, view
        self.verifier: Table = call.verifier
        self.reading = Reading(figures={})
        self.tools: list[Seen] = []  # the tools that did a task's job
        self.extras: list[Seen] = []  # other checks that it ran

    @property
    def kind(self) -> str:
        """Its main kind, if it has one."""
        return "".join(self.verifier.get("kinds", ())[:1])

    @property
    def failed_elsewhere(self) -> bool:
        """Whether another check than the one that its name promises explains a task's failure."""
        return bool(self.kind) and any(tool.reading.says == "failed" for tool in self.extras)

    @property
    def shows(self) -> str:
        """What its output says of the step as a whole; empty when nothing shows that it started."""
        said = [self.reading.says, *(tool.reading.says for tool in self.extras)]
        return (
            self.reading.says if not self.extras else "failed" if "failed" in said else said[0] or "started"
        )


def share_out(jobs: Sequence[Job], catalog: Catalog) -> None:
    """Give each job its reading of the piece of output that they share."""
    direct = [job for job in jobs if "role" not in job.verifier]
    for job in direct:
        job.reading = read(job.view.text, job.verifier, catalog)
    relays = [job for job in jobs if "role" in job.verifier]
    if relays:
        _share_tools(relays, direct, catalog)
    if len(jobs) > 1:
        _settle_overlaps([job for job in jobs if job.reading.hits])


def _share_tools(relays: Sequence[Job], direct: Sequence[Job], catalog: Catalog) -> None:
    text = relays[0].view.text
    if all(job.verifier["role"] == "program" and not job.call.opaque for job in relays):
        ending = tools_seen(text[-_END:], catalog, "tests")
        seen = tools_seen(text, catalog, "tests") if ending and len(text) > _END else ending
    else:
        seen = tools_seen(text, catalog)
    taken = {hit.at for job in direct for hit in job.reading.hits}
    wanted = {job.kind for job in relays}
    seen = [
        tool
        for tool in seen
        if tool.verifier["kinds"][0] in wanted or not any(hit.at in taken for hit in tool.reading.hits)
    ]
    for job in relays:
        _adopt(job, [tool for tool in seen if _serves(tool, job.kind, wanted)], seen)
    spare = [tool for tool in seen if not any(tool in job.tools for job in relays)]
    host = max(relays, key=lambda job: (job.call.opaque, job.verifier["role"] == "task"))
    tests = [tool for tool in spare if tool.verifier["kinds"][0] == "tests" and tool.reading.says]
    if tests and host.verifier["role"] != "hooks" and not host.kind and len(tests) == len(spare):
        host.verifier = host.verifier | {"kinds": ["tests"]}
        _adopt(host, tests, seen)
    else:
        host.extras = spare
    _read_runners([job for job in relays if "lines" in job.verifier], catalog)


def _serves(tool: Seen, kind: str, wanted: set[str]) -> bool:
    """Whether the tool does the job of a task of this kind. A build may well be a run of `tsc`."""
    kinds = tool.verifier["kinds"]
    return kind == kinds[0] or (
        kinds[0] not in wanted and (kind in kinds or (kind in _BUILDS and kinds[0] in _BUILDS))
    )


def _adopt(job: Job, tools: list[Seen], seen: Sequence[Seen]) -> None:
    """Make the tools' lines and facts the task's own."""
    if tools:
        job.tools, job.reading = tools, merged(tools)
        verifiers = [tool.verifier for tool in tools]
        covers = [verifier.get("covers", ()) for verifier in verifiers]
        job.verifier = job.verifier | {
            "id": verifiers[0]["id"] or job.verifier["id"],
            "kinds": _union([job.verifier["kinds"], *(verifier["kinds"] for verifier in verifiers)]),
            "implies": _union([v.get("implies", ()) for v in (job.verifier, *verifiers)]),
            "covers": _union(covers) if all(covers) else (),
            "in-parts": any(v.get("in-parts") for v in (job.verifier, *verifiers)),
        }
    if job.kind == "tests" and not job.reading.says:
        # Tests that do not compile have failed.
        broken = [
            tool for tool in seen if tool.verifier["kinds"][0] in _BUILDS and tool.reading.says == "failed"
        ]
        if broken:
            job.reading = Reading(says="trouble", summary=broken[0].reading.summary, figures={})


def _union(lists: Sequence[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(item for items in lists for item in items))


def _read_runners(jobs: Sequence[Job], catalog: Catalog) -> None:
    """A task runner's own lines count where the tools' say less, and only if it is clear whose they are."""
    for job in jobs:
        own = sum_up(find_hits(job.view.text, job.verifier["lines"], catalog))
        named = [hit.groups["task"].lower() for hit in own.hits if "task" in hit.groups]
        is_own = len(jobs) == 1 or any(name in job.call.names for name in named)
        if own.says in ("failed", "trouble", "refused") and (not is_own or job.failed_elsewhere):
            job.verifier = job.verifier | _NO_SILENT_PASS
        elif own.says and not job.reading.says:
            job.reading = own
        elif own.says == "trouble" and job.reading.says == "passed":
            # Tests that passed stay passed when something else in their task fails, but not for certain.
            job.reading = job.reading.but(says="") if job.kind == "tests" else own
            job.verifier = job.verifier | _NO_SILENT_PASS


def _settle_overlaps(jobs: Sequence[Job]) -> None:
    """Where several jobs would take the same lines, deal them out in order, or leave them to the last."""
    rivals: dict[tuple[int, ...], list[Job]] = {}
    for job in jobs:
        rivals.setdefault(tuple(hit.at for hit in job.reading.hits if hit.means != "note"), []).append(job)
    for group in rivals.values():
        if len(group) < 2:
            continue
        reports = _reports(group[0].reading.hits)
        if len(reports) == len(group):
            for job, hits in zip(group, reports, strict=True):
                job.reading = sum_up(hits)
            continue
        says = group[0].reading.says
        for job in group[:-1]:
            # The counts go to one job only, so that sums over runs stay right.
            job.reading = (
                Reading(says="passed", summary=job.reading.summary, figures={})
                if says == "passed"
                else Reading(figures={})
            )
            job.verifier = job.verifier | _NO_SILENT_PASS
        if says == "failed" and len(reports) > 1 and sum_up(reports[-1]).says != "failed":
            group[-1].reading = sum_up(reports[-1])


def _reports(hits: Sequence[Hit]) -> list[list[Hit]]:
    """The hits, cut after each summary. One summary may take several lines, but never the same one twice."""
    reports: list[list[Hit]] = [[]]
    used: set[int] = set()
    for hit in hits:
        closes = bool(hit.counts) or hit.means in ("passed", "empty")
        if used and hit.means != "note" and (not closes or id(hit.rule) in used):
            reports.append([])
            used = set()
        reports[-1].append(hit)
        if closes:
            used.add(id(hit.rule))
    return reports
