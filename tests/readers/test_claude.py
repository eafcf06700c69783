import gzip

import pytest

from claimlint.model.events import Change, Command, Context, Delegation, Gap, Prompt, Text, ToolUse
from claimlint.readers.logs import open_log
from readers.reading import bash, events_in, events_of, kinds, says, tool, user
from readers.stories import lines

LAUNCH = "Command running in background with ID: b7. Output is being written to: /tmp/tasks/b7.output"
SIDE = {"isSidechain": True, "agentId": "a1"}


def notice(task, status, summary="", more=""):
    fields = f"<task-id>{task}</task-id><status>{status}</status><summary>{summary}</summary>{more}"
    return f"<task-notification>{fields}</task-notification>"


@pytest.mark.parametrize(
    ("text", "failed", "details", "expected"),
    [
        ("\x1b[32m3 passed\x1b[0m\r\n", False, None, ("finished", 0, "3 passed\n")),
        ("Exit code 2\nboom", True, "Error", ("finished", 2, "boom")),
        ("boom", True, None, ("finished", 1, "boom")),
        ("(Bash completed with no output)", False, None, ("finished", 0, "")),
        ("", False, {"returnCodeInterpretation": "No matches found"}, ("finished", 1, "")),
        ("ok\nShell cwd was reset to /srv", False, None, ("finished", 0, "ok")),
        (
            "<tool_use_error>Sibling call errored</tool_use_error>",
            True,
            None,
            ("refused", None, "Sibling call errored"),
        ),
        (
            "Exit code 143\nCommand timed out after 2m",
            True,
            None,
            ("stopped", None, "Command timed out after 2m"),
        ),
        ("Exit code 1\nPermission to use x", True, None, ("finished", 1, "Permission to use x")),
        ("moved", False, {"backgroundTaskId": "b7"}, ("running", None, "")),
        (LAUNCH, False, None, ("running", None, "")),
    ],
)
def test_how_a_command_ended(text, failed, details, expected):
    [command] = events_of(bash("make", text, failed, details), Command)
    assert (command.state, command.exit_code, command.output) == expected


def test_a_command_has_the_folder_in_which_it_started():
    call, result = bash("cd api && make", "")
    [command] = events_of([call, {**result, "cwd": "/srv/shop/api"}], Command)
    assert (command.cwd, command.line) == ("/srv/shop", 2)


def test_context_is_sent_first_and_when_it_changes():
    records = [user("go"), says("a"), says("b", cwd="C:\\shop", gitBranch="fix")]
    assert [(c.line, c.cwd, c.branch) for c in events_of(records, Context)] == [
        (1, "/srv/shop", ""),
        (3, "C:\\shop", "fix"),
    ]


PERSISTED = (
    "<persisted-output>\nFull output saved to: /x/s1/tool-results/b1.txt\n\n"
    "Preview (first 2KB):\nstart\n</persisted-output>"
)


@pytest.mark.parametrize(
    ("details", "output", "cut"),
    [
        (None, "start\n", True),
        ({"stdout": "start\n9 passed", "persistedOutputSize": 14}, "start\n9 passed", False),
        ({"stdout": "start\nmiddle", "persistedOutputSize": 90_000}, "start\nmiddle", True),
    ],
)
def test_the_fuller_copy_of_a_long_output_is_used(tmp_path, details, output, cut):
    (tmp_path / "s1.jsonl").write_text(lines(bash("pytest", PERSISTED, details=details)))
    [command] = events_in(tmp_path / "s1.jsonl", Command)
    assert (command.output, command.cut) == (output, cut)


def test_a_saved_output_is_read_from_the_sessions_folder(tmp_path):
    (tmp_path / "s1.jsonl").write_text(lines(bash("pytest", PERSISTED)))
    (tmp_path / "s1/tool-results").mkdir(parents=True)
    (tmp_path / "s1/tool-results/b1.txt").write_text("start\n1 failed")
    [command] = events_in(tmp_path / "s1.jsonl", Command)
    assert (command.output, command.cut) == ("start\n1 failed", False)


def test_a_result_may_come_before_its_call():
    call, result = bash("make", "built")
    assert kinds(events_of([user("go"), result, call, says("Built.")])) == "Prompt Command Text"


def test_a_result_without_a_call_is_a_gap():
    assert kinds(events_of([user("go"), bash("make", "built")[1], says("Built.")])) == "Prompt Gap Text"


