"""What a call of any other tool was given, and how long a file that was read is."""

import pytest

from claimlint.model.events import ToolUse
from readers.reading import events_of, tool, user
from readers.stories import called, document, lines, rollout

TODOS = {"todos": [{"content": "Add a test", "status": "completed"}]}


@pytest.mark.parametrize("write", [lines, document])
def test_a_call_keeps_its_input_whatever_the_layout(write):
    [use] = events_of(write([user("go"), *tool("TodoWrite", TODOS, "ok")]), ToolUse)
    assert use.arguments == TODOS


@pytest.mark.parametrize("arguments", [{"plan": [{"step": "Add a test", "status": "pending"}]}, {}])
def test_arguments_given_as_json_text_are_decoded(arguments):
    [use] = events_of(rollout(*called("c1", "update_plan", arguments, "ok"), cwd="C:\\shop"), ToolUse)
    assert use.arguments == arguments


@pytest.mark.parametrize(
    ("text", "details", "length"),
    [
        ("    10\tx", {"file": {"content": "x", "totalLines": 950}}, 950),
        ("IMPORTANT: cut.\nStatus: Showing lines 10-19 of 950 total lines.\nx", None, 950),
        ("10: x\n\n(Showing lines 10-19 of 950. Use offset=20 to continue.)", None, 950),
        ("10: x\n\n(End of file - total 10 lines)", None, 10),
        ("    10\t(End of file - total 10 lines)", None, None),
    ],
)
def test_a_read_has_its_range_and_the_files_length(text, details, length):
    given = {"file_path": "spec.md", "offset": 10, "limit": 10}
    [use] = events_of([user("go"), *tool("Read", given, text, details=details)], ToolUse)
    assert (use.arguments, use.total_lines) == (given, length)
