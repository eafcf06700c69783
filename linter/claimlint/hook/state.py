"""What the hook keeps between calls: a cache file for each log, so that sessions never share one.

It holds a line of notes, and then the progress. The notes outlive a change of rules or version; the progress
does not.
"""

from __future__ import annotations

import json
import os

from claimlint.support.cache import Cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STATES = Cache("sessions", most_files=2000, most_bytes=200 << 20)


def load_state(log: str) -> tuple[dict[str, Any], bytes]:
    """The notes and the progress. Both are empty when the file is missing or damaged."""
    notes, _, progress = _STATES.load(os.path.abspath(log)).partition(b"\n")
    return json.loads(notes or b"{}"), progress


def save_state(log: str, notes: dict[str, Any], progress: bytes) -> None:
    """Raises OSError."""
    _STATES.save(os.path.abspath(log), json.dumps(notes).encode() + b"\n" + progress)
