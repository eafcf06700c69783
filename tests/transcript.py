"""A Claude Code log in the current folder, written one step at a time."""

import itertools
import json
from pathlib import Path

PROJECT = "/home/robin/shop"
CALLS = itertools.count()


def said(text):
    return [
        {"type": "assistant", "message": {"role": "assistant", "content": [{"type": "text", "text": text}]}}
    ]


def asked(text):
    return [{"type": "user", "message": {"role": "user", "content": text}}]


def called(name, arguments, output="", failed=False):
    call = {"type": "tool_use", "id": f"call-{next(CALLS)}", "name": name, "input": arguments}
    result = {"type": "tool_result", "tool_use_id": call["id"], "content": output, "is_error": failed}
    return [
        {"type": "assistant", "message": {"role": "assistant", "content": [call]}},
        {"type": "user", "message": {"role": "user", "content": [result]}},
    ]


def ran(command, output="", failed=False):
    return called("Bash", {"command": command}, output, failed)


def edited(path, old="rate = 7", new="rate = 19"):
    return called("Edit", {"file_path": f"{PROJECT}/{path}", "old_string": old, "new_string": new})


def write_log(*steps):
    """Returns where the log's last line is."""
    records = [record for step in steps for record in step]
    common = {"sessionId": "s", "cwd": PROJECT, "version": "2.1.0", "parentUuid": None}
    lines = [json.dumps({**common, "uuid": f"u{n}", **record}) for n, record in enumerate(records)]
    Path("log.jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    return f"log.jsonl:{len(lines)}"
