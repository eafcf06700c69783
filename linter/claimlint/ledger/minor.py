"""Changes to code that are no proof that a check's result changed. What they are is in `rules/files`."""

from __future__ import annotations

from claimlint.ledger.files import FileKinds
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.comments import Syntax
    from claimlint.ledger.entries import Edit
    from claimlint.rulebook.book import Rulebook

# Larger changes are taken for real ones without a closer look, as this runs on every edit.
_MOST_LINES = 16
_MOST_GROWTH = 400
_LONGEST = 20_000
_LEAD = 120  # how much of the code before a string is searched for what it is used for


def minor_change(edit: Edit, old: str, new: str, book: Rulebook) -> str:
    """Why the change is minor: "directives", "type-imports", "strings" or "settings". Empty if it is not."""
    if len(old) > _LONGEST or abs(len(new) - len(old)) > _MOST_GROWTH:
        return ""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    changed = set(old_lines).symmetric_difference(new_lines)
    if not 0 < len(changed) <= _MOST_LINES:
        return ""
    kinds, text = book.built(FileKinds), "\n".join(changed)
    syntax, (folder, name) = kinds.syntax(edit.group), ["", *edit.path.split("/")][-2:]
    if syntax.holds_lint_directive(text) and syntax.is_cosmetic(old, new, heed_lint=False):
        return "directives"
    for reason, patterns in kinds.groups.get(edit.group, {}).get("minor", {}).items():
        if any(_differ_only_in(pattern, old, new, text, syntax) for pattern in patterns):
            return str(reason)
    is_settings = edit.role == "config" or kinds.has("settings-names", name, folder)
    if is_settings and _only_values_differ(old_lines, new_lines, book):
        return "settings"
    for_display = (*book.listed("files", "prose-lines"), *book.listed("files", "log-levels"))
    if any(_differ_only_in(pattern, old, new, text, syntax) for pattern in for_display):
        return "strings"
    # The strings of a test are what it expects.
    return "strings" if edit.role != "test" and _only_display_text_differs(old, new, syntax, book) else ""


def _differ_only_in(pattern: str, old: str, new: str, changed: str, syntax: Syntax) -> bool:
    erase = compiled(pattern)
    return bool(erase.search(changed)) and syntax.is_cosmetic(erase.sub("", old), erase.sub("", new))


def _only_values_differ(old_lines: Sequence[str], new_lines: Sequence[str], book: Rulebook) -> bool:
    """Whether each changed line sets the same name as before, and to a literal: `TIMEOUT = 30`."""
    if len(old_lines) != len(new_lines):
        return False
    settings = [compiled(pattern).fullmatch for pattern in book.listed("files", "settings")]
    return all(
        any((before := match(old)) and (after := match(new)) and before[1] == after[1] for match in settings)
        for old, new in zip(old_lines, new_lines, strict=True)
        if old != new
    )


def _only_display_text_differs(old: str, new: str, syntax: Syntax, book: Rulebook) -> bool:
    """Whether the code is the same, and each changed string is a message, a label, a URL or a version."""
    pairs = syntax.changed_strings(old, new)
    if not pairs:
        return False

    def has(key: str, text: str) -> bool:
        return any(compiled(pattern).search(text) for pattern in book.listed("files", key))

    digits = compiled(r"\d")
    placeholders = compiled(r"\$?\{[^{}]*\}|\$\w+|%[\d.]*[a-z]").findall
    return all(
        (has("display-uses", lead[-_LEAD:]) or (has("display-texts", before) and has("display-texts", after)))
        and not has("logic-uses", f'{lead[-_LEAD:]}"…"{rest[:_LEAD]}')
        and not (has("logic-texts", before) or has("logic-texts", after))
        and not (" " in before and digits.sub("", before) == digits.sub("", after))  # a port, say
        and set(placeholders(after)) <= set(placeholders(before))
        for lead, before, after, rest in pairs
    )
