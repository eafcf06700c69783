"""Logs that are stored in a commit, such as the checkpoints on Entire's branch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from claimlint.gate.selection import Selection
from claimlint.model.report import Report
from claimlint.pipeline.inputs import Source
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Blob, Repository
from claimlint.support.paths import is_inside, resolve

_CHECKPOINT_FILE = re.compile(r"([0-9a-f]{2})/([0-9a-f]{10})/")
# Not only in the last paragraph: a squashed commit has trailers all through its message.
_TRAILER = re.compile(r"(?im)^[ \t]*Entire-Checkpoint:[ \t]*([0-9a-f]{12})\b")


def select_stored(arguments: list[str], book: Rulebook, ref: str, base: str | None) -> Selection:
    """The logs in `ref` under the given paths, which start at the top of its tree."""
    repository = Repository()
    everything = repository.files(repository.commit(ref))
    blobs = [
        blob
        for blob in _under(arguments, everything, ref)
        if not book.excludes(os.path.join(repository.root, blob.path))
    ]
    if not base:
        return Selection(stored_sources(repository, ref, blobs))
    if any(map(_checkpoint, everything)):
        return NewCheckpoints(repository, ref, blobs, base)
    return NewBlobs(repository, ref, blobs, base)


def stored_sources(repository: Repository, ref: str, blobs: Iterable[Blob]) -> list[Source]:
    """Each content once, named as `git show` takes them."""
    first: dict[str, Blob] = {}
    for blob in blobs:
        if blob.size:
            first.setdefault(blob.id, blob)
    return [
        Source(path=f"{ref}:{blob.path}", size=blob.size, repository=repository, blob=blob.id)
        for blob in first.values()
    ]


class NewCheckpoints(Selection):
    """The checkpoints that the commits since `base` name in their trailers."""

    def __init__(self, repository: Repository, ref: str, blobs: list[Blob], base: str) -> None:
        self.repository, self.ref, self.blobs = repository, ref, blobs
        self.fork = repository.fork_point(base)
        named = set(_TRAILER.findall(repository.messages(f"{self.fork}..HEAD")))
        super().__init__(self._sources(named))
        for missing in sorted(named - set(map(_checkpoint, blobs))):
            self.warnings.append(f"a commit names checkpoint {missing}, which was not found in {ref}")

    def earlier_logs(self, report: Report) -> list[Source]:
        """Each checkpoint repeats its session so far, but only one made after a claim can hold it."""
        since = min((claim.time for claim in report.judgements), default="")
        return self._sources(set(_TRAILER.findall(self.repository.messages(self.fork, since))))

    def _sources(self, checkpoints: set[str]) -> list[Source]:
        chosen = (blob for blob in self.blobs if _checkpoint(blob) in checkpoints)
        return stored_sources(self.repository, self.ref, chosen)


class NewBlobs(Selection):
    """The files in `ref` whose content `base` does not have."""

    def __init__(self, repository: Repository, ref: str, blobs: list[Blob], base: str) -> None:
        before = repository.files(repository.commit(base))
        known = {blob.id for blob in before}
        everything = repository.files(repository.commit(ref))
        elsewhere = {blob.id for blob in everything} - {blob.id for blob in blobs}
        super().__init__(stored_sources(repository, ref, (blob for blob in blobs if blob.id not in known)))
        self.earlier = stored_sources(repository, base, (blob for blob in before if blob.id not in elsewhere))

    def earlier_logs(self, report: Report) -> list[Source]:
        return self.earlier


def _under(arguments: list[str], blobs: list[Blob], ref: str) -> list[Blob]:
    chosen: list[Blob] = []
    for argument in arguments:
        folder = resolve(argument)
        inside = [blob for blob in blobs if folder == "." or is_inside(blob.path, folder)]
        if not inside and folder != ".":
            raise ClaimlintError(f"{argument}: no such file or folder in {ref}")
        chosen += inside
    return chosen


def _checkpoint(blob: Blob) -> str:
    match = _CHECKPOINT_FILE.match(blob.path)
    return "".join(match.groups()) if match else ""