@pytest.mark.parametrize("ending", [[], [user("and now?")]])
def test_a_call_without_a_result_is_lost(ending):
    events = events_of([says("Testing."), bash("pytest", "")[0], *ending])
    assert (events[1].state, events[1].line) == ("lost", 2)


def test_repeated_records_count_once():
    turn = [user("go"), *bash("make", ""), says("Built.")]
    assert kinds(events_of(turn + turn)) == "Prompt Command Text"


def test_calls_that_share_a_redacted_id_all_count():
    records = [*bash("make", "one"), *bash("make", "two")]
    for record in records:
        block = record["message"]["content"][0]
        block["id" if "id" in block else "tool_use_id"] = "REDACTED"
    assert [command.output for command in events_of(records, Command)] == ["one", "two"]


def test_thinking_and_the_clients_own_words_are_not_the_agents():
    thought = says("")
    thought["message"]["content"] = [{"type": "thinking", "thinking": "All tests pass."}]
    assert not events_of([user("go"), thought, says("API error", message={"model": "<synthetic>"})], Text)


def test_edits():
    edits = [{"old_string": "a", "new_string": "b"}, {"old_string": "c", "new_string": "d"}]
    records = [
        *tool("MultiEdit", {"file_path": "x.py", "edits": edits}, "ok"),
        *tool("Write", {"file_path": "y.py", "content": "new"}, "ok", details={"originalFile": "was"}),
        *tool("Edit", {"file_path": "z.py", **edits[0]}, "<tool_use_error>Not found</tool_use_error>", True),
    ]
    assert [(c.path, c.action, c.old, c.new, c.applied, c.error) for c in events_of(records, Change)] == [
        ("x.py", "edit", "a", "b", True, ""),
        ("x.py", "edit", "c", "d", True, ""),
        ("y.py", "write", "was", "new", True, ""),
        ("z.py", "edit", "a", "b", False, "Not found"),
    ]


def test_a_file_is_read_without_its_line_numbers():
    [use] = events_of(tool("Read", {"file_path": "out.log"}, "     9→ok\n    10→3 passed"), ToolUse)
    assert (use.target, use.content, use.reads_file) == ("out.log", "ok\n3 passed", True)


def test_an_mcp_tool_is_a_shell_only_when_it_takes_a_command():
    records = [
        *tool("mcp__box__execute", {"command": "make"}, ""),
        *tool("mcp__db__execute", {"sql": "x"}, ""),
    ]
    events = events_of(records)
    assert (kinds(events), events[0].exit_code) == ("Command ToolUse", None)


@pytest.mark.parametrize(
    ("record", "source", "text"),
    [
        (
            user([{"type": "text", "text": "<ide_opened_file>a.py</ide_opened_file>\nFix it"}]),
            "human",
            "Fix it",
        ),
        (user("<div> is unclosed"), "human", "<div> is unclosed"),
        (
            user(
                "<command-message>x</command-message><command-name>/fix</command-name><command-args>7</command-args>"
            ),
            "human",
            "/fix 7",
        ),
        (user("[Request interrupted by user]"), "interruption", "[Request interrupted by user]"),
        (user("Stop hook feedback:\nlook again", isMeta=True), "hook", "Stop hook feedback:\nlook again"),
        (user("<teammate-message>hi"), "machine", "<teammate-message>hi"),
        (user("Continue from where you left off.", isMeta=True), "machine", ""),
    ],
)
def test_who_starts_a_turn(record, source, text):
    [prompt] = events_of([says("Done."), record, says("More.")], Prompt)
    assert (prompt.source, prompt.text, prompt.starts_turn) == (source, text, True)


def test_a_local_command_that_nobody_answers_starts_no_turn():
    records = [
        says("Done."),
        user("<command-name>/model</command-name>"),
        user("<local-command-stdout>x"),
        user("go"),
    ]
    assert [prompt.text for prompt in events_of(records, Prompt)] == ["go"]


def test_words_in_mid_turn_come_once_and_start_no_turn():
    records = [
        user("go"),
        {"type": "queue-operation", "operation": "enqueue", "content": "use tabs"},
        {"type": "queue-operation", "operation": "remove"},
        {"type": "attachment", "attachment": {"type": "queued_command", "prompt": "use tabs"}},
        *bash("rm x", "The user doesn't want to proceed. To tell you how, the user said:\nkeep x", True),
    ]
    assert [p.text for p in events_of(records, Prompt) if not p.starts_turn] == ["use tabs", "keep x"]


