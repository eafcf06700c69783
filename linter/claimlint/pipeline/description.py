"""Judge a text that no log holds, such as a pull request's description, against where the logs end."""

from __future__ import annotations

import re
from collections.abc import Sequence

from claimlint.claims.extract import claims_in
from claimlint.engine.judgements import judged
from claimlint.engine.statements import Statement
from claimlint.ledger.ledger import Ledger
from claimlint.model.results import FileReport, Judgement
from claimlint.pipeline.inputs import Source
from claimlint.pipeline.timeline import Timeline, seen_from
from claimlint.rulebook.book import Rulebook

# Templates explain themselves in comments, which no reader of the description sees.
_COMMENT = re.compile(r"^[ \t]*<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)


def report_on_description(text: str, path: str, logs: Sequence[Source], book: Rulebook) -> FileReport:
    """`path` is the name under which the text is reported."""
    shown = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    # Most descriptions claim nothing, and then the logs need not be read again.
    ledger = Timeline(logs if claims_in(shown, book, closing=False) else (), book).end()
    claims = judge_description(shown, path, ledger, book)
    findings = [claim.finding for claim in claims if claim.finding]
    return FileReport(path=path, kind="message", judgements=claims, findings=findings)


def judge_description(text: str, path: str, ledger: Ledger, book: Rulebook) -> list[Judgement]:
    statement = Statement(text=text, place="description", path=path, line=1, key="description")
    claims = []
    # The text speaks of the whole change, and not of its last turn.
    for claim, judgement in judged(statement, ledger.replace(turn_start=0), book):
        judgement.line, judgement.evidence = claim.row + 1, seen_from(path, judgement.evidence)
        if finding := judgement.finding:
            finding.line, finding.evidence = judgement.line, judgement.evidence
            finding.timeline = seen_from(path, finding.timeline)
        claims.append(judgement)
    return claims
