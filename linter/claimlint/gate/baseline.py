"""Baselines: findings that a team has seen, and that should no longer fail a run."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from claimlint.gate.baseline_file import keys_of, read_entries
from claimlint.model.report import BaselineEntry, Report
from claimlint.model.results import FileReport, Finding
from claimlint.rulebook.book import Rulebook
from claimlint.support.folders import project_root


class BaselineFile(NamedTuple):
    path: str  # empty when there is none
    folder: str = "."  # where the paths in its entries start
    is_optional: bool = False  # it need not exist until a finding is accepted

    @classmethod
    def chosen(cls, option: str | None, book: Rulebook) -> BaselineFile:
        """The one that the option names, or else the config's, which is used from any folder of a project."""
        return cls(option) if option is not None else cls(book.config["baseline"], project_root(), True)

    def read(self) -> Baseline:
        is_missing = not self.path or (self.is_optional and not os.path.lexists(self.path))
        return Baseline([] if is_missing else read_entries(self.path), self.folder)


class Baseline(NamedTuple):
    entries: Sequence[BaselineEntry]  # those in effect
    folder: str
    added: Sequence[BaselineEntry] = ()  # by the change under review, in effect or not

    def applied(self, report: Report, older: Iterable[Finding], covers: Callable[[str], bool]) -> Report:
        """The report less the accepted findings. Their claims still count.

        An entry is stale when it matches no finding, `older` ones from before the base included, and the run
        `covers` its path. Otherwise another run may be the one to match it.
        """
        if not (self.entries or self.added):
            return report
        findings = {key: finding for finding in report.findings for key in keys_of(finding)}
        entries = {entry.fingerprint: entry for entry in self.entries}
        accepted = {
            finding.fingerprint: entries[key].replace(finding=finding)
            for finding in report.findings
            for key in reversed(keys_of(finding))
            if key in entries
        }
        matched = {*findings, *(key for finding in older for key in keys_of(finding))}
        return report.replace(
            files=[_without(file, set(accepted)) for file in report.files],
            baselined=sum(finding.fingerprint in accepted for finding in report.findings),
            accepted=list(accepted.values()),
            added_to_baseline=[
                entry.replace(finding=findings.get(entry.fingerprint)) for entry in self.added
            ],
            stale_baseline=[
                entry
                for entry in self.entries
                if entry.fingerprint not in matched and covers(os.path.join(self.folder, entry.path))
            ],
        )


def _without(file: FileReport, accepted: set[str]) -> FileReport:
    return file.replace(
        findings=[finding for finding in file.findings if finding.fingerprint not in accepted],
        judgements=[
            claim.replace(finding=None) if claim.finding and claim.finding.fingerprint in accepted else claim
            for claim in file.judgements
        ],
    )
