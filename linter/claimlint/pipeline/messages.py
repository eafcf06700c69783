"""Lint a trajectory that a program holds in memory."""

from __future__ import annotations

from claimlint.model.results import FileReport
from claimlint.pipeline.one_pass import judge_log
from claimlint.readers.logs import in_memory
from claimlint.readers.objects import records_of
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError

NO_FILE = "<messages>"


def lint_in_memory(messages: object, name: str, book: Rulebook) -> FileReport:
    """`name` stands for the path, and for the session's id unless there are several sessions."""
    path = name or NO_FILE
    log = in_memory(records_of(messages, path), path)
    if not log:
        raise ClaimlintError(f"{path}: not an agent's messages in any format that claimlint reads")
    report = judge_log(log.events(), log.format, book, path)
    if name and len(report.sessions) == 1:
        report.sessions[0].id = name
        for claim in report.judgements:
            claim.session = name
        for finding in report.findings:
            finding.session = name
    return report.replace(warnings=log.warnings(is_named=True))
