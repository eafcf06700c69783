"""Where rule files lie."""

from __future__ import annotations

import os

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def builtin_folder() -> str:
    """`rules/` lies inside the package in a wheel, and at the top of a checkout."""
    inside = os.path.join(PACKAGE, "rules")
    return inside if os.path.isdir(inside) else os.path.normpath(os.path.join(PACKAGE, "../../rules"))


def rule_files(root: str) -> list[str]:
    """Every `root/FOLDER/NAME.toml`, in order. Hidden ones, such as editors' lock files, are left out."""
    return [
        file.path
        for folder in _visible(root)
        if folder.is_dir()
        for file in _visible(folder.path)
        if file.name.endswith(".toml")
    ]


def place(path: str) -> tuple[str, str]:
    """A rule file's folder and name: `("checks", "stale-evidence")`."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.basename(folder), name.removesuffix(".toml")


def _visible(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        return sorted((entry for entry in entries if entry.name[0] != "."), key=lambda entry: entry.name)
