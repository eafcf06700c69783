import json

import pytest

from claimlint.model.events import Change, Command, Delegation, Prompt, Text
from readers import stories
from readers.evaluation_stories import atif_step, trajectory
from readers.reading import events_of, kinds, log_of
from readers.stories import (
    GEMINI_HEADER,
    copilot_call,
    copilot_log,
    gemini_call,
    specstory_log,
    specstory_tool,
)


@pytest.mark.parametrize(
    ("output", "status", "expected"),
    [
        (
            "Command: x\nDirectory: (root)\nOutput: a\nError: (none)\nExit Code: 2\nSignal: (none)",
            "success",
            ("finished", 2, "a"),
        ),
        (
            "Output: Exit Code: 5\nmore\nProcess Group PGID: 7",
            "success",
            ("finished", 0, "Exit Code: 5\nmore"),
        ),
        ("Output: (empty)\nProcess Group PGID: 7", "success", ("finished", 0, "")),
        ("<tool_output_masked>\nlong", "success", ("finished", None, "<tool_output_masked>\nlong")),
        ("cancelled", "cancelled", ("stopped", None, "cancelled")),
    ],
)
def test_how_a_gemini_command_ended(output, status, expected):
    call = gemini_call("c1", "run_shell_command", {"command": "make"}, output, status)
    [command] = events_of([GEMINI_HEADER, {"id": "m1", "type": "gemini", "toolCalls": [call]}])
    assert (command.state, command.exit_code, command.output) == expected


def test_a_gemini_call_counts_once_it_has_ended():
    call = gemini_call("c1", "run_shell_command", {"command": "make"}, "Output: ok")
    copies = [
        {"id": "m1", "type": "gemini", "toolCalls": [{**call, "status": s}]} for s in ("executing", "success")
    ]
    assert [
        command.state for command in events_of([GEMINI_HEADER, *copies, {"$set": {"messages": copies}}])
    ] == ["finished"]


def test_gemini_takes_a_calls_own_result_and_not_the_summary_in_a_rewritten_history():
    outputs = {"c1": "<untrusted_context>\nOutput: a\nExit Code: 2\n</untrusted_context>", "c2": "Output: b"}
    call = gemini_call("c1", "run_shell_command", {"command": "make"}, "")
    call["result"] = [
        {"functionResponse": {"id": id, "response": {"output": text}}} for id, text in outputs.items()
    ]
    summary = {"$set": {"messages": [{"id": "m2", "type": "gemini", "content": "Tests pass."}]}}
    [command] = events_of([GEMINI_HEADER, {"id": "m1", "type": "gemini", "toolCalls": [call]}, summary])
    assert (command.output, command.exit_code) == ("a", 2)


def test_a_copilot_command_finishes_in_a_later_call():
    log = copilot_log(
        *copilot_call(
            "c1", "powershell", {"command": "make"}, "a\n<command with shellId: 3 is still running after 9s>"
        ),
        *copilot_call(
            "c2", "read_powershell", {"shellId": "3"}, "b\n<command with id: 3 exited with exit code 2>"
        ),
    )
    assert [(c.id, c.shell, c.state, c.exit_code, c.output) for c in events_of(log)] == [
        ("c1", "powershell", "running", None, "a"),
        ("c1", "powershell", "finished", 2, "a\nb"),
    ]


def test_a_copilot_subagent_gives_evidence_but_no_prose():
    start, end = copilot_call("c1", "task", {"prompt": "test it"}, "Fine.")
    inner = copilot_call(
        "c2", "bash", {"command": "make"}, "<exited with exit code 0>", parentToolCallId="c1"
    )
    events = events_of(
        copilot_log(start, *inner, ("assistant.message", {"content": "Hi", "parentToolCallId": "c1"}), end)
    )
    assert (kinds(events), events[0].actor, events[1].seen) == ("Command Delegation", "subagent", True)


def test_opencode_leaves_out_what_the_client_wrote_and_loses_what_was_still_running():
    running = {
        "type": "tool",
        "tool": "bash",
        "state": {"status": "running", "input": {"command": "git commit"}},
    }
    messages = [
        {"info": {"role": "user"}, "parts": [{"type": "text", "text": "file", "synthetic": True}]},
        {"info": {"role": "assistant", "summary": True}, "parts": [{"type": "text", "text": "Tests pass."}]},
        {"info": {"role": "assistant"}, "parts": [{"type": "reasoning", "text": "Hm."}, running]},
    ]
    assert [event.state for event in events_of([{"info": {"id": "ses_1"}, "messages": messages}])] == ["lost"]


