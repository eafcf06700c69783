"""Regular expressions, compiled on first use, so that a hook call pays only for those that it needs."""

from __future__ import annotations

import re
from functools import cache


@cache
def compiled(source: str) -> re.Pattern[str]:
    """The pattern for `source`. Flags go inline, as in `(?m)`. `re` itself keeps only the latest 512."""
    return re.compile(source)
