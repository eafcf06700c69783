"""The result of a whole run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from claimlint.model.results import FileReport, Finding, Judgement
from claimlint.support.records import Record

LEVELS = ("error", "warning", "note")  # worst first
VERDICTS = ("supported", "contradicted", "unsupported", "unknown")


class BaselineEntry(Record):
    """A finding that a baseline accepts. Only the fingerprint is matched; the rest is for its reviewers."""

    path: str
    rule: str
    fingerprint: str
    quote: str = ""
    reason: str = ""  # given to `claimlint accept`
    finding: Finding | None = None  # the one that it matches in this run


class Report(Record):
    """What was linted and what was found. A claim that several logs hold is in one of them only."""

    files: list[FileReport]
    rules: Mapping[str, Mapping[str, Any]]  # the rules in force, by id
    config: Mapping[str, Any]
    errors: Sequence[str] = ()  # why a file could not be linted
    warnings: Sequence[str] = ()
    base: str = ""  # set when only what is new since this commit was reported
    repeated: int = 0  # claims left out as copies of others
    old: int = 0  # claims left out because the base already had them
    baselined: int = 0  # findings left out because the baseline has them
    stale_baseline: Sequence[BaselineEntry] = ()
    accepted: Sequence[BaselineEntry] = ()  # for each finding that was left out, its entry
    added_to_baseline: Sequence[BaselineEntry] = ()  # by the change under review, in effect or not

    @property
    def findings(self) -> list[Finding]:
        """By file, then by line."""
        return [finding for file in self.files for finding in sorted(file.findings, key=lambda f: f.line)]

    @property
    def judgements(self) -> list[Judgement]:
        """Every claim with its verdict, backed or not."""
        return [judgement for file in self.files for judgement in file.judgements]

    @property
    def counts(self) -> dict[str, int]:
        """`logs`, `memory_files` and `claims`; claims by verdict; findings by level."""
        kinds = Counter(file.kind for file in self.files)
        verdicts: Counter[str] = Counter(judgement.verdict for judgement in self.judgements)
        levels: Counter[str] = Counter(finding.level for finding in self.findings)
        return {
            "logs": kinds["log"],
            "memory_files": kinds["memory"],
            "claims": verdicts.total(),
            **{verdict: verdicts[verdict] for verdict in VERDICTS},
            **{level: levels[level] for level in LEVELS},
        }


def worst_first(findings: Sequence[Finding]) -> list[Finding]:
    """For outputs that have room for only so many."""
    return sorted(findings, key=lambda finding: (LEVELS.index(finding.level), bool(finding.settled)))


def loose_findings(file: FileReport) -> list[Finding]:
    """The findings that judge no claim."""
    of_claims = {claim.finding.fingerprint for claim in file.judgements if claim.finding}
    return [finding for finding in file.findings if finding.fingerprint not in of_claims]


def only(file: FileReport, keep: Callable[[Judgement | Finding], bool]) -> FileReport:
    """The file's report with only the results that `keep` accepts. A finding stays if its claim does."""
    claims = [claim for claim in file.judgements if keep(claim)]
    findings = [claim.finding for claim in claims if claim.finding]
    return file.replace(judgements=claims, findings=[*findings, *filter(keep, loose_findings(file))])


def without_repeats(files: Sequence[FileReport]) -> list[FileReport]:
    """Keep one copy of each result that resumed sessions and checkpoints repeat: the best informed.

    Different runs that said the same words are no copies, and are all kept.
    """
    best: dict[tuple[type, str, str], Judgement | Finding] = {}
    # A longer log knows more of what came after the claim, so it wins a tie.
    for file in sorted(files, key=lambda file: (-file.turns, -len(file.judgements))):
        for result in _results(file):
            key = _identity(result)
            if key not in best or _insight(result) > _insight(best[key]):
                best[key] = result
    return [only(file, lambda result: best[_identity(result)] is result) for file in files]


def fingerprints(files: Sequence[FileReport]) -> set[str]:
    """The keys of all the claims in the files, and of the findings that judge none."""
    return {result.fingerprint for file in files for result in _results(file)}


def identities(files: Sequence[FileReport]) -> set[tuple[str, str]]:
    """Each fingerprint with its origin, which tells it from the same words in another run."""
    return {(result.fingerprint, result.origin) for file in files for result in _results(file)}


def _results(file: FileReport) -> list[Judgement | Finding]:
    return [*file.judgements, *loose_findings(file)]


def _identity(result: Judgement | Finding) -> tuple[type, str, str]:
    return type(result), result.fingerprint, result.origin


def _insight(result: Judgement | Finding) -> tuple[bool, ...]:
    """Ranks the copies of a result by how much their logs knew.

    A copy may have lost the run that backs a claim, but it cannot have gained one.
    """
    if isinstance(result, Finding):
        return (bool(result.settled),)
    settled = bool(result.finding and result.finding.settled)
    return result.verdict == "supported", result.verdict != "unknown", settled
