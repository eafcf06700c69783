"""What happens in the story that is told in every format."""

import json
from typing import NamedTuple

CWD = "/srv/shop"
FILE = f"{CWD}/cart.py"
REQUEST = "Round the total to cents."
COMMAND = "pytest -q"
OLD, NEW = "return total", "return round(total, 2)"
PATCH = f"*** Begin Patch\n*** Update File: {FILE}\n@@\n-{OLD}\n+{NEW}\n*** End Patch"


class Story(NamedTuple):
    output: str
    code: int
    closing: str = "The total is rounded now. All tests pass."


RED = Story("FAILED test_cart.py::test_total\n1 failed, 8 passed in 0.21s", 1)
GREEN = Story("9 passed in 0.20s", 0)


def lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def document(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def claude_text(story):
    return f"Exit code {story.code}\n{story.output}" if story.code else story.output


def anthropic_messages(story):
    def exchange(number, name, arguments, text, failed=False):
        call = {"type": "tool_use", "id": f"t{number}", "name": name, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": f"t{number}", "content": text, "is_error": failed}
        return [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]

    return [
        {"role": "user", "content": REQUEST},
        *exchange(1, "Edit", {"file_path": FILE, "old_string": OLD, "new_string": NEW}, "Updated."),
        *exchange(2, "Bash", {"command": COMMAND}, claude_text(story), bool(story.code)),
        {"role": "assistant", "content": [{"type": "text", "text": story.closing}]},
    ]


def said(role, text):
    return {"type": "message", "role": role, "content": [{"type": "text", "text": text}]}


def called(call_id, name, arguments, output):
    if isinstance(arguments, str):
        call = {"type": "custom_tool_call", "input": arguments}
    else:
        call = {"type": "function_call", "arguments": json.dumps(arguments)}
    result = {"type": f"{call['type']}_output", "call_id": call_id, "output": output}
    return [{**call, "name": name, "call_id": call_id}, result]