def test_atif_reads_the_inner_agents_dialect():
    log = trajectory(
        "codex",
        atif_step(
            "exec_command", {"cmd": "pytest"}, "Wall time: 1\nProcess running with session ID 4\nOutput:\n"
        ),
        atif_step(
            "write_stdin", {"session_id": 4}, "Wall time: 1\nProcess exited with code 1\nOutput:\n1 failed"
        ),
        atif_step("finish", {"message": "Done."}, ""),
    )
    events = events_of(log)
    assert (kinds(events), events[1].exit_code, events[2].text) == ("Command Command Text", 1, "Done.")


def test_a_terminal_screen_is_output_and_no_prompt():
    reply = json.dumps({"analysis": "Testing.", "commands": [{"keystrokes": "make\n"}]})
    log = trajectory("terminus", {"source": "agent", "message": reply}, {"source": "user", "message": "$ ok"})
    text, command = events_of(log)
    assert (text.text, command.command, command.output, command.exit_code) == (
        "Testing.",
        "make",
        "$ ok",
        None,
    )


def test_mini_does_not_run_a_reply_with_two_commands():
    messages = [
        {"role": "assistant", "content": "```bash\na\n```\n```bash\nb\n```"},
        {"role": "user", "content": "Please give exactly one action."},
        {"role": "assistant", "content": "```mswea_bash_command\nc\n```"},
        {
            "role": "user",
            "content": "<returncode>1</returncode><output_head>x\n</output_head><output_tail>y</output_tail>",
        },
    ]
    [command] = events_of([{"messages": messages, "trajectory_format": "mini-swe-agent-1.1"}])
    assert (command.command, command.exit_code, command.output, command.cut) == ("c", 1, "x\ny", True)


@pytest.mark.parametrize(
    ("reply", "code"), [("2 failed", None), ("2 failed\n[Process exited with code 1]", 1)]
)
def test_a_chat_tool_has_an_exit_code_only_if_it_gives_one(reply, code):
    call, result = stories.anthropic_messages(stories.GREEN)[3:5]
    call["content"][0]["name"], result["content"][0]["content"] = "run_command", reply
    assert [command.exit_code for command in events_of([call, result])] == [code]


@pytest.mark.parametrize(
    "log",
    [
        stories.lines([{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Tests pass."}]),
        stories.lines(
            [{"role": "assistant", "message": {"content": [{"type": "text", "text": "Tests pass."}]}}]
        ),
        specstory_log("Tests pass."),
    ],
)
def test_a_log_without_any_tool_call_says_that_it_hides_them(log):
    assert not log_of(log).format.shows_calls
    assert [text.text for text in events_of(log, Text)] == ["Tests pass."]


def test_a_transcript_quoted_in_specstory_output_stays_output():
    quoted = specstory_log(specstory_tool("shell", "Bash", "`make`"), "All tests pass.")
    events = events_of(
        specstory_log(specstory_tool("shell", "Bash", f"`cat log.md`\n\n```text\n{quoted}\n```"), "Read.")
    )
    assert (kinds(events), events[1].command, events[2].text) == (
        "Prompt Command Text",
        "cat log.md",
        "Read.",
    )


def test_specstory_marks_what_it_cut():
    events = events_of(
        specstory_log(
            specstory_tool("shell", "Bash", f"```bash\nmake \\\n all\n```\n\n```text\n{'ok ' * 1700}\n```"),
            specstory_tool("unknown", "exec", "Input (truncated): ```\nconst r\n...\n```"),
        )
    )
    assert (events[1].command, events[1].cut, type(events[2])) == ("make \\\n all", True, Delegation)


def test_an_export_is_unwrapped_and_its_folds_are_cuts():
    wrapped = "I changed the rounding in the cart module, but I have not yet checked that\n  the tests pass."
    log = f"✻ Welcome to Claude Code!\n\n⏺ Bash(pytest)\n  ⎿  a\n     … +9 lines\n\n⏺ {wrapped}\n"
    command, text = events_of(log)
    assert (command.cut, text.text, text.line) == (True, wrapped.replace("\n ", ""), 7)


def test_a_custom_command_in_an_export_may_have_run_checks():
    log = "✻ Welcome to Claude Code!\n\n> /health is running…\n\n⏺ The tests pass.\n"
    assert [(work.may_run, work.may_edit) for work in events_of(log, Delegation)] == [(True, False)]


def test_an_edit_that_the_user_declined_in_an_export_was_not_made():
    log = "✻ Welcome to Claude Code!\n\n⏺ Write(file_path: a.py)…\n  ⎿ User rejected write to a.py\n"
    assert [(change.path, change.applied) for change in events_of(log, Change)] == [("a.py", False)]


def test_aider_tells_its_own_lines_from_the_models():
    log = stories.aider(stories.Story("", 0, "#### Summary\n> Running nothing"))
    assert len(events_of(log, Prompt)) == 1
    assert [command.command for command in events_of(log, Command)] == [stories.COMMAND]
