"""A Claude Code session that is still being written, and the hook's replies to it."""

import json
import subprocess
import sys

from claimlint.hook.main import answer
from transcript import PROJECT, asked, edited, ran, said
from workbench import claimlint

CLAIM = "All tests pass."
FAILURE = "1 failed, 8 passed in 0.21s"


def failing_work():
    return [*asked("Fix the rate."), *edited("tax.py"), *ran("pytest -q | tail -1", FAILURE)]


def passing_work():
    return [*asked("Fix the rate."), *edited("tax.py"), *ran("pytest -q", "9 passed in 0.20s")]


def idle_turns(size):
    return [step for _ in range(size // 20_000 + 1) for step in (asked("Look."), ran("ls", "a.py\n" * 4000))]


def is_block(reply):
    return bool(reply) and reply.get("decision") == "block"


def faults_shown():
    checks = claimlint("doctor", "--json").json["checks"]
    return [check["detail"] for check in checks if check["name"] == "fault"]


def run_hook(payload, *arguments, program=("-m", "claimlint")):
    """The hook as a process of its own."""
    command = [sys.executable, *program, "hook", *arguments]
    return subprocess.run(command, input=payload, capture_output=True, timeout=120)


class Live:
    def __init__(self, folder, name="session"):
        self.folder, self.log, self.count = folder, folder / f"{name}.jsonl", 0

    def lines(self, *steps):
        lines = []
        for record in (record for step in steps for record in step):
            self.count += 1
            common = {"sessionId": self.log.stem, "cwd": PROJECT, "uuid": f"{self.log.stem}-{self.count}"}
            lines.append(json.dumps(common | record) + "\n")
        return "".join(lines)

    def append(self, text):
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a", encoding="utf-8") as file:
            file.write(text)

    def add(self, *steps):
        self.append(self.lines(*steps))

    def payload(self, message=CLAIM, **fields):
        common = {"hook_event_name": "Stop", "session_id": self.log.stem, "cwd": str(self.folder)}
        own = {"transcript_path": str(self.log), "last_assistant_message": message, "stop_hook_active": False}
        return json.dumps(common | own | fields).encode()

    def stop(self, message=CLAIM, **fields):
        """The reply, whatever the log holds so far."""
        return answer(self.payload(message, **fields))

    def turn(self, *steps, message=CLAIM, **fields):
        """The reply once these steps and the message are in the log."""
        self.add(*steps, said(message))
        return self.stop(message, **fields)
