"""Python objects as the JSON values that a log would hold."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from claimlint.readers.values import Json
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import well_formed


def records_of(given: object, name: str) -> list[Json]:
    """The records in a list of messages, or the one record that a whole document is."""
    if isinstance(given, str | bytes | os.PathLike):
        raise ClaimlintError(f"{name}: expected messages, not text or a path. `lint` reads files")
    is_document = isinstance(given, Mapping) or hasattr(given, "model_dump")
    try:
        records = [
            as_json(one) for one in (given if isinstance(given, Iterable) and not is_document else [given])
        ]
    except RecursionError:
        raise ClaimlintError(f"{name}: a message holds itself, or is nested too deeply") from None
    for number, record in enumerate(records, 1):
        if type(record) is not dict:
            raise ClaimlintError(f"{name}: message {number} is no dict, dataclass or Pydantic model")
    return records


def as_json(value: Any) -> Any:
    """A copy made of dicts, lists and scalars. Dataclasses and Pydantic models give their fields."""
    if isinstance(value, Enum):
        return as_json(value.value)
    if isinstance(value, str):
        return well_formed(value)
    if value is None or type(value) in (bool, int, float):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if hasattr(value, "model_dump"):
        return as_json(value.model_dump())
    if hasattr(value, "tolist"):  # a table library gives its lists and numbers as NumPy's
        return as_json(value.tolist())
    if is_dataclass(value):
        return {field.name: as_json(getattr(value, field.name)) for field in fields(value)}
    named = getattr(value, "__dict__", {})
    return as_json({key: inner for key, inner in named.items() if not key.startswith("_")}) or str(value)
