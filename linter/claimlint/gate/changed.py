"""What the working tree adds to a base commit."""

from __future__ import annotations

from claimlint.gate.selection import Selection
from claimlint.gate.stored import stored_sources
from claimlint.model.report import Report
from claimlint.pipeline.inputs import Source
from claimlint.support.git import Repository


def select_changed(sources: list[Source], base: str) -> Selection:
    """A commit hook gives HEAD as the base before the first commit too, when everything is new."""
    unborn = base == "HEAD" and not Repository().find(base)
    return Selection(sources) if unborn else ChangedFiles(sources, base)


class ChangedFiles(Selection):
    """The sources that differ from where HEAD left `base`. A file that git does not track is new."""

    def __init__(self, sources: list[Source], base: str) -> None:
        self.repository = Repository()
        self.fork = self.repository.fork_point(base)
        blobs = self.repository.files(self.fork)
        replaced = {change.old for change in self.repository.changes(self.fork)}
        same = {blob.path for blob in blobs} - replaced
        changed: list[Source] = []
        self.earlier = stored_sources(
            self.repository, base, [blob for blob in blobs if blob.path in replaced]
        )
        for source in sources:
            (self.earlier if self.repository.path_of(source.path) in same else changed).append(source)
        super().__init__(changed)

    def earlier_logs(self, report: Report) -> list[Source]:
        return self.earlier

    def added_lines(self, path: str) -> set[int] | None:
        return self.repository.added_lines(self.repository.path_of(path), self.fork)
