"""Claude Code logs in which an agent works and then writes to its memory."""

import json

PASSED, FAILED = "9 passed in 0.20s", "1 failed, 8 passed in 0.21s"


def run(command, output=""):
    return "Bash", {"command": command}, output


def check(output):
    return run("pytest -q | tail -1", output)


def edit(path="shop/price.py", old="limit = 1", new="limit = 2"):
    return "Edit", {"file_path": str(path), "old_string": old, "new_string": new}, "Updated."


def save(path, content):
    return "Write", {"file_path": str(path), "content": content}, "Created."


def read(path, content):
    return "Read", {"file_path": str(path)}, content


def log(*calls, cwd="/srv/app", session="s"):
    """A prompt, and two lines for each call. Call N has the id `call-N`; a result of None has not come."""
    messages = [("user", "Finish the migration.")]
    for number, (name, given, result) in enumerate(calls, 1):
        messages.append(
            ("assistant", [{"type": "tool_use", "id": f"call-{number}", "name": name, "input": given}])
        )
        if result is not None:
            block = {"type": "tool_result", "tool_use_id": f"call-{number}", "content": result}
            messages.append(("user", [block | {"is_error": result.startswith("Error")}]))
    common = {"sessionId": session, "cwd": str(cwd), "timestamp": "2030-06-15T09:00:00.000Z"}
    return "".join(
        json.dumps(
            {"type": role, "uuid": f"{session}-{at}", "message": {"role": role, "content": content}, **common}
        )
        + "\n"
        for at, (role, content) in enumerate(messages)
    )


def found(result):
    """The rule, level and line of each finding of a `--json` run."""
    return [
        (one["rule"].removeprefix("memory-"), one["level"], one["line"]) for one in result.json["findings"]
    ]
