"""Load the rulebook."""

from __future__ import annotations

from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.sources import builtin_folder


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
