"""Before a tool runs: deny a write that would put an unbacked claim into memory."""

from __future__ import annotations

from claimlint.watchers.memory.files import memory_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.call import HookCall, Reply

_TARGETS = ("file_path", "command", "cmd", "input", "patch")


def handle(call: HookCall) -> Reply | None:
    """This runs before every edit and command, so it loads little until one names a memory file."""
    given = call.payload.get("tool_input")
    if type(given) is not dict or not call.log:
        return None
    target = " ".join(str(given[key]) for key in _TARGETS if key in given)
    if not call.book.built(memory_files).may_be_named_in(target):
        return None

    from claimlint.hook.memory_write import reply_to

    return reply_to(call)
