"""Read the config, and complete it from its schema."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from claimlint.rulebook.locations import PYPROJECT
from claimlint.rulebook.mistakes import reject, unknown
from claimlint.rulebook.tables import read_schema, read_table
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import config_folder
from claimlint.support.paths import resolve

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table


def default_config() -> Table:
    """The config of someone who has written none."""
    config: Table = _complete({}, read_schema("config"), "")
    return config


def read_config(path: str) -> Table | None:
    """The completed config in a file. None for a pyproject.toml that has none."""
    table = read_table(path)
    if os.path.basename(path) == PYPROJECT:
        tools = table.get("tool")
        if not isinstance(tools, dict) or "claimlint" not in tools:
            return None
        table = tools["claimlint"]

    from claimlint.rulebook.validate import schema_mistakes

    reject(path, schema_mistakes(table, "config"))
    config: Table = _complete(table, read_schema("config"), os.path.dirname(path))
    thresholds = config["fail-on"]
    config["fail-on"] = [str(one) for one in (thresholds if isinstance(thresholds, list) else [thresholds])]
    for folder in config["rule-paths"]:
        if not os.path.isdir(folder):
            raise ClaimlintError(f"{path}: rule-paths: {folder} is not a folder")
    return config


def with_rule_ids(config: Table, path: str, ids: Collection[str]) -> Table:
    """The config with each `*` spelled out. Raises ClaimlintError when it names a rule that is not there."""
    reject(path, _unknown_rules(config, ids))
    return config | {
        key: [rule for rule in ids if any(fnmatchcase(rule, glob) for glob in config[key])]
        for key in ("select", "ignore")
    }


def _unknown_rules(config: Table, ids: Collection[str]) -> Iterator[str]:
    for key in ("select", "ignore", "levels"):
        for name in config[key]:
            if name not in ids and (key == "levels" or not any(fnmatchcase(rule, name) for rule in ids)):
                yield f"{key}: {unknown('rule', name, sorted(ids))}"
    for name in config["hook"]["rules"]:
        if name not in ids:
            yield f"hook.rules: {unknown('rule', name, sorted(ids))}"


def _complete(value: Any, schema: Table, folder: str) -> Any:
    """`value` with its defaults filled in at every depth, and its paths made absolute."""
    if isinstance(value, dict):
        return value | {
            key: _complete(value.get(key, inner.get("default", {})), inner, folder)
            for key, inner in schema.get("properties", {}).items()
            if key in value or "default" in inner or "properties" in inner
        }
    if isinstance(value, list):
        return [_complete(item, schema.get("items", {}), folder) for item in value]
    if value and schema.get("format") == "path":
        return os.path.normpath(os.path.join(folder, os.path.expanduser(value)))
    if value and schema.get("format") == "path-glob":
        return _anchored(value, folder)
    return value


def _anchored(glob: str, folder: str) -> str:
    """As in .gitignore, a glob is relative to its file, and one with no slash inside matches at any depth."""
    glob = os.path.expanduser(glob)
    if glob.startswith("**/") or folder in ("", config_folder()):  # the user's own config is in no project
        return resolve(glob)
    return resolve(glob if "/" in glob.replace("\\", "/").rstrip("/") else f"**/{glob}", folder)
