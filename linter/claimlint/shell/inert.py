"""Commands that certainly neither run the project's code nor check it."""

from __future__ import annotations

from claimlint.shell.commands import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step


def inert_programs(book: Rulebook) -> set[str]:
    """Those that are inert with any arguments, in lower case."""
    return {program.lower() for program in book.listed("shell", "inert-programs")}


def _index(book: Rulebook) -> tuple[set[str], Index, tuple[str, ...]]:
    own_folders = tuple(book.listed("shell", "own-folders"))
    return inert_programs(book), Index(book.listed("shell", "inert")), own_folders


def is_inert(step: Step, book: Rulebook) -> bool:
    programs, index, own_folders = book.built(_index)
    if not step.words:
        return True
    if step.words[0].startswith(own_folders):
        return False
    return step.program.lower() in programs or bool(index.tables_for(step))
