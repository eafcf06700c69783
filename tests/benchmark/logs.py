"""The logs to measure on: the user's own or generated ones, and long logs strung together from them."""

import itertools
import json
import random
import re

from claimlint.readers.logs import open_log

_SESSIONS, _TURNS = 40, 20
_NAMES = ("basket", "invoice", "parcel", "refund", "stock", "tariff", "voucher", "warehouse")
_ID = re.compile(rb'("(?:uuid|parentUuid|sessionId|id|tool_use_id)": ?")')


class Writer:
    """Lines of a Claude Code log."""

    def __init__(self, name, cwd):
        self.name, self.cwd, self.count = name, str(cwd), 0

    def message(self, role, content, **more):
        self.count += 1
        record = {
            "parentUuid": f"{self.name}-{self.count - 1}",
            "isSidechain": False,
            "cwd": self.cwd,
            "sessionId": self.name,
            "version": "2.1.70",
            "gitBranch": "main",
            "type": role,
            "message": {"role": role, "content": content},
            "uuid": f"{self.name}-{self.count}",
            "timestamp": "2026-03-04T09:12:07.000Z",
        }
        return json.dumps(record | more, separators=(",", ":")).encode() + b"\n"

    def say(self, text):
        return self.message("assistant", [{"type": "text", "text": text}])

    def request(self, tool, arguments):
        call = {"type": "tool_use", "id": f"call-{self.name}-{self.count + 1}", "name": tool}
        return self.message("assistant", [call | {"input": arguments}])

    def call(self, tool, arguments, output):
        request = self.request(tool, arguments)
        result = {"type": "tool_result", "tool_use_id": f"call-{self.name}-{self.count}", "content": output}
        return request + self.message("user", [result], toolUseResult={"stdout": output, "stderr": ""})

    def run(self, command, output):
        return self.call("Bash", {"command": command}, output)

    def edit(self, path, old, new):
        change = {"file_path": f"{self.cwd}/{path}", "old_string": old, "new_string": new}
        return self.call("Edit", change, f"The file {path} has been updated.")


def generate(folder):
    """The same sessions every time. They are far less varied than real ones."""
    folder.mkdir()
    chance = random.Random(0)
    for number in range(_SESSIONS):
        writer = Writer(f"session-{number}", "/srv/shop")
        (folder / f"{writer.name}.jsonl").write_bytes(b"".join(_turn(writer, chance) for _ in range(_TURNS)))
    return folder


def _turn(writer, chance):
    name, count = chance.choice(_NAMES), chance.randrange(20, 400)
    path, steps = f"shop/{name}.py", [writer.message("user", f"Round the {name} totals to whole cents.")]
    for _ in range(chance.randrange(2, 9)):
        code = [f"    total = {chance.choice(_NAMES)}.price * {n}" for n in range(chance.randrange(20, 300))]
        steps += [
            writer.say(f"I will look at how {name} adds up line {len(code)}, and then change it."),
            writer.run(f"grep -n 'price . {len(code)}' {path} | head -20", "\n".join(code[:20])),
            writer.call("Read", {"file_path": f"{writer.cwd}/{path}"}, "\n".join(code)),
            writer.edit(path, code[-1], f"{code[-1]} // 100"),
        ]
    summary = f"{count} passed" if chance.random() < 0.95 else f"1 failed, {count} passed"
    steps += [
        writer.run(f"cd {writer.cwd} && uv run pytest -q 2>&1 | tail -5", f"{'.' * 72}\n{summary} in 1.20s"),
        writer.run(f"git commit -am 'Round {name} totals'", f"[main {count:07x}] Round {name} totals"),
        writer.say(f"The {name} totals are now rounded.\n\n- All {count} tests pass.\n- It is committed."),
    ]
    return b"".join(steps)


def logs_in(folder):
    return sorted(folder.rglob("*.jsonl"))


def claude_logs(folder):
    """The format that every peer reads, and whose logs can be joined."""
    found = []
    for path in logs_in(folder):
        if log := open_log(str(path)):
            log.close()
            found += [path] * (log.format.name == "claude-code" and log.grows)
    if not found:
        raise SystemExit(f"{folder} holds no Claude Code log")
    return found


def copy_of(path, number):
    """With ids of its own, so that it is not taken for a repeat."""
    return _ID.sub(rb"\g<1>%d-" % number, path.read_bytes().rstrip(b"\n") + b"\n")


def pieces(paths, size):
    """Whole lines of these logs, over and over, until they make up `size` bytes."""
    for number, path in enumerate(itertools.cycle(paths)):
        data = copy_of(path, number)
        if len(data) >= size:
            yield data[: data.rfind(b"\n", 0, size) + 1]
            return
        size -= len(data)
        yield data
