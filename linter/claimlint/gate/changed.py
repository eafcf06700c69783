"""What the working tree adds to a base commit."""

from __future__ import annotations

import os

from claimlint.gate.contents import looks_like_log
from claimlint.gate.removals import removals
from claimlint.gate.selection import Change, Judge, Selection, fork_warnings, judged_logs
from claimlint.gate.stored import StoredFile, sources_in, stored_sources
from claimlint.model.report import Report
from claimlint.pipeline.inputs import STDIN, Source, on_disk
from claimlint.rulebook.book import Rulebook
from claimlint.support.git import Blob, Repository
from claimlint.support.paths import is_inside


def select_changed(sources: list[Source], arguments: list[str], book: Rulebook, base: str) -> Selection:
    """Of the sources that were found under `arguments`, those that differ from where HEAD left `base`."""
    repository = Repository()
    # A commit hook gives HEAD as the base before the first commit too, when everything is new.
    is_unborn = base == "HEAD" and not repository.find(base)
    if is_unborn or not any(reaches_into(repository, argument) for argument in arguments):
        return Selection(sources)
    return ChangedFiles(repository, sources, arguments, book, base)


def reaches_into(repository: Repository, argument: str) -> bool:
    """Whether a path from the command line may name some of the repository's files."""
    return _name(repository, argument) is not None


def _name(repository: Repository, argument: str) -> str | None:
    """Git's name for a path: `.` for the top and for any folder above it, and None for one elsewhere."""
    if repository.holds(argument):
        return repository.path_of(argument)
    return "." if repository.root.startswith(os.path.join(os.path.realpath(argument), "")) else None


class ChangedFiles(Change):
    """A file that git does not track is new, and one outside the repository is judged whole."""

    def __init__(
        self, repository: Repository, sources: list[Source], arguments: list[str], book: Rulebook, base: str
    ) -> None:
        self.repository, self.book, self.base = repository, book, base
        self.folders = [name for argument in arguments if (name := _name(repository, argument))]
        self.fork = repository.fork_point(base)
        changes = repository.changes(self.fork)
        touched = {change.old for change in changes}
        blobs = repository.files(self.fork)
        same = {blob.path for blob in blobs} - touched
        self.replaced = [blob for blob in blobs if blob.path in touched]
        self.unchanged: list[Source] = []
        changed: dict[str, Source] = {}
        for source in sources:
            if (name := repository.path_of(source.path)) in same:
                self.unchanged.append(source)
            else:
                changed[name] = source
        # A search passes over folders such as node_modules, but not over what the change puts there.
        self.excluded: list[Source] = []
        for name in (change.new for change in changes if change.new not in changed):
            path = os.path.relpath(os.path.join(repository.root, name))
            if self._is_named(name) and os.path.isfile(path) and repository.path_of(path) not in same:
                if book.excludes(path):
                    self.excluded.append(on_disk(path))
                else:
                    changed.setdefault(repository.path_of(path), on_disk(path))
        super().__init__(list(changed.values()))
        self.warnings += fork_warnings(repository, self.fork)

    def earlier_logs(self, report: Report) -> list[Source]:
        return sources_in(self.repository, self.base, self.replaced) + self.unchanged

    def added_lines(self, path: str) -> set[int] | None:
        return self.repository.added_lines(self.repository.path_of(path), self.fork)

    def is_judged_whole(self, path: str) -> bool:
        return path != STDIN and not self.repository.holds(path)

    def unchecked(self, report: Report, judge: Judge) -> list[str]:
        logs = self.logs_in(report)
        names = {self.repository.path_of(source.path) for source, _ in logs}
        before = judged_logs(stored_sources(self.repository, self._earlier_versions(names)), judge)
        return [
            *removals(before, logs, names),
            *super().unchecked(report, judge),
            *(
                f"{source.path}: this log was not checked, since the config excludes it"
                for source, _ in judged_logs(self.excluded, judge)
            ),
        ]

    def _earlier_versions(self, log_names: set[str]) -> list[StoredFile]:
        """Possible logs as the base or one of the change's commits has them, less those that only grew since.

        The commits count, or a log whose finding failed the gate could be taken out again in the next one.
        """
        versions = [
            (commit[:12], blob)
            for commit, blob in self.repository.files_written(f"{self.fork}..HEAD")
            if blob.path in log_names or looks_like_log(blob.path) or not os.path.isfile(self._file(blob))
        ]
        versions += [(self.fork[:12], blob) for blob in self.replaced]
        return [
            (commit, blob)
            for commit, blob in versions
            if self._is_named(blob.path)
            and not self.book.excludes(self._file(blob))
            and not ((blob.path in log_names or looks_like_log(blob.path)) and self._has_only_grown(blob))
        ]

    def _has_only_grown(self, blob: Blob) -> bool:
        if not os.path.isfile(self._file(blob)):
            return False
        with open(self._file(blob), "rb") as file:
            return file.read(blob.size) == self.repository.read(blob.id)

    def _file(self, blob: Blob) -> str:
        return os.path.join(self.repository.root, blob.path)

    def _is_named(self, name: str) -> bool:
        return any(folder == "." or is_inside(name, folder) for folder in self.folders)
