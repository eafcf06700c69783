"""Pickles of claimlint's own data. Unlike `records.dumps`, they keep tuples, sets and shared objects."""

from __future__ import annotations

import pickle
from io import BytesIO
from typing import Any


class _Unpickler(pickle.Unpickler):
    kinds: tuple[type, ...] = ()

    def find_class(self, module: str, name: str) -> Any:
        is_known = module.startswith(("claimlint.", "msgspec")) and "." not in name
        found = super().find_class(module, name) if is_known else None
        if not (isinstance(found, type) and issubclass(found, self.kinds)):
            raise pickle.UnpicklingError(f"{module}.{name} is not expected here")
        return found


def unpickled(data: bytes, *kinds: type) -> Any:
    """Plain values and objects of these classes; no function is ever called. None for anything else."""
    unpickler = _Unpickler(BytesIO(data))
    unpickler.kinds = kinds
    try:
        return unpickler.load()
    except Exception:  # pickle promises no particular error for bad data
        return None
