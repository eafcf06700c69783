"""Run the examples in rule files.

The module named after a rule folder offers `failures(table, book)`: a sentence for each failing example
of one whole file. It may also offer `problems(table, book)`: a sentence for each mistake that the folder's
schema cannot express. A user's file with a problem does not load.
"""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def problems(folder: str, table: Table, book: Rulebook) -> Iterator[str]:
    """The mistakes in a file that has passed its schema."""
    if find := getattr(import_module(f"{__name__}.{folder}"), "problems", None):
        yield from find(table, book)


def failures(folder: str, table: Table, book: Rulebook) -> Iterator[str]:
    """The examples that fail in a file without problems."""
    yield from import_module(f"{__name__}.{folder}").failures(table, book)