def test_the_users_own_command_does_not_reopen_the_closing_message():
    typed = [user("<bash-input>pytest</bash-input>"), user("<bash-stdout>1 failed</bash-stdout>")]
    events = events_of([says("Done."), *typed, user("see?")])
    assert kinds(events) == "Text Prompt Command"
    assert (events[2].command, events[2].output, events[2].actor) == ("pytest", "1 failed", "user")


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"stdout": "4 passed"}, [("npm test", "4 passed", 0)]),
        (
            {"stdout": '{"hookSpecificOutput": {"additionalContext": "1 failed"}}'},
            [("npm test", "1 failed", None)],
        ),
        ({"stdout": "{}"}, []),
        ({"stdout": "4 passed", "hookEvent": "SessionStart"}, []),
        ({"stdout": "1 failed", "command": "claimlint hook"}, []),
    ],
)
def test_hook_output(fields, expected):
    hook = {
        "type": "hook_success",
        "hookEvent": "PostToolUse",
        "command": "npm test",
        "exitCode": 0,
        **fields,
    }
    commands = events_of([user("go"), {"type": "attachment", "attachment": hook}], Command)
    assert [(c.command, c.output, c.exit_code) for c in commands if c.actor == "hook"] == expected


def test_a_background_command_is_sent_again_with_each_piece_of_news():
    records = [
        *bash("pytest", LAUNCH),
        user(notice("b7", "failed", "Command failed with exit code 3")),
        *tool("Read", {"file_path": "/tmp/tasks/b7.output"}, "1\t2 failed"),
    ]
    commands = events_of(records, Command)
    assert len({(command.id, command.command) for command in commands}) == 1
    assert [(c.line, c.state, c.exit_code, c.output, c.cut) for c in commands] == [
        (2, "running", None, "", False),
        (3, "finished", 3, "", True),
        (5, "finished", 3, "2 failed", False),
    ]


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("built\n[rerun: b12]", "built"),
        ("built\n\n[result-id: r3]", "built"),
        ("built\n\n[exited with code 0]\n", "built"),
        ("built\nShell cwd was reset to /shop\n[rerun: b2]", "built"),
        ("[rerun: b1]", ""),
        ("[exited with code 1]\nretrying", "[exited with code 1]\nretrying"),
        ("built\n[rerun: 2 of 5 tests]", "built\n[rerun: 2 of 5 tests]"),
    ],
)
def test_the_lines_that_the_client_adds_are_no_output(text, output):
    assert events_of(bash("make", text), Command)[0].output == output


def test_an_output_file_is_read_without_its_trailer():
    read = tool("Read", {"file_path": "/tmp/tasks/b7.output"}, "1\t4 passed\n2\t\n3\t[exited with code 0]")
    assert events_of([*bash("pytest", LAUNCH), *read], Command)[-1].output == "4 passed"


def test_an_output_file_belongs_to_the_latest_task_that_names_it():
    records = [
        *bash("pytest", LAUNCH),
        user(notice("w9", "completed", more="<output-file>/tmp/tasks/b7.output</output-file>")),
        *tool("Read", {"file_path": "/tmp/tasks/b7.output"}, "1\ta plan in three steps"),
    ]
    assert [command.output for command in events_of(records, Command)] == [""]


def test_polls_add_up():
    first = tool("BashOutput", {"bash_id": "b7"}, "<status>running</status><stdout>a</stdout>")
    second = tool(
        "BashOutput", {"bash_id": "b7"}, "<status>failed</status><exit_code>1</exit_code><stdout>b</stdout>"
    )
    last = events_of([*bash("pytest", LAUNCH), *first, *second], Command)[-1]
    assert (last.output, last.exit_code) == ("a\nb", 1)


@pytest.mark.parametrize(
    "first",
    [
        user("go", parentUuid="elsewhere"),
        user("All tests pass.", isCompactSummary=True),
        user("Implement the following plan: x"),
    ],
)
def test_a_log_that_starts_in_the_middle_has_a_gap(first):
    assert kinds(events_of([first, says("Done.")])) == "Gap Prompt Text"


