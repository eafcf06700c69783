"""The `when` tables of checks and doubts, and the placeholders in their wording."""

from __future__ import annotations

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from claimlint.rulebook.book import Table

PLACEHOLDER = r"\{([a-z-]+)\}"


def holds(conditions: Table, value_of: Callable[[str], object]) -> bool:
    """Whether every fact has the value that is wanted. Facts are worked out in the order of the table."""
    return all(_fits(value_of(name), wanted) for name, wanted in conditions.items())


def _fits(value: Any, wanted: Any) -> bool:
    if value is None:
        return False
    if type(wanted) is bool:
        return bool(value) is wanted
    if type(wanted) is dict:
        return bool(wanted.get("over", value - 1) < value < wanted.get("under", value + 1))
    choices = wanted if type(wanted) is list else [wanted]
    return any(one in choices for one in value) if type(value) is list else value in choices


def filled(template: str, words: dict[str, str]) -> str:
    return compiled(PLACEHOLDER).sub(lambda match: words.get(match[1], "it"), template)
