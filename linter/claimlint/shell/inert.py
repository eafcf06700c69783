"""Commands that certainly neither run the project's code nor check it."""

from __future__ import annotations

from claimlint.shell.commands import Index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step


def inert_programs(book: Rulebook) -> set[str]:
    """Those that are inert with any arguments, in lower case."""
    return {program.lower() for file in book.files("shell") for program in file.get("inert-programs", ())}


def _index(book: Rulebook) -> tuple[set[str], Index]:
    return inert_programs(book), Index(
        table for file in book.files("shell") for table in file.get("inert", ())
    )


def is_inert(step: Step, book: Rulebook) -> bool:
    programs, index = book.built(_index)
    if not step.words:
        return True
    word = step.words[0]
    if word.startswith(("./", ".\\", "scripts/", "bin/")):
        return False  # the project's own `./test` or `bin/install`, not the system's
    return step.program.lower() in programs or bool(index.tables_for(step))
