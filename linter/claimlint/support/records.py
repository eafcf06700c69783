"""Keyword-built records that can be saved as JSON.

They stand in for dataclasses, whose import alone would take a fifth of the hook's time.
"""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self, dataclass_transform

    @dataclass_transform(kw_only_default=True)
    class _Fields:
        def __init__(self, **fields: Any) -> None: ...

else:
    # Its constructor is written in C. Type checkers must not see it, or they would accept any field.
    from types import SimpleNamespace as _Fields


_TAG = "\0"  # the key that names a record's class; no field can have this name
_classes: dict[str, type[Record]] = {}


class Record(_Fields):
    """Declare fields as annotations. Defaults stay on the class, so they must be immutable.

    A record is saved under its class's name, so no two subclasses may share one.
    """

    def __init_subclass__(cls) -> None:
        _classes[cls.__name__] = cls

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**self.__dict__ | changes)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            getattr(self, name, None) == getattr(other, name, None) for name in {*vars(self), *vars(other)}
        )

    def __ne__(self, other: object) -> bool:
        return not self == other


def dumps(value: object) -> str:
    """Save records, lists, string-keyed dicts and scalars. Tuples come back as lists, and sharing is lost."""
    return json.dumps(
        value, check_circular=False, default=lambda one: {**vars(one), _TAG: type(one).__name__}
    )


def loads(text: str | bytes) -> Any:
    """Read what `dumps` wrote. Raises ValueError or KeyError when the text is damaged or outdated."""
    return json.loads(text, object_hook=lambda d: _classes[d.pop(_TAG)](**d) if _TAG in d else d)
