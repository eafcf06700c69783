"""What the text of an edit shows: whether it matters to a check, and what it does to the tests."""

from __future__ import annotations

from zlib import crc32

from claimlint.ledger.files import FileKinds
from claimlint.ledger.hits import OutputRules
from claimlint.ledger.minor import minor_change
from claimlint.ledger.relaxing import relaxation
from claimlint.ledger.runner_lists import change_to_list
from claimlint.ledger.runs.calls import drives_browser
from claimlint.ledger.weakening import DELETED_TEST, added_tests, holds_inline_tests, weakening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Edit
    from claimlint.ledger.weakening import Weakening
    from claimlint.rulebook.book import Rulebook

_IMPORTS = 2000  # a script's imports stand within this many characters


def read_content(
    edit: Edit, old: str | None, new: str | None, book: Rulebook, heed_weakening: bool = True
) -> None:
    """Fill in the edit. `old` and `new` are None where the log does not show them."""
    if edit.action == "delete" and edit.role == "test":
        edit.weakens = DELETED_TEST
    if edit.action == "delete" or new is None or edit.role == "prose":
        return
    if not edit.group and edit.role == "code" and new.startswith("#!"):
        edit.group = "other-code"  # a script, though its name does not say so
    if edit.action == "write" and drives_browser(new[:_IMPORTS], book.built(OutputRules)):
        edit.uses_browser = True
    if edit.role == "scratch":
        return
    kinds = book.built(FileKinds)
    syntax, name = kinds.syntax(edit.group), edit.path.rpartition("/")[2]
    if old is not None and (old or edit.action == "edit"):
        edit.before, edit.after = _checksum(old), _checksum(new)
        is_config = edit.role == "config" or "config" in name or kinds.has("test-lists", name)
        if relaxed := relaxation(old, new, is_config, book):
            edit.relaxes, edit.relaxed_kinds, edit.weakening_line = relaxed.what, relaxed.kinds, relaxed.line
        edit.cosmetic = syntax.is_cosmetic(old, new)
        if edit.cosmetic:
            return
        edit.minor = minor_change(edit, old, new, book)
    if edit.role != "test" and kinds.has("config-names", name):
        edit.minor = "settings"
    holds_tests = edit.role == "test" or holds_inline_tests(old or "", new, edit.group, book)
    if holds_tests:
        edit.added_tests = added_tests(old or "", new, edit.group, syntax, book)
    if heed_weakening:
        found = change_to_list(name, old or "", new, kinds, book)
        if holds_tests and not found.weakens:
            found = weakening(old or "", new, edit.group, syntax, book)
        # When a file is written whole and its earlier text is unknown, a skip may have been there all along.
        _note(edit, found, knows_old=old is not None or edit.action == "edit")


def _note(edit: Edit, found: Weakening, knows_old: bool) -> None:
    edit.restores = found.restores
    if found.weakens and knows_old:
        edit.weakens, edit.weakening_line, edit.weakened_tests = found.weakens, found.line, found.tests
        edit.minor = ""


def _checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))