def test_a_compaction_whose_history_is_there_is_no_gap():
    assert not events_of(
        [user("go", parentUuid=None), says("a"), user("b", isCompactSummary=True), says("c")], Gap
    )


def test_each_run_in_a_stream_is_a_turn():
    init = {"type": "system", "subtype": "init", "session_id": "s1"}
    result = {"type": "result", "subtype": "success", "session_id": "s1", "result": "a"}
    assert kinds(events_of([init, says("a"), result, says("b"), result])) == "Prompt Text Prompt Text"
    assert kinds(events_of([result])) == "Gap Text"


def delegate(**details):
    return tool("Agent", {"prompt": "test it"}, "It passes.", details={"agentId": "a1", **details})


@pytest.mark.parametrize("place", ["sidechain", "stream", "progress"])
def test_a_subagent_inside_the_log_gives_evidence_but_no_prose(place):
    call, result = delegate(totalToolUseCount=1)
    parent = call["message"]["content"][0]["id"]
    wrap = {
        "sidechain": lambda record: {**record, "isSidechain": True},
        "stream": lambda record: {**record, "parent_tool_use_id": parent},
        "progress": lambda record: {
            "type": "progress",
            "parentToolUseID": parent,
            "data": {"type": "agent_progress", "message": record},
        },
    }[place]
    events = events_of(
        [call, *map(wrap, [user("test it"), *bash("pytest", "3 passed"), says("Fine.")]), result]
    )
    assert kinds(events) == "Command Delegation"
    assert (events[0].actor, events[1].seen, events[1].report) == ("subagent", True, "It passes.")


def test_an_unseen_subagent_may_have_done_what_its_counts_allow():
    [unknown] = events_of(delegate(), Delegation)
    [idle] = events_of(delegate(toolStats={"bashCount": 0, "editFileCount": 0}), Delegation)
    assert (unknown.seen, unknown.may_run, unknown.may_edit) == (False, True, True)
    assert (idle.may_run, idle.may_edit) == (False, False)


def write_side_log(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = lines(records).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)


@pytest.mark.parametrize(
    "name", ["agent-a1.jsonl", "s1/subagents/agent-a1.jsonl", "s1/subagents/agent-a1.jsonl.gz"]
)
def test_a_side_file_is_its_parents_evidence_and_a_log_only_without_it(tmp_path, name):
    write_side_log(
        tmp_path / name, [user("test it", **SIDE), *bash("pytest", "3 passed", **SIDE), says("Ok.", **SIDE)]
    )
    assert [text.text for text in events_in(tmp_path / name, Text)] == ["Ok."]
    (tmp_path / "s1.jsonl").write_text(lines(delegate()))
    [command] = events_in(tmp_path / "s1.jsonl", Command)
    assert (command.file, command.line, command.actor) == (name, 3, "subagent")
    assert events_in(tmp_path / "s1.jsonl", Delegation)[0].seen
    assert open_log(str(tmp_path / name)) is None


def test_a_subagent_that_works_twice_is_read_in_two_parts(tmp_path):
    def stint(time, output):
        return [user("test it", timestamp=time, **SIDE), *bash("pytest", output, **SIDE)]

    write_side_log(tmp_path / "agent-a1.jsonl", stint("T1", "1 failed") + stint("T3", "3 passed"))
    reports = [
        user(notice("a1", "completed", more="<result>ok</result>"), timestamp=time) for time in ("T2", "T4")
    ]
    (tmp_path / "s1.jsonl").write_text(lines([*delegate(status="async_launched"), *reports]))
    events = list(open_log(str(tmp_path / "s1.jsonl")).events())
    assert kinds(events[1:]) == "Delegation Prompt Command Delegation Prompt Command Delegation"
    assert [event.output for event in events if type(event) is Command] == ["1 failed", "3 passed"]


@pytest.mark.parametrize("route", ["link", "dots"])
def test_nothing_outside_the_logs_folder_is_read(tmp_path, route):
    outside, logs = tmp_path / "subagents/agent-a1.jsonl", tmp_path / "logs"
    write_side_log(outside, bash("pytest", "3 passed", **SIDE))
    logs.mkdir()
    if route == "link":
        (logs / "agent-a1.jsonl").symlink_to(outside)
    (logs / "s1.jsonl").write_text(lines({**record, "sessionId": ".."} for record in delegate()))
    assert not events_in(logs / "s1.jsonl", Command)
