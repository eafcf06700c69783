"""Logs that a CI job saved together with whatever else the agent printed."""

import io
import json

import pytest

from claimlint.model.events import Gap
from claimlint.readers.logs import read_log
from readers.reading import events_of, kinds, log_of
from readers.stories import document, told

NOISE = [
    "[DEBUG] Watching for changes in setting files",
    '2026-03-01T10:00:00.123Z [DEBUG] Hook input: {"session_id": "s1"}',
    "+ claude --print 'Fix it. Example: ```py'",
    " Container proxy  Started",
    '{"level": "debug", "msg": "connected"}',
    "{\n  name: 'not JSON',\n  inner: { a: 1 }\n}",
    '[INFO] settings: {\n  "env": {}\n}',
    '{\n  "servers": []\n}',
]


def noise(count, first=0):
    return "".join(f"{NOISE[number % len(NOISE)]}\n" for number in range(first, first + count))


def story(events):
    return [(type(event), getattr(event, "text", ""), getattr(event, "output", "")) for event in events]


@pytest.mark.parametrize("above", [0, 3, 60, 9000])
@pytest.mark.parametrize("name", ["claude-stream", "codex-exec"])
def test_any_number_of_debug_lines_make_no_difference(name, above):
    text = noise(above) + "".join(line + noise(150) for line in told(name).splitlines(keepends=True))
    log = log_of(text)
    events = list(log.events())[1:]
    assert (story(events), log.skipped_lines) == (story(events_of(told(name))), 0)
    assert "All tests pass" in text.split("\n")[events[-1].line - 1]


@pytest.mark.parametrize("first", range(len(NOISE)))
def test_a_file_named_like_a_programs_log_may_start_with_anything(first):
    text = noise(1, first) + "starting\n" * 200 + told("claude-stream")
    events = list(read_log(io.BytesIO(text.encode()), "agent-stdio.log").events())[1:]
    assert story(events) == story(events_of(told("claude-stream")))


@pytest.mark.parametrize("write", [json.dumps, document])
@pytest.mark.parametrize("around", [0, 4000])
def test_a_list_of_the_streams_records_is_read_whole(write, around):
    records = [json.loads(line) for line in told("claude-stream").splitlines()]
    text = f"{noise(around)}{write(records)}\n{noise(around)}"
    assert story(events_of(text)) == story(events_of(told("claude-stream")))


def test_a_record_that_a_debug_line_ran_into_is_a_gap():
    start, rest = told("claude-stream").split("\n", 1)
    log = log_of(f"{start}\n[DEBUG] flushing{rest}")
    assert Gap.__name__ in kinds(log.events())
    assert log.skipped_lines == 1


def test_a_programs_log_without_an_agent_is_no_log():
    assert read_log(io.BytesIO(noise(500).encode()), "server.log") is None
