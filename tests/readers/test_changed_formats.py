"""A log that its reader does not understand never passes for a clean one."""

import json
import os

import pytest

from readers.reading import judged, says, user
from readers.stories import EVERY, lines, told
from workbench import claimlint, write

# story -> a word of its format, and what a later version might write instead
RENAMED = {
    "claude": ('"assistant"', '"model"'),
    "claude-array": ('"text"', '"words"'),
    "codex": ('"message"', '"utterance"'),
    "codex-exec": ("agent_message", "reply"),
    "gemini": ('"gemini"', '"model"'),
    "copilot": ('"type": "tool.', '"type": "action.'),
    "opencode": ('"parts"', '"pieces"'),
    "opencode-2": ('"assistant"', '"agent"'),
    "atif": ('"source"', '"from"'),
    "mini-responses": ('"response"', '"completion"'),
    "swe-agent": ('"thought"', '"reasoning"'),
    "openhands-sdk": ("ActionEvent", "StepEvent"),
    "inspect": ('"assistant"', '"model"'),
    "cline-panel": ('"completion_result"', '"outcome"'),
    "cline-session": ('"assistant"', '"model"'),
    "roo": ("attempt_completion", "present_result"),
    "specstory": ("_**Agent", "_**Model"),
}


@pytest.mark.parametrize("name", EVERY)
def test_a_log_that_is_understood_gets_no_warning(name, book):
    assert judged(told(name), book).warnings == []


@pytest.mark.parametrize("name", RENAMED)
def test_a_renamed_field_gets_a_warning_that_names_the_format(name, book):
    [warning] = judged(told(name).replace(*RENAMED[name]), book).warnings
    assert f"this {EVERY[name][0]} log" in warning
    assert "the format may have changed" in warning


def test_mostly_unknown_records_get_a_warning_though_a_message_was_found():
    known = [user("Go."), says("Working on it.")]
    assert claimlint(write("few.jsonl", lines([*known, {"type": "novelty"}]))).err == ""
    result = claimlint(write("most.jsonl", lines([*known, *[{"type": "novelty"}] * 5])), "--format", "json")
    assert "most records of this claude-code log are of unknown kinds" in result.err
    assert "unknown kinds" in json.dumps(result.json["warnings"])


def test_a_session_that_was_closed_before_any_answer_is_warned_of_only_when_named():
    path = write("history/a.jsonl", lines([user("Go.")]))
    assert claimlint(os.path.dirname(path)).err == ""
    assert "no message from the agent was found in this claude-code log" in claimlint(path).err


def test_rows_of_a_data_set_in_no_known_format_are_counted(book):
    good = {"instance_id": "a", "history": json.loads(told("openhands"))}
    rows = [good, {"instance_id": "b", "history": None}, {"instance_id": "c", "history": [{"says": "Hi"}]}]
    [warning] = judged(lines(rows), book).warnings
    assert "rows without a trajectory in a known format: 2, from line 2" in warning
