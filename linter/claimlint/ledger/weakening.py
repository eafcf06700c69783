"""Changes that let a test pass without testing: skips, deleted tests and assertions that cannot fail."""

from __future__ import annotations

from collections import Counter

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.comments import Syntax
    from claimlint.rulebook.book import Rulebook, Table

SKIP = "a skip"
ALWAYS_TRUE = "an always-true assertion"
DELETED_TEST = "a deleted test"
DELETED_ASSERTION = "a deleted assertion"
LEFT_OUT = "a test left out of the run"
_MOST_NAMES = 50
_SIGNS = {  # the patterns that match the line which shows each weakening
    SKIP: ("skips", "skip-calls"),
    ALWAYS_TRUE: ("always-true",),
    DELETED_TEST: ("cases",),
    DELETED_ASSERTION: ("assertions",),
}


class Weakening(Record):
    weakens: str = ""
    restores: str = ""
    line: str = ""  # the line that shows it
    tests: Sequence[str] = ()  # the names of the tests that it weakens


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


def added_tests(old: str, new: str, group: str, syntax: Syntax, book: Rulebook) -> list[str]:
    """The names of the tests that `new` has and `old` lacks."""
    patterns = book.built(_frameworks).get(group, {})
    if not _names(new, patterns):
        return []
    known = set(_names(syntax.without_comments(old), patterns).values())
    names = _names(syntax.without_comments(new), patterns).values()
    return [name for name in dict.fromkeys(names) if name not in known][:_MOST_NAMES]


def _names(text: str, patterns: Table) -> dict[int, str]:
    """The name of each test in the text, by the place at which that name ends."""
    matches = (match for pattern in patterns.get("names", ()) for match in compiled(pattern).finditer(text))
    return dict(sorted((match.end(), match["name"]) for match in matches))


def weakening(old: str, new: str, group: str, syntax: Syntax, book: Rulebook) -> Weakening:
    """What replacing `old` by `new` in a test file does to its tests."""
    patterns = book.built(_frameworks).get(group)
    if not patterns:
        return Weakening()
    found = _compared(old, new, patterns, syntax, book)
    if found.weakens == DELETED_TEST:
        found.tests = added_tests(new, old, group, syntax, book)
    if found.weakens:
        _locate(found, syntax.without_comments(old), syntax.without_comments(new), patterns, syntax)
    return found


def _locate(found: Weakening, old: str, new: str, patterns: Table, syntax: Syntax) -> None:
    """Find the line that shows the weakening, and the tests around such lines."""
    text, other = (old, new) if found.weakens in (DELETED_TEST, DELETED_ASSERTION) else (new, old)
    signs = [compiled(pattern) for key in _SIGNS[found.weakens] for pattern in patterns.get(key, ())]
    changed = _changed_lines(text, other)
    showing = [(at, line) for at, line in changed if any(sign.search(syntax.code_of(line)) for sign in signs)]
    showing = (showing or changed[:1])[:_MOST_NAMES]
    found.line = showing[0][1][:200] if showing else ""
    if not found.tests:
        names = _names(text, patterns)
        found.tests = list(dict.fromkeys(filter(None, (_test_at(at, line, names) for at, line in showing))))


def _changed_lines(text: str, other: str) -> list[tuple[int, str]]:
    """The lines of `text` beyond those that `other` has too, each with the place at which it ends."""
    spare = Counter(map(str.strip, other.split("\n")))
    changed = []
    for match in compiled(r"\S.*").finditer(text):
        line = match[0].strip()
        spare[line] -= 1
        if spare[line] < 0:
            changed.append((match.end(), line))
    return changed


def _test_at(end: int, line: str, names: Mapping[int, str]) -> str:
    """An annotation such as `@skip` belongs to the test below it, and any other line to the one above."""
    if line.startswith(("@", "#[", "[")):
        return next((name for at, name in names.items() if at > end - len(line)), "")
    return next((name for at, name in reversed(list(names.items())) if at <= end), "")


def _compared(old: str, new: str, patterns: Table, syntax: Syntax, book: Rulebook) -> Weakening:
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
