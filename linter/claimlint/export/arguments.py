"""The arguments of a tool call: masked, and cut down to what the rules read in them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from claimlint.export.pruning import WORDS, fewest, pruned
from claimlint.export.redact import redacted

Holds = Callable[[Any], bool]


def redacted_values(value: Any, *moves: tuple[str, str]) -> Any:
    """Every text within a JSON value, without secrets. A null says nothing, and TOML cannot hold one."""
    if isinstance(value, dict):
        return {key: redacted_values(one, *moves) for key, one in value.items() if one is not None}
    if isinstance(value, list):
        return [redacted_values(one, *moves) for one in value if one is not None]
    return redacted(value, *moves) if isinstance(value, str) else value


def needed_values(value: Any, holds: Holds) -> Any:
    """A JSON value without the keys, items and words that `holds` does not need."""
    if isinstance(value, str):
        return "" if holds("") else pruned(["", value, ""], WORDS, holds)
    if not isinstance(value, dict | list):
        return value
    items = list(value.items() if isinstance(value, dict) else enumerate(value))

    def joined(places: list[int]) -> Any:
        return (
            dict(items[at] for at in places) if isinstance(value, dict) else [items[at][1] for at in places]
        )

    kept = fewest(list(range(len(items))), (), lambda places: holds(joined(places)))
    for at in kept:
        key, inner = items[at]

        def holds_with(trial: Any, at: int = at, key: Any = key) -> bool:
            items[at] = key, trial
            return holds(joined(kept))

        items[at] = key, needed_values(inner, holds_with)
    return joined(kept)
