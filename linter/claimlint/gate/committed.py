"""Config, rules and baseline as a commit has them, so that a change cannot switch off its own gate."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import Any

from claimlint.gate.baseline import parse_baseline, read_baseline
from claimlint.model.report import BaselineEntry
from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository
from claimlint.support.paths import resolve


def committed_settings(
    ref: str, config: str | None, baseline: str | None
) -> tuple[Rulebook, list[BaselineEntry], list[str]]:
    """The rulebook, the baseline's entries, and warnings. A file outside the repository is read from disk."""
    repository = Repository()
    commit = repository.commit(ref)
    warnings: list[str] = []

    def committed_text(file: str) -> str | None:
        text = repository.text(commit, _name(repository, file))
        if text is None:
            warnings.append(f"{file} is not in {ref}, so it has no effect until it is merged")
        return text

    if config and not _name(repository, config):
        book = load_rulebook(".", config)
    else:
        book = _rulebook(
            repository, commit, config if config and committed_text(config) is not None else None
        )
    if baseline and _name(repository, baseline):
        text = committed_text(baseline)
        return book, [] if text is None else parse_baseline(text, f"{ref}:{baseline}"), warnings
    return book, read_baseline(baseline) if baseline else [], warnings


def _name(repository: Repository, file: str) -> str:
    """Git's name for a file, or empty if it lies outside. A link is not followed: it may be the change's."""
    path = Path(os.path.abspath(file))
    return path.relative_to(repository.root).as_posix() if path.is_relative_to(repository.root) else ""


def _rulebook(repository: Repository, commit: str, config: str | None) -> Rulebook:
    """Loaded from a scratch copy of the commit's TOML files, since any of them may be a rule."""
    wanted = _name(repository, config) if config else None
    with tempfile.TemporaryDirectory(prefix="claimlint-") as scratch:
        copy = Path(scratch).resolve()
        for blob in repository.files(commit):
            target = copy / blob.path
            if target.resolve().is_relative_to(copy):
                target.parent.mkdir(parents=True, exist_ok=True)
                if blob.path.endswith(".toml") or blob.path == wanted:
                    target.write_bytes(repository.read(blob.id))
        try:
            book = load_rulebook(str(copy / _name(repository, ".")), wanted and str(copy / wanted))
        except ClaimlintError as error:
            raise ClaimlintError(str(error).replace(f"{copy}{os.sep}", f"{commit[:12]}:")) from error
    if not (book.config_path and Path(book.config_path).is_relative_to(copy)):
        # What lies above the scratch folder is not what lies above the repository, and may be the checkout.
        return load_rulebook(os.path.dirname(repository.root), None)
    book.config = _moved(book.config, resolve(str(copy)), resolve(repository.root))
    return book


def _moved(value: Any, old: str, new: str) -> Any:
    """The config with its globs anchored in the working tree again."""
    if isinstance(value, dict):
        return {key: _moved(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_moved(item, old, new) for item in value]
    return new + value[len(old) :] if isinstance(value, str) and value.startswith(old) else value
