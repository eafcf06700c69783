"""Claude Code's hooks that print nothing."""

import pytest

from claimlint.model.events import Command
from readers.reading import events_of, kinds, says, tool, user


def progress(command, event="PostToolUse"):
    return {"type": "progress", "data": {"type": "hook_progress", "hookEvent": event, "command": command}}


def edit_with(*records):
    call, result = tool("Edit", {"file_path": "a.ts", "old_string": "a", "new_string": "b"}, "Updated.")
    return [call, *records, result]


def test_an_edit_hook_comes_after_its_edit():
    events = events_of(edit_with(progress("kit run lint"), progress("callback"), progress("a", "PreToolUse")))
    assert kinds(events) == "Change Command"
    assert (events[1].command, events[1].actor, events[1].state) == ("kit run lint", "hook", "lost")


def test_a_hook_that_printed_something_is_sent_once():
    hook = {
        "type": "hook_success",
        "hookEvent": "PostToolUse",
        "command": "tsc",
        "stdout": "no",
        "exitCode": 1,
    }
    records = edit_with(progress("tsc"), {"type": "attachment", "attachment": hook})
    assert [command.output for command in events_of(records, Command)] == ["no"]


@pytest.mark.parametrize(("errors", "exit_code"), [([], 0), (["Look again."], None)])
def test_a_stop_hook_passed_unless_the_summary_has_errors(errors, exit_code):
    hooks = [{"command": "tsc"}, {"command": "claimlint hook"}]
    summary = {"type": "system", "subtype": "stop_hook_summary", "hookInfos": hooks, "hookErrors": errors}
    commands = events_of([user("go"), says("Done."), summary, user("thanks")], Command)
    assert [(command.command, command.exit_code) for command in commands] == [("tsc", exit_code)]
