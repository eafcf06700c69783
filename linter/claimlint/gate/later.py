"""A later session of the same change may settle what an earlier one left open."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from claimlint.engine.judgements import OpenFinding
from claimlint.engine.settling import backing
from claimlint.gate.selection import JudgedLog
from claimlint.model.results import Finding
from claimlint.pipeline.inputs import Source, opened
from claimlint.pipeline.one_pass import begin_session
from claimlint.pipeline.timeline import NO_TIME, Timeline, seen_from, time_of
from claimlint.rulebook.book import Rulebook

OpenClaim = tuple[Finding, OpenFinding]  # as the report has it, and as the engine can judge it again


def settle_later(
    findings: Sequence[Finding], logs: Sequence[JudgedLog], book: Rulebook, *, is_one_change: bool
) -> None:
    """Mark those of the findings whose claims the work of a later session backs."""
    changes: dict[tuple[str, ...], list[JudgedLog]] = defaultdict(list)
    for source, file in logs:
        name = () if is_one_change else (posixpath.basename(file.project), file.branch)
        changes[name].append((source, file))
    for change in (change for change in changes.values() if len(change) > 1):
        claims = [claim for source, _ in change for claim in _open_claims(source, findings, book)]
        if claims:
            _follow(claims, Timeline([source for source, _ in change], book), book)


def _open_claims(source: Source, findings: Sequence[Finding], book: Rulebook) -> Iterator[OpenClaim]:
    """A report does not keep what a claim was about, so its log is judged once more."""
    wanted = {
        finding.fingerprint: finding
        for finding in findings
        if finding.path == source.path and time_of(finding.time) != NO_TIME
    }
    if not wanted:
        return
    seen: dict[str, OpenFinding] = {}
    with opened(source) as log:
        if log:
            session = begin_session(source.path, log.format)
            for event in log.events():
                session.feed(event, book)
                seen |= _by_fingerprint(session.judgements.unsettled)
            session.end_turn(book)
            seen |= _by_fingerprint(session.judgements.unsettled)
    yield from ((finding, seen[key]) for key, finding in wanted.items() if key in seen)


def _by_fingerprint(unsettled: Sequence[OpenFinding]) -> dict[str, OpenFinding]:
    return {one.judgement.finding.fingerprint: one for one in unsettled if one.judgement.finding}


def _follow(claims: list[OpenClaim], timeline: Timeline, book: Rulebook) -> None:
    """All the sessions share one ledger, so a failure stays open until a run that includes it passes."""
    for moment in timeline.moments():
        steps = {(entry.file, entry.line) for entry in timeline.enter(moment).entries}
        for finding, one in claims if steps else ():
            if finding.settled or moment.time <= time_of(finding.time):
                continue
            # "Done" now speaks of the work of the whole change.
            ledger = timeline.ledger.replace(turn_start=0)
            evidence = backing(one.claim, one.judgement, one.statement, ledger, book)
            if evidence and (evidence.file, evidence.line) in steps:
                finding.settled, (finding.settled_by,) = "verified", seen_from(finding.path, [evidence])
        if steps and all(finding.settled for finding, _ in claims):
            return
