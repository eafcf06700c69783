"""Keep a large part of a rule file packed in the rulebook until it is used.

The hook decodes the claim files on every call, but needs only a few sections of one or two languages.
"""

from __future__ import annotations

import json
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table


def packed(entries: list[Table]) -> str:
    return zlib.compress(json.dumps(entries, separators=(",", ":")).encode()).hex()


def unpacked(text: str) -> list[Table]:
    """The entries that were packed. An empty text holds none."""
    return json.loads(zlib.decompress(bytes.fromhex(text))) if text else []
