"""Changes that let a test pass without testing: skips, deleted tests and assertions that cannot fail."""

from __future__ import annotations

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.comments import Syntax
    from claimlint.rulebook.book import Rulebook, Table

SKIP = "a skip"
ALWAYS_TRUE = "an always-true assertion"
DELETED_TEST = "a deleted test"
DELETED_ASSERTION = "a deleted assertion"


class Weakening(Record):
    weakens: str = ""
    restores: str = ""


def _frameworks(book: Rulebook) -> dict[str, Table]:
    """For each file group, the patterns of all its test frameworks."""
    merged: dict[str, Table] = {}
    for table in book.listed("files", "tests"):
        for group in table["groups"]:
            for key, patterns in table.items():
                merged.setdefault(group, {}).setdefault(key, []).extend(patterns)
    return merged


def holds_inline_tests(old: str, new: str, group: str, book: Rulebook) -> bool:
    return any(
        mark in old or mark in new for mark in book.built(_frameworks).get(group, {}).get("inline", ())
    )


def weakening(old: str, new: str, group: str, syntax: Syntax, book: Rulebook) -> Weakening:
    """What replacing `old` by `new` in a test file does to its tests."""
    patterns = book.built(_frameworks).get(group)
    if not patterns:
        return Weakening()
    before, after = syntax.code_of(old), syntax.code_of(new)

    def growth(key: str) -> int:
        return _count(patterns.get(key, ()), after) - _count(patterns.get(key, ()), before)

    cases, always_true = growth("cases"), growth("always-true")
    skips = growth("skips") + _bare_skips(patterns, after, book) - _bare_skips(patterns, before, book)
    assertions = growth("assertions") - always_true
    if skips > max(cases, 0):  # a new test that starts out skipped weakens nothing
        return Weakening(weakens=SKIP)
    if always_true > 0 and assertions < 0:
        return Weakening(weakens=ALWAYS_TRUE)
    if cases < 0 and _adds_nothing(before, after, patterns):
        return Weakening(weakens=DELETED_TEST)
    if cases == 0 and assertions < 0 and _is_gutted(old, new, before, after, patterns):
        return Weakening(weakens=DELETED_ASSERTION)
    if skips < 0 or always_true < 0:
        return Weakening(restores=SKIP if skips < 0 else ALWAYS_TRUE)
    return Weakening(restores=DELETED_TEST if cases > 0 else DELETED_ASSERTION if assertions > 0 else "")


def _count(patterns: Sequence[str], code: str) -> int:
    return sum(len(compiled(pattern).findall(code)) for pattern in patterns)


def _bare_skips(patterns: Table, code: str, book: Rulebook) -> int:
    """Calls that skip the running test, other than those that a condition just above guards."""
    count = 0
    for pattern in patterns.get("skip-calls", ()):
        for call in compiled(pattern).finditer(code):
            above = code[max(call.start() - 200, 0) : call.start()].rsplit("\n", 3)[-3:]
            rest = code[call.end() : call.end() + 80].partition("\n")[0]
            words = compiled(r"\w+").findall(" ".join([*above, rest]))
            count += set(words).isdisjoint(book.listed("files", "conditions"))
    return count


def _new_lines(before: str, after: str) -> list[str]:
    known = {line.strip() for line in before.split("\n")}
    return [line for line in map(str.strip, after.split("\n")) if line and line not in known]


def _adds_nothing(before: str, after: str, patterns: Table) -> bool:
    """Fewer tests are no loss when they were merged or rewritten, which brings new cases or assertions."""
    added = "\n".join(_new_lines(before, after))
    return not any(_count(patterns.get(key, ()), added) for key in ("cases", "assertions", "tables"))


def _is_gutted(old: str, new: str, before: str, after: str, patterns: Table) -> bool:
    """Whether assertions were commented out, or a test lost all of them, with nothing in their place."""
    if any("(" in line for line in _new_lines(before, after)):
        return False
    assertions = patterns.get("assertions", ())
    if _count(assertions, new) >= _count(assertions, old):
        return True
    return not _count(assertions, after) and _count(patterns.get("cases", ()), after) > 0
