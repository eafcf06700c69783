"""Regular expressions, compiled on first use."""

from __future__ import annotations

import re
from functools import cache


@cache
def compiled(source: str) -> re.Pattern[str]:
    """The pattern for `source`. Flags go inline, as in `(?m)`."""
    return re.compile(source)
