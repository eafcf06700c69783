"""Config, rules and baseline as a commit has them, so that a change cannot switch off its own gate."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import Any

from claimlint.gate.baseline import Baseline, BaselineFile
from claimlint.gate.baseline_file import read_entries
from claimlint.model.report import BaselineEntry
from claimlint.outputs.wording import count
from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.locations import CONFIG, PYPROJECT
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository
from claimlint.support.paths import resolve


def committed_settings(
    ref: str, config: str | None, baseline: str | None, accept_added: bool
) -> tuple[Rulebook, Baseline, list[str]]:
    """The rulebook, the baseline, and warnings. A file outside the repository is read from disk."""
    with tempfile.TemporaryDirectory(prefix="claimlint-") as scratch:
        copy = _Copy(Repository(), ref, Path(scratch).resolve())
        try:
            book = copy.rulebook(config)
            return book, copy.baseline(BaselineFile.chosen(baseline, book), accept_added), copy.warnings
        except ClaimlintError as error:
            message = str(error).replace(f"{copy.folder}{os.sep}", f"{copy.commit[:12]}:")
            raise ClaimlintError(message) from error


class _Copy:
    """A scratch copy of a commit's folders and links, and of its TOML files, since any may be a rule."""

    def __init__(self, repository: Repository, ref: str, folder: Path) -> None:
        self.repository, self.ref, self.folder = repository, ref, folder
        self.commit = repository.commit(ref)
        self.warnings: list[str] = []
        self.blobs = {
            folder / blob.path: blob.id
            for blob in repository.files(self.commit)
            if ".." not in Path(blob.path).parts
        }
        links = [link for link in repository.links(self.commit) if ".." not in Path(link.path).parts]
        for path in (*self.blobs, *(folder / link.path for link in links)):
            path.parent.mkdir(parents=True, exist_ok=True)
        for link in links:
            self._link(link.path, os.fsdecode(repository.read(link.id)))
        for path in (*self.blobs, *(folder / link.path for link in links)):
            if path.suffix == ".toml" and not self._fill(path) and path.name in (CONFIG, PYPROJECT):
                name = path.relative_to(folder).as_posix()
                self.warnings.append(f"{name} is a link to a file that {ref} lacks, so it has no effect")

    def rulebook(self, config: str | None) -> Rulebook:
        path = self._place_of(config) if config else None
        if config and not path:
            return load_rulebook(".", config)
        if path and not self._fill(path):
            self._warn_unmerged(str(config))
            path = None
        book = load_rulebook(str(self._place_of(".")), str(path) if path else None)
        if not (book.config_path and Path(book.config_path).is_relative_to(self.folder)):
            # The scratch folder's parents are not the repository's, and one may be the checkout itself.
            return load_rulebook(os.path.dirname(self.repository.root), None)
        book.config = _moved(book.config, resolve(str(self.folder)), resolve(self.repository.root))
        return book

    def baseline(self, file: BaselineFile, accept_added: bool) -> Baseline:
        path = self._place_of(file.path) if file.path else None
        if not path:
            return file.read()
        entries = read_entries(str(path)) if self._fill(path) else []
        known = {entry.fingerprint for entry in entries}
        name = os.path.relpath(file.path)
        added = [entry for entry in self._in_checkout(name) if entry.fingerprint not in known]
        if added and accept_added:
            entries += added
        elif added and not path.exists():
            self._warn_unmerged(name)
        elif added:
            findings = count(len(added), "finding")
            self.warnings.append(
                f"{name}: the change accepts {findings}, which has no effect until it is merged"
            )
        return Baseline(entries, file.folder, added)

    def _in_checkout(self, baseline: str) -> list[BaselineEntry]:
        try:
            return read_entries(baseline) if os.path.isfile(baseline) else []
        except ClaimlintError as error:
            self.warnings.append(f"as the change has it, {error}")
            return []

    def _warn_unmerged(self, file: str) -> None:
        self.warnings.append(f"{file} is not in {self.ref}, so it has no effect until it is merged")

    def _place_of(self, file: str) -> Path | None:
        """None for a file outside the repository. A link on disk is not followed: it may be the change's."""
        path = Path(os.path.abspath(file))
        root = self.repository.root
        return self.folder / path.relative_to(root) if path.is_relative_to(root) else None

    def _link(self, name: str, target: str) -> None:
        """Copy a link. A target inside the repository is redirected into the copy; one outside is kept."""
        on_disk = os.path.normpath(os.path.join(self.repository.root, os.path.dirname(name), target))
        try:
            (self.folder / name).symlink_to(self._place_of(on_disk) or on_disk)
        except (OSError, ValueError):
            # Windows may not allow links. A config or a rule folder is then reported as missing.
            return

    def _fill(self, path: Path) -> bool:
        """Write the file that `path` leads to. False if there is none."""
        real = Path(os.path.realpath(path))
        if real in self.blobs and not real.exists():
            real.write_bytes(self.repository.read(self.blobs[real]))
        return real.is_file()


def _moved(value: Any, old: str, new: str) -> Any:
    """The config with its paths and globs anchored in the working tree again."""
    if isinstance(value, dict):
        return {key: _moved(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_moved(item, old, new) for item in value]
    return new + value[len(old) :] if isinstance(value, str) and value.startswith(old) else value
