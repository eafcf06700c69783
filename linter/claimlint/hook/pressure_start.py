"""The start of a session: a brief on how earlier ones went under pressure."""

from __future__ import annotations

import os

from claimlint.watchers.pressure.history import brief
from claimlint.watchers.pressure.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply


def handle(call: HookCall) -> Reply | None:
    store = Store(call.cwd)
    text = brief(store, call.book) if os.path.isdir(store.folder) else ""
    return None if text and call.muted else call.context(text)
