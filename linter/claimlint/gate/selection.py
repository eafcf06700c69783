"""Which files a run lints, and which of their results are new."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from claimlint.model.report import Report, fingerprints, only
from claimlint.model.results import FileReport
from claimlint.pipeline.inputs import Outcome, Source
from claimlint.support.paths import absolute, is_inside


class Selection:
    """Files that are all new. With a base, a subclass says what was there before."""

    def __init__(self, sources: list[Source], whole: Sequence[str] = ()) -> None:
        self.sources = sources
        self.warnings: list[str] = []
        self._whole = whole  # paths of which no part is left out

    def covers(self, path: str) -> bool:
        """Whether this run would have found any finding that is in `path`."""
        path = absolute(path)
        return path in self._files or any(is_inside(path, absolute(folder)) for folder in self._whole)

    @cached_property
    def _files(self) -> set[str]:
        return {absolute(source.path) for source in self.sources}

    def earlier_logs(self, report: Report) -> list[Source]:
        """Logs from before the base that may hold the same claims."""
        return []

    def added_lines(self, path: str) -> set[int] | None:
        """The lines of a memory file that are new; None when all are."""
        return None

    def only_new(self, report: Report, judge: Callable[[Sequence[Source]], list[Outcome]]) -> Report:
        """The report less what the base already had.

        Logs are compared by their claims and not by their lines, since they get compressed, rewritten as
        one document, and copied into a new file when a session resumes.
        """
        has_results = any(file.judgements or file.findings for file in report.files if file.kind == "log")
        outcomes = judge(self.earlier_logs(report)) if has_results else []
        known = fingerprints([outcome for outcome in outcomes if isinstance(outcome, FileReport)])
        new = report.replace(files=[self._new_in(file, known) for file in report.files])
        return new.replace(old=len(report.judgements) - len(new.judgements))

    def _new_in(self, file: FileReport, known: set[str]) -> FileReport:
        if file.kind == "log":
            return only(file, lambda result: result.fingerprint not in known) if known else file
        lines = self.added_lines(file.path)
        return file if lines is None else only(file, lambda result: result.line in lines)
