"""The start of a session: a brief on how earlier ones went under pressure."""

from __future__ import annotations

import os

from claimlint.pressure.history import brief
from claimlint.pressure.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import Call, Reply


def handle(call: Call) -> Reply | None:
    store = Store(call.cwd)
    text = brief(store, call.book) if os.path.isdir(store.folder) else ""
    return None if text and call.muted else call.context(text)
