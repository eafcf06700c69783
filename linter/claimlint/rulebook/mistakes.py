"""Error messages for mistakes in a rule file or config."""

from __future__ import annotations

import json
from collections.abc import Iterable
from difflib import get_close_matches

from claimlint.support.errors import ClaimlintError

_MOST_MISTAKES = 10


def shown(value: object) -> str:
    """A value much as TOML writes it, cut short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 80 else f"{text[:79]}…"


def unknown(what: str, value: object, choices: Iterable[object]) -> str:
    """Says that `value` is none of the choices, which is the likeliest, and what they are."""
    names = [choice if isinstance(choice, str) else shown(choice) for choice in choices]
    close = get_close_matches(value.lower(), names, 1) if isinstance(value, str) else []
    guess = f" (did you mean {shown(close[0])}?)" if close else ""
    return f"unknown {what} {shown(value)}{guess}. Choose from: {', '.join(names)}"


def reject(path: str, mistakes: Iterable[str]) -> None:
    """Raise one error with a line for each of a file's mistakes, if it has any."""
    lines = list(dict.fromkeys(mistakes))
    if len(lines) > _MOST_MISTAKES:
        lines[_MOST_MISTAKES:] = [f"and {len(lines) - _MOST_MISTAKES} more"]
    if lines:
        raise ClaimlintError("\n".join(f"{path}: {line}" for line in lines))
