"""Where rule files and config lie. Nothing here parses them."""

from __future__ import annotations

import os

from claimlint.support.folders import config_folder
from claimlint.support.text import decode

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
CONFIG = "claimlint.toml"
PYPROJECT = "pyproject.toml"


def builtin_folder() -> str:
    """`rules/` lies inside the package in a wheel, and at the top of a checkout."""
    inside = os.path.join(PACKAGE, "rules")
    return inside if os.path.isdir(inside) else os.path.normpath(os.path.join(PACKAGE, "../../rules"))


def rule_files(*roots: str) -> list[str]:
    """The TOML files in each root's subfolders, and any that lie loose in it, in order. Raises OSError."""
    return [
        file.path
        for root in roots
        for entry in visible(root)
        for file in (visible(entry.path) if entry.is_dir() else [entry])
        if file.name.endswith(".toml") and file.name not in (CONFIG, PYPROJECT)
    ]


def place(path: str) -> tuple[str, str]:
    """A rule file's folder and name: `("checks", "stale-evidence")`."""
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.basename(folder), name.removesuffix(".toml")


def in_force(user_files: list[str]) -> list[str]:
    """The built-in files and then the user's, each replacing an earlier one of the same folder and name."""
    return list({place(path): path for path in rule_files(builtin_folder()) + user_files}.values())


def visible(folder: str) -> list[os.DirEntry[str]]:
    """A folder's entries by name, without hidden ones such as editors' lock files."""
    with os.scandir(folder) as entries:
        return sorted((entry for entry in entries if entry.name[0] != "."), key=lambda entry: entry.name)


def config_candidates(start: str) -> list[str]:
    """The files that may hold the config for `start`, nearest first. A pyproject.toml may prove not to."""
    found: list[str] = []
    folder, below = os.path.abspath(start), ""
    while folder != below:
        own, shared = os.path.join(folder, CONFIG), os.path.join(folder, PYPROJECT)
        if os.path.isfile(own):
            return [*found, own]
        if _mentions_claimlint(shared):
            found.append(shared)
        folder, below = os.path.dirname(folder), folder
    users = os.path.join(config_folder(), CONFIG)
    return [*found, users] if os.path.isfile(users) else found


def _mentions_claimlint(path: str) -> bool:
    """Whether the file holds the word "claimlint". If not, it is not parsed, so its errors do not matter."""
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return "claimlint" in decode(file.read())
    except OSError:
        return False
