"""The loaded rule files and config."""

from __future__ import annotations

from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, TypeVar

    Table = dict[str, Any]
    T = TypeVar("T")


def is_rule(table: Table) -> bool:
    """Whether a file defines a rule, rather than knowledge that rules draw on."""
    return "id" in table and "level" in table


class Rulebook:
    """Validated rule files by folder and name, without their examples, and the config in force."""

    def __init__(
        self,
        folders: Mapping[str, dict[str, Table]],
        config: Table,
        config_path: str | None = None,
        rule_folders: Iterable[str] | None = None,
    ) -> None:
        """`rule_folders` names those that hold rules, so that `rules` need not decode the others."""
        self.folders = folders
        self.config = config  # every key of schemas/config.json, with absolute paths
        self.config_path = config_path
        self.stamp = ""  # changes with the rules or the config; set by the bundle
        self.counts_proxies = False  # set for `stats --proxy`
        self._rule_folders = list(folders if rule_folders is None else rule_folders)
        self._built: dict[object, Any] = {}

    def files(self, folder: str) -> list[Table]:
        """The files of one folder: built-in ones first, then the user's."""
        return list(self.folders.get(folder, {}).values())

    def listed(self, folder: str, key: str) -> list[Any]:
        """The items that a folder's files list under one key, in the order of `files`."""
        return [item for file in self.files(folder) for item in file.get(key, ())]

    def rules(self) -> dict[str, Table]:
        """Every rule by id, enabled or not, at the level that the config gives it."""
        levels = self.config["levels"]
        return {
            table["id"]: {**table, "level": levels.get(table["id"], table["level"])}
            for folder in self._rule_folders
            for table in self.files(folder)
            if is_rule(table)
        }

    def enabled(self, rule_id: str) -> bool:
        """Whether the config wants this rule's findings reported."""
        selected = self.config["select"]
        return (not selected or rule_id in selected) and rule_id not in self.config["ignore"]

    def excludes(self, path: str) -> bool:
        """Whether the config keeps this file from being linted."""
        globs = self.config["exclude"]
        return bool(globs) and any(paths.matches(paths.absolute(path), glob) for glob in globs)

    def built(self, make: Callable[[Rulebook], T]) -> T:
        """`make(self)`, worked out once: the place for indexes over the rule files."""
        if make not in self._built:
            self._built[make] = make(self)
        built: T = self._built[make]
        return built
