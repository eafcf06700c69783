"""Load the rulebook."""

from __future__ import annotations

import os

from claimlint.rulebook.book import Rulebook


def builtin_folder() -> str:
    """`rules/` lies inside the package in a wheel, and at the top of a checkout."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    inside = os.path.join(package, "rules")
    return inside if os.path.isdir(inside) else os.path.normpath(os.path.join(package, "../../rules"))


def builtin_rulebook() -> Rulebook:
    """The built-in rules under the default config."""
    import tomllib
    from pathlib import Path

    book = Rulebook({}, {})
    for path in sorted(Path(builtin_folder()).glob("*/*.toml")):
        table = tomllib.loads(path.read_text("utf-8"))
        table.pop("examples", None)
        book.folders.setdefault(path.parent.name, {})[path.stem] = table
    return book
