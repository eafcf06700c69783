"""Every claim with its verdict and evidence, as text."""

from __future__ import annotations

from click import style

from claimlint.model.report import Report, loose_findings
from claimlint.model.results import Judgement
from claimlint.outputs import text, wording

SHOWS_CLAIMS = True

_COLOURS = {"supported": "green", "contradicted": "red", "unsupported": "yellow", "unknown": "cyan"}


def render(report: Report) -> str:
    blocks = []
    for file in report.files:
        claims = [(claim.line, _claim_block(claim)) for claim in file.judgements]
        others = [(finding.line, text.finding_block(finding)) for finding in loose_findings(file)]
        blocks += [block for _, block in sorted(claims + others, key=lambda pair: pair[0])]
    return "\n".join([*blocks, text.summary(report)])


def _claim_block(claim: Judgement) -> str:
    label = style(f"{claim.verdict}[{claim.kind}]", fg=_COLOURS[claim.verdict], bold=True)
    if finding := claim.finding:
        details = [*wording.details(finding), f"reported as: {finding.level}[{finding.rule}]"]
    else:
        details = [wording.evidence_line(evidence) for evidence in claim.evidence]
    if claim.doubt:
        details.append(f"doubt: {claim.doubt}")
    place = f"{claim.path}:{claim.line} ({claim.place})"
    return text.block(label, claim.reason, place, claim.quote, details)
