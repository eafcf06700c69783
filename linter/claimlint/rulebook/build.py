"""Build a rulebook from its files. This is slow, so most runs load a cached bundle instead."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from claimlint.rulebook.book import Rulebook, is_rule
from claimlint.rulebook.config import default_config, with_rule_ids
from claimlint.rulebook.locations import builtin_folder, in_force, place, rule_files, visible
from claimlint.rulebook.mistakes import reject, shown, unknown
from claimlint.rulebook.tables import read_table
from claimlint.rulebook.wording import in_use, prepared
from claimlint.support.errors import ClaimlintError

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table


def build_rulebook(
    user_files: list[str],
    problems: Callable[[str, Table, Rulebook], Iterator[str]],
    config: Table | None = None,
    config_path: str | None = None,
) -> Rulebook:
    """Only the user's files are validated here: the test suite vouches for the built-in ones.

    `problems` finds the mistakes that a schema cannot express, and is passed in from a later layer.
    """
    users = {path: read_rule_file(path) for path in user_files}
    tables = {path: users[path] if path in users else read_table(path) for path in in_force(user_files)}
    claim_files = rule_files(os.path.join(builtin_folder(), "claims"))
    builtin = {path: tables.get(path) or read_table(path) for path in claim_files}
    folders: dict[str, dict[str, Table]] = {}
    for path, table in prepared(in_use(tables), builtin, set(users)).items():
        folder, name = place(path)
        folders.setdefault(folder, {})[name] = _without_examples(table)
    _reject_shared_ids(tables)
    book = Rulebook(folders, config or default_config(), config_path)
    for path, table in tables.items():
        if path in users:
            reject(path, problems(place(path)[0], table, book))
    if config_path:
        book.config = with_rule_ids(book.config, config_path, book.rules())
    return book


def _without_examples(table: Table) -> Table:
    """The hook decodes the rulebook on every call, and never needs the examples."""
    kept = {key: value for key, value in table.items() if key not in ("examples", "story", "near-miss")}
    return kept | {"doubts": list(map(_without_examples, kept["doubts"]))} if "doubts" in kept else kept


def read_rule_file(path: str) -> Table:
    """The whole of a rule file, which has passed its folder's schema."""
    if os.path.exists(path) and not os.path.isfile(path):  # opening a named pipe would wait for ever
        raise ClaimlintError(f"{path}: not a regular file")
    table = read_table(path)
    reject(path, _mistakes(table, place(path)[0]))
    return table


def _mistakes(table: Table, folder: str) -> Iterator[str]:
    from claimlint.rulebook.validate import schema_mistakes

    folders = [
        entry.name for entry in visible(builtin_folder()) if entry.is_dir() and entry.name != "schemas"
    ]
    if folder in folders:
        yield from schema_mistakes(table, folder)
    else:
        yield f"a rule file's folder says what kind it is: {unknown('folder', folder, folders)}"


def _reject_shared_ids(tables: dict[str, Table]) -> None:
    owners: dict[str, str] = {}
    for path, table in tables.items():
        if is_rule(table) and (owner := owners.setdefault(table["id"], path)) != path:
            raise ClaimlintError(
                f"{path}: id: {shown(table['id'])} is taken by {owner}. Choose another id, "
                f"or name this file {os.path.join(*place(owner))}.toml to replace that one"
            )
