"""Checks of one line that would take the same lines of output, as two runs of one tool do."""

from __future__ import annotations

from claimlint.ledger.runs.summaries import NOTHING, sum_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.hits import Hit
    from claimlint.ledger.runs.jobs import Job

_BAD = ("failed", "trouble")


def settle_overlaps(jobs: Sequence[Job]) -> None:
    """Leave each line to one job, so that no failure is laid on the wrong one and no test counted twice."""
    rivals: dict[tuple[int, ...], list[Job]] = {}
    for job in jobs:
        places = tuple(hit.at for hit in job.reading.hits if hit.outcome != "note")
        if places:
            rivals.setdefault(places, []).append(job)
    for group in rivals.values():
        if len(group) > 1:
            _deal(group)
    # A compiler's errors that the test runner after it printed too may be those of the tests alone.
    later: set[int] = set()
    for job in reversed(jobs):
        errors = {hit.at for hit in job.reading.hits if hit.outcome in _BAD}
        if errors and errors <= later and not job.stops_rest:
            job.give_up()
        later |= errors


def _deal(group: Sequence[Job]) -> None:
    reading = group[0].reading
    reports = _reports(reading.hits)
    if len(reports) == len(group) or (len(reports) < len(group) and _first_failure_stops(group, reports)):
        for place, job in enumerate(group):
            job.reading = sum_up(reports[place]) if place < len(reports) else NOTHING
        return
    for job in group[:-1]:
        job.give_up()
        if reading.outcome == "passed":
            job.reading = NOTHING.replace(outcome="passed", summary=reading.summary)
    if reading.outcome == "failed" and sum_up(reports[-1]).outcome == "passed":
        group[-1].reading = sum_up(reports[-1])


def _first_failure_stops(group: Sequence[Job], reports: Sequence[Sequence[Hit]]) -> bool:
    """Whether the last report is a failure that kept the other jobs from starting."""
    job, following = group[len(reports) - 1], group[len(reports)]
    borrowed = not any(hit.rule for hit in following.reading.hits)
    speaks = borrowed or not job.verifier.get("silent")
    return job.stops_rest and speaks and sum_up(reports[-1]).outcome in _BAD


def _reports(hits: Sequence[Hit]) -> list[list[Hit]]:
    """The hits, cut after each summary. A summary may take several lines, but never the same one twice."""
    reports: list[list[Hit]] = [[]]
    used: set[int] = set()
    for hit in hits:
        closes = bool(hit.counts) or (
            hit.outcome in ("passed", "empty") and "passed" not in hit.rule.get("each", ())
        )
        if used and hit.outcome != "note" and (not closes or id(hit.rule) in used):
            reports.append([])
            used = set()
        reports[-1].append(hit)
        if closes:
            used.add(id(hit.rule))
    return reports
