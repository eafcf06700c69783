"""Run the examples of many rule files."""

from __future__ import annotations

from collections.abc import Iterator

from claimlint.pipeline.examples import failures, problems
from claimlint.rulebook.build import build_rulebook
from claimlint.rulebook.locations import in_force, place, rule_files
from claimlint.rulebook.tables import read_table
from claimlint.rulebook.wording import in_use
from claimlint.support.errors import ClaimlintError


def run_examples(user_files: list[str], only: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each of the files `only`, or else each file in force, with its failing examples.

    Examples run under the default config, so that switching a rule off does not break them.
    """
    book = build_rulebook(user_files + only, problems)
    tables = {path: read_table(path) for path in only or in_force(user_files)}
    for path, table in (tables if only else in_use(tables)).items():
        yield path, list(failures(place(path)[0], table, book))


def files_under(path: str) -> list[str]:
    """The rule files that a path names: one file, one kind's folder, or a folder of such folders."""
    try:
        files = rule_files(path)
    except NotADirectoryError:
        return [path]
    if not files:
        raise ClaimlintError(f"{path}: no rule files (*.toml) here or in its subfolders")
    return files
