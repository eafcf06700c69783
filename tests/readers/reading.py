"""Ways to read a log and look at its events, and to write Claude Code's records."""

import io
from itertools import count

from claimlint.model.events import Context
from claimlint.pipeline.inputs import lint_log
from claimlint.readers.logs import open_log, read_log
from readers.stories import CWD, lines

_numbers = count()


def log_of(data):
    return read_log(io.BytesIO(data.encode() if isinstance(data, str) else data), "log")


def events_of(data, kind=None):
    """The events of text, bytes or a list of records: those of one kind, or all but the context."""
    data = lines(data) if isinstance(data, list) else data
    events, fast = list(log_of(data).events()), log_of(data)
    fast.speed_up()
    assert list(fast.events()) == events, "a field that the reader uses is missing from readers/shapes.py"
    return [event for event in events if (type(event) is kind if kind else type(event) is not Context)]


def judged(text, book):
    """The report on a log that was named. It spares a test the building of a rulebook."""
    return lint_log(log_of(text), book, "log", is_named=True)


def events_in(path, kind):
    return [event for event in open_log(str(path)).events() if type(event) is kind]


def kinds(events):
    return " ".join(type(event).__name__ for event in events)


def message(role, content, **fields):
    inner = {"role": role, "content": content, **fields.pop("message", {})}
    return {
        "type": role,
        "uuid": f"u{next(_numbers)}",
        "sessionId": "s1",
        "cwd": CWD,
        "message": inner,
        **fields,
    }


def user(content, **fields):
    return message("user", content, **fields)


def says(text, **fields):
    return message("assistant", [{"type": "text", "text": text}], **fields)


def tool(name, arguments, text, failed=False, details=None, **fields):
    """A call and its result."""
    call_id = f"toolu_{next(_numbers):020}"
    result = {"type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": failed}
    call = message(
        "assistant", [{"type": "tool_use", "id": call_id, "name": name, "input": arguments}], **fields
    )
    return [call, user([result], toolUseResult=details, **fields)]


def bash(command, text, failed=False, details=None, **fields):
    return tool("Bash", {"command": command}, text, failed, details, **fields)
