"""The loaded rule files and config."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Table = dict[str, Any]
    T = TypeVar("T")


class Rulebook:
    """Validated rule files by folder and name, without their examples, and the config in force."""

    def __init__(self, folders: dict[str, dict[str, Table]], config: Table) -> None:
        self.folders = folders
        self.config = config
        self._built: dict[object, Any] = {}

    def files(self, folder: str) -> list[Table]:
        """The files of one folder: built-in ones first, then the user's."""
        return list(self.folders.get(folder, {}).values())

    def built(self, make: Callable[[Rulebook], T]) -> T:
        """`make(self)`, worked out once: the place for indexes over the rule files."""
        if make not in self._built:
            self._built[make] = make(self)
        built: T = self._built[make]
        return built
