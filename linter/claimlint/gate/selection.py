"""Which files a run lints, and which of their results are new."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from claimlint.gate.contents import messages_in, unread_logs
from claimlint.model.report import Report, fingerprints, identities, only
from claimlint.model.results import FileReport
from claimlint.outputs.wording import cautions
from claimlint.pipeline.inputs import Outcome, Source
from claimlint.support.paths import absolute, is_inside

if TYPE_CHECKING:
    from claimlint.support.git import Repository

Judge = Callable[[Sequence[Source]], list[Outcome]]
JudgedLog = tuple[Source, FileReport]


class Selection:
    """Files that are judged whole."""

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

    def logs_in(self, report: Report) -> list[JudgedLog]:
        """Each log in the report, with the source from which it can be read again."""
        by_path = {source.path: source for source in self.sources}
        return [(by_path[file.path], file) for file in report.files if file.kind == "log"]

    def only_new(self, report: Report, judge: Judge) -> Report:
        """The report less what the base already had."""
        return report


class Change(Selection):
    """The files that one change adds to a base. A subclass says what was there before."""

    def earlier_logs(self, report: Report) -> list[Source]:
        """Logs from before the base that may hold the same claims."""
        raise NotImplementedError

    def added_lines(self, path: str) -> set[int] | None:
        """The lines of a memory file that are new; None when all are."""
        return None

    def is_judged_whole(self, path: str) -> bool:
        return False

    def unchecked(self, report: Report, judge: Judge) -> list[str]:
        """Warnings about what belongs to the change, and is missing from its report."""
        return unread_logs(self.sources, report)

    def only_new(self, report: Report, judge: Judge) -> Report:
        """Logs are compared by what was said in them and not by their lines.

        They get compressed, rewritten as one document, and copied into a new file when a session resumes.
        """
        logs = [log for log in self.logs_in(report) if not self.is_judged_whole(log[1].path)]
        earlier = judged_logs(self.earlier_logs(report), judge) if logs else []
        known = identities([file for _, file in earlier])
        without_new = (log for log in logs if all(_is_known(*one, known) for one in identities([log[1]])))
        old = _old_logs(without_new, earlier)
        new = report.replace(
            files=[self._new_in(file, known) for file in report.files if file.path not in old],
            warnings=[
                *self.unchecked(report, judge),
                *cautions(report.replace(files=[file for file in report.files if file.path in old])),
            ],
        )
        return new.replace(old=len(report.judgements) - len(new.judgements))

    def _new_in(self, file: FileReport, known: set[tuple[str, str]]) -> FileReport:
        if self.is_judged_whole(file.path):
            return file
        if file.kind == "log":
            return only(file, lambda result: not _is_known(result.fingerprint, result.origin, known))
        lines = self.added_lines(file.path)
        return file if lines is None else only(file, lambda result: result.line in lines)


def judged_logs(sources: Sequence[Source], judge: Judge) -> list[JudgedLog]:
    """Those of the sources that are logs, with their reports."""
    outcomes = zip(sources, judge(sources), strict=True)
    return [(one, file) for one, file in outcomes if isinstance(file, FileReport) and file.kind == "log"]


def fork_warnings(repository: Repository, fork: str) -> list[str]:
    if repository.lacks_commits_since(fork):
        return ["this shallow clone lacks some of the change's commits: run `git fetch --unshallow`"]
    return []


def _is_known(fingerprint: str, origin: str, known: set[tuple[str, str]]) -> bool:
    """Whether the base has this result. A known one with no origin, as in some exports, matches any run."""
    return (fingerprint, origin) in known or (fingerprint, "") in known


def _old_logs(without_new_claims: Iterable[JudgedLog], earlier: list[JudgedLog]) -> set[str]:
    """The paths of the logs in which nothing was said that the base lacks, such as a renamed one."""
    logs = list(without_new_claims)
    sessions = {file.session for _, file in logs}
    claims = fingerprints([file for _, file in logs])
    known = messages_in(
        source for source, file in earlier if file.session in sessions or claims & fingerprints([file])
    )
    return {file.path for source, file in logs if messages_in([source]) <= known}
