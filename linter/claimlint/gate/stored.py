"""Logs that are stored in git and not checked out: on another branch, or in Entire's checkpoints."""

from __future__ import annotations

import os
from collections.abc import Iterable

from claimlint.gate.checkpoints import REFS, Checkpoints, is_entire, named_by_base, named_by_change
from claimlint.gate.selection import Change, Judge, Selection, fork_warnings
from claimlint.model.report import Report
from claimlint.pipeline.inputs import Source
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Blob, Repository
from claimlint.support.paths import is_inside, resolve

StoredFile = tuple[str, Blob]  # with the ref that holds it


def select_stored(arguments: list[str], book: Rulebook, ref: str, base: str | None) -> Selection:
    """The logs in `ref` under the given paths, which start at the top of its tree."""
    repository = Repository()
    store = Checkpoints(repository, ref)
    wanted = _Wanted(arguments, book, repository)
    if not (is_entire(ref) or store.on_branch):
        repository.commit(ref)
        blobs = [blob for _, blob in wanted.of_all([(ref, blob) for blob in store.branch_files], ref)]
        return (
            NewBlobs(repository, ref, blobs, base) if base else Selection(sources_in(repository, ref, blobs))
        )
    if base:
        return NewCheckpoints(store, wanted, base)
    if not store.own_refs:
        _require_branch(repository, ref)
    files = [(ref, blob) for blob in store.branch_files] + _files_of(store, store.own_refs)
    return Selection(stored_sources(repository, wanted.of_all(files, ref)))


def sources_in(repository: Repository, ref: str, blobs: Iterable[Blob]) -> list[Source]:
    return stored_sources(repository, ((ref, blob) for blob in blobs))


def stored_sources(repository: Repository, files: Iterable[StoredFile]) -> list[Source]:
    """Each content once, named as `git show` takes it."""
    first: dict[str, Source] = {}
    for ref, blob in files:
        if blob.size and blob.id not in first:
            path = f"{ref}:{blob.path}"
            first[blob.id] = Source(path=path, size=blob.size, repository=repository, blob=blob.id)
    return list(first.values())


class _Wanted:
    """Picks the stored files that lie under the given paths, and that the config does not exclude."""

    def __init__(self, arguments: list[str], book: Rulebook, repository: Repository) -> None:
        self.folders = {argument: resolve(argument) for argument in arguments}
        self.book, self.root = book, repository.root

    def of(self, files: list[StoredFile]) -> list[StoredFile]:
        return [
            file
            for file in files
            if any(_is_under(file, folder) for folder in self.folders.values())
            and not self.book.excludes(os.path.join(self.root, file[1].path))
        ]

    def of_all(self, files: list[StoredFile], ref: str) -> list[StoredFile]:
        """The same when `files` are all that `ref` has, so that a path that matches none is a mistake."""
        for argument, folder in self.folders.items():
            if folder != "." and not any(_is_under(file, folder) for file in files):
                raise ClaimlintError(f"{argument}: no such file or folder in {ref}")
        return self.of(files)


class NewCheckpoints(Change):
    """The checkpoints that the commits since `base` name in their trailers."""

    def __init__(self, store: Checkpoints, wanted: _Wanted, base: str) -> None:
        self.store, self.wanted, self.repository = store, wanted, store.repository
        self.fork = self.repository.fork_point(base)
        named = named_by_change(self.repository, self.fork)
        self.files = {one: wanted.of(_files_of(store, [one])) for one in sorted(named & store.ids)}
        files = (file for checkpoint in self.files.values() for file in checkpoint)
        super().__init__(stored_sources(self.repository, files))
        self.warnings += fork_warnings(self.repository, self.fork)
        self.warnings += [
            f"a commit names checkpoint {one}, which was not found in {store.branch} or under {REFS}"
            for one in sorted(named - store.ids)
        ]

    def earlier_logs(self, report: Report) -> list[Source]:
        files = _files_of(self.store, named_by_base(self.repository, self.fork, report))
        return stored_sources(self.repository, self.wanted.of(files))

    def unchecked(self, report: Report, judge: Judge) -> list[str]:
        read = {source.blob for source, _ in self.logs_in(report)}
        return [
            f"a commit names checkpoint {one}, which holds no log that claimlint reads"
            for one, files in self.files.items()
            if files and not any(blob.id in read for _, blob in files)
        ]


class NewBlobs(Change):
    """The files in `ref` whose content `base` does not have."""

    def __init__(self, repository: Repository, ref: str, blobs: list[Blob], base: str) -> None:
        before = repository.files(repository.commit(base))
        known = {blob.id for blob in before}
        everything = repository.files(repository.commit(ref))
        elsewhere = {blob.id for blob in everything} - {blob.id for blob in blobs}
        super().__init__(sources_in(repository, ref, (blob for blob in blobs if blob.id not in known)))
        self.earlier = sources_in(repository, base, (blob for blob in before if blob.id not in elsewhere))

    def earlier_logs(self, report: Report) -> list[Source]:
        return self.earlier


def _require_branch(repository: Repository, branch: str) -> None:
    try:
        repository.commit(branch)
    except ClaimlintError as error:
        other = f"If Entire keeps each checkpoint in a ref: `git fetch origin '{REFS}/*:{REFS}/*'`"
        raise ClaimlintError(f"{str(error).removesuffix('.')}. {other}") from error


def _files_of(store: Checkpoints, checkpoints: Iterable[str]) -> list[StoredFile]:
    return [(ref, blob) for ref, blobs in map(store.files, sorted(checkpoints)) for blob in blobs]


def _is_under(file: StoredFile, folder: str) -> bool:
    return folder == "." or is_inside(file[1].path, folder)
