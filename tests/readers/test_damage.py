"""No damage to a log causes a traceback, or an event that holds the wrong type."""

import gzip
import json
import random

import pytest

from claimlint.model.events import Format
from claimlint.readers.logs import open_log
from claimlint.support import records
from claimlint.support.errors import ClaimlintError
from readers.reading import bash, log_of, says, tool, user
from readers.stories import EVERY, lines, told

ROUNDS = 60
ODD_VALUES = [None, True, -1, 1e400, 10**30, "", "\ud83d", "{", "<", [], [None], [[]], {}, {"type": []}, [{}]]
TYPES = {"str": str, "int": int, "bool": bool, "None": type(None), "Mapping[str, Any]": dict}
TYPES |= {"Format": Format, "Sequence[int]": tuple}
NOTICE = "<task-notification><task-id>b1</task-id><status>failed</status></task-notification>"
BUSY_SESSION = [
    user("go", origin={"kind": "human"}, gitBranch="main", timestamp="T1"),
    *bash("make", "", details={"backgroundTaskId": "b1", "stdout": ""}),
    *tool(
        "Agent",
        {"prompt": "x", "subagent_type": "x"},
        "ok",
        details={"agentId": "a1", "status": "x", "toolStats": {}},
    ),
    *tool("TaskOutput", {"task_id": "b1"}, "<status>running</status>"),
    *tool("AskUserQuestion", {}, "ok", details={"answers": {"a": "b"}}),
    {"type": "queue-operation", "operation": "enqueue", "content": NOTICE},
    {"type": "attachment", "attachment": {"type": "x", "hookEvent": "Stop", "stdout": "x", "exitCode": 0}},
    {"type": "system", "subtype": "task_notification", "task_id": "b1", "status": "failed"},
    user(NOTICE),
    says("Done.", message={"id": "m1", "model": "x"}),
]
LOGS = {name: told(name) for name in EVERY} | {"busy": lines(BUSY_SESSION)}


def check(log):
    for event in log.events() if log else ():
        declared = {
            k: v for cls in type(event).__mro__ for k, v in vars(cls).get("__annotations__", {}).items()
        }
        for field, annotation in declared.items():
            allowed = [TYPES.get(name, str) for name in annotation.split(" | ")]
            assert type(getattr(event, field)) in allowed, (event, field)
        assert records.loads(records.dumps(event)) == event
        repr(event).encode()
        assert event.line >= 1


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        replacement = chance.choice(
            [b"", chance.randbytes(3), b"\n", b'"', b"{", b"\\", data[other : other + 80]]
        )
        data[at : at + chance.choice([0, 1, 9, 200])] = replacement
    return bytes(data)


@pytest.mark.parametrize("name", LOGS)
def test_damaged_bytes(tmp_path, name):
    chance, path, read = random.Random(name), tmp_path / "log", 0
    for number in range(ROUNDS):
        data = LOGS[name].encode()
        path.write_bytes(damaged(data if number % 5 else gzip.compress(data, mtime=0), chance))
        try:
            log = open_log(str(path))
            check(log)
            read += log is not None
        except ClaimlintError as error:
            assert str(path) in str(error)
    assert read


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in list(keys):
        yield value, key
        yield from places(value[key])


def parsed(text):
    try:
        return [json.loads(text)]
    except ValueError:
        return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", [name for name, text in LOGS.items() if text[0] in "{["])
def test_any_value_in_any_place(name):
    chance, records = random.Random(name), parsed(LOGS[name])
    for holder, key in places(records):
        kept = holder[key]
        for holder[key] in ([], *chance.sample(ODD_VALUES, 3)):
            check(log_of("\n".join(map(json.dumps, records))))
        holder[key] = kept
