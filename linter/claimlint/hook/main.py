"""Read one event, and print the reply. Whatever goes wrong, the session goes on as if there were no hook."""

from __future__ import annotations

import gc
import json
import os
import sys

from claimlint.hook.deadline import Deadline, are_calls_left
from claimlint.support.errors import ClaimlintError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

    from claimlint.hook.call import Reply

# For each event, the modules whose `handle(call)` gives a reply or None. They run in this order.
HANDLERS: dict[str, tuple[str, ...]] = {
    "Stop": ("claimlint.hook.stop",),
    "PreToolUse": ("claimlint.hook.memory_gate",),
    "SubagentStop": ("claimlint.hook.stop",),
}
# Each of these arguments adds handlers to some events.
OPTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "--pressure": {
        "SessionStart": ("claimlint.hook.pressure_start",),
        "UserPromptSubmit": ("claimlint.hook.pressure_prompt",),
        "Stop": ("claimlint.hook.pressure_stop",),
    },
}


def serve(arguments: Sequence[str]) -> NoReturn:
    """Answer standard input, and end the process with status 0: an agent takes 2 for a block."""
    gc.disable()
    try:
        deadline = Deadline()
        reply = answer(sys.stdin.buffer.read(), arguments, deadline)
        deadline.cancel()
        if reply:
            sys.stdout.write(f"{json.dumps(reply)}\n")
        sys.stdout.flush()
    finally:
        os._exit(0)  # an orderly shutdown would only free memory, and takes a tenth of the time


def answer(payload: bytes, arguments: Sequence[str] = (), deadline: Deadline | None = None) -> Reply | None:
    """The reply to one event. It never raises: a fault is recorded for `claimlint doctor`."""
    try:
        from claimlint.hook.call import HookCall

        call = HookCall(payload, deadline)
        handlers = _handlers(call.event, arguments)
        if deadline:
            deadline.note(call.event, call.cwd, call.own_log)
            _collect_overdue()
    except Exception as error:
        _record(error, "")
        return None
    replies = []
    for name in handlers:
        try:
            replies.append(__import__(name, fromlist=["handle"]).handle(call))
        except Exception as error:
            _record(error, call.event)
            call.forget()
    try:
        call.save()
    except Exception as error:
        _record(error, call.event)
    return _merged([reply for reply in replies if reply])


def _handlers(event: str, arguments: Sequence[str]) -> list[str]:
    if wrong := [argument for argument in arguments if argument not in OPTIONS]:
        raise ClaimlintError(f"`claimlint hook` does not take the argument {wrong[0]!r}")
    tables = [HANDLERS, *(table for option, table in OPTIONS.items() if option in arguments)]
    names = [name for table in tables for name in table.get(event, ())]
    if not names:
        raise ClaimlintError(f"claimlint has nothing to do on the event {event!r}")
    return names


def _merged(replies: list[Reply]) -> Reply | None:
    """A block goes out alone, since Codex drops one beside a key that it does not expect there."""
    if block := next((reply for reply in replies if "decision" in reply), None):
        return block
    merged = {key: value for reply in replies for key, value in reply.items()}
    if "systemMessage" in merged:
        merged["systemMessage"] = "\n".join(r["systemMessage"] for r in replies if "systemMessage" in r)
    return merged or None


def _collect_overdue() -> None:
    if are_calls_left():
        from claimlint.hook.overdue import collect_overdue

        collect_overdue()


def _record(error: Exception, event: str) -> None:
    from claimlint.hook.faults import record_fault

    record_fault(error, event)
