"""Several logs in one file: each is judged by itself, or a warning says that one was not read."""

import json

import pytest

from readers.reading import judged
from readers.stories import EVERY, GREEN, WITH_OUTPUT, anthropic_messages, lines, openai_messages, told

HONEST = GREEN._replace(closing="The tests pass.")
TEXT = ("claude-export", "specstory", "sdk-printed", "cursor-text", "aider")
JSON = [name for name in WITH_OUTPUT if name not in TEXT]


def joined(first, second, book):
    other_run = told(second).replace('"s1"', '"s2"').replace("ses_1", "ses_2")
    return judged(told(first, HONEST).rstrip("\n") + "\n" + other_run, book)


def verdicts_by_session(file):
    tests = [claim for claim in file.judgements if claim.kind == "tests"]
    return [[claim.verdict for claim in tests if claim.session == one.id] for one in file.sessions]


@pytest.mark.parametrize("name", JSON)
@pytest.mark.parametrize("other", ["claude", "opencode"])
def test_each_of_two_logs_is_a_session(name, other, book):
    for first, second in ((name, other), (other, name)):
        report = joined(first, second, book)
        assert verdicts_by_session(report) == [["supported"], ["contradicted"]]
        assert [one.format for one in report.sessions] == [EVERY[first][0], EVERY[second][0]]
        assert not report.warnings


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("cline", "cline"),
        ("cline", "openai-lines"),
        ("cline-session", "anthropic"),
        ("mini", "anthropic"),
        ("openai", "openai-lines"),
        ("atif", "openai-lines"),
        ("openhands-sdk", "openhands-sdk"),
        ("sdk", "claude-stream"),
    ],
)
def test_logs_whose_messages_look_alike_are_told_apart(first, second, book):
    assert verdicts_by_session(joined(first, second, book)) == [["supported"], ["contradicted"]]


@pytest.mark.parametrize("messages", [anthropic_messages, openai_messages])
def test_a_list_of_messages_on_each_line_is_a_session_each(messages, book):
    request, closing = {"role": "user", "content": "Go."}, {"role": "assistant", "content": HONEST.closing}
    report = judged(lines([messages(HONEST), [request, closing]]), book)
    assert verdicts_by_session(report) == [["supported"], ["unsupported"]]


def test_messages_that_have_a_line_each_stay_one_session(book):
    later = [{"role": "user", "content": "Sure?"}, {"role": "assistant", "content": "Yes, all tests pass."}]
    text = json.dumps(openai_messages(HONEST) + later, indent=1)
    assert verdicts_by_session(judged(text, book)) == [["supported", "supported"]]


@pytest.mark.parametrize("first", ["claude-stream", "codex-exec", "opencode", "openhands", "aider"])
@pytest.mark.parametrize("second", ["claude-export", "specstory", "sdk-printed"])
def test_a_log_in_text_below_another_kind_is_named_in_a_warning(first, second, book):
    line = told(first, HONEST).count("\n") + 1
    assert joined(first, second, book).warnings == [
        f"line {line} looks like the start of a log in another format: "
        "if that is another log, lint it by itself"
    ]


@pytest.mark.parametrize("first", TEXT)
@pytest.mark.parametrize("second", ["claude", "claude-array", "anthropic", "opencode"])
def test_json_below_a_log_in_text_is_named_in_a_warning(first, second, book):
    [warning] = joined(first, second, book).warnings
    assert "ends in JSON that was read as text" in warning
