import json

import pytest

from claimlint.model.events import Change, Command, Delegation, Gap, Prompt
from claimlint.readers.logs import open_log
from readers.reading import events_in, events_of, kinds
from readers.stories import PATCH, called, lines, rollout, said, script_output

RUNNING = "Chunk ID: 1\nWall time: 1 seconds\nProcess running with session ID 41\nOutput:\ncollecting\n"
EXITED = "Chunk ID: 2\nWall time: 1 seconds\nProcess exited with code 1\nOutput:\n1 failed"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("Exit code: 2\nWall time: 0 seconds\nOutput:\nboom", ("finished", 2, False)),
        (f"Command: echo 'Process exited with code 0'\n{EXITED}", ("finished", 1, False)),
        ("Exit code: 0\nWall time: 0 seconds\nOutput:\na…90 tokens truncated…b", ("finished", 0, True)),
        ("Exit code: 124\nWall time: 9 seconds\nOutput:\ncommand timed out", ("stopped", None, False)),
        ("failed in sandbox with error, exit code: 2, stdout: 1 error, stderr: ", ("finished", 2, False)),
        ("exec command rejected by user", ("refused", None, False)),
        ("aborted by user after 3s", ("stopped", None, False)),
        ("something new", ("finished", None, False)),
    ],
)
def test_how_a_command_ended(output, expected):
    [command] = events_of(rollout(*called("c1", "exec_command", {"cmd": "make"}, output)), Command)
    assert (command.state, command.exit_code, command.cut) == expected


def test_a_command_finishes_in_a_later_call():
    start = called("c1", "exec_command", {"cmd": "pytest", "workdir": "api"}, RUNNING)
    first, last = events_of(
        rollout(*start, *called("c2", "write_stdin", {"session_id": 41}, EXITED)), Command
    )
    assert (first.state, first.cwd) == ("running", "/srv/shop/api")
    assert (last.id, last.exit_code, last.output) == ("c1", 1, "collecting\n1 failed")


def test_the_clients_own_record_replaces_a_cut_output(tmp_path):
    call, result = called(
        "c1", "shell_command", {"command": "pytest"}, "Exit code: 1\nOutput:\n…9 tokens truncated…"
    )
    end = {"type": "exec_command_end", "call_id": "c1", "aggregated_output": "1 failed", "exit_code": 1}
    (tmp_path / "log").write_text(rollout(call, {"event": end}, result))
    assert [(c.output, c.cut) for c in events_in(tmp_path / "log", Command)] == [("1 failed", False)]


def test_a_patch_gives_one_change_for_each_file():
    patch = (
        "*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** Delete File: b.py\n"
        "*** Update File: c.py\n*** Move to: d.py\n@@\n keep\n-old\n+new\n*** End Patch"
    )
    changes = events_of(rollout(*called("c1", "apply_patch", patch, "Success.")), Change)
    assert [(c.path, c.action, c.old, c.new) for c in changes] == [
        ("a.py", "write", None, "x = 1"),
        ("b.py", "delete", None, None),
        ("c.py", "delete", None, None),
        ("d.py", "edit", "keep\nold", "keep\nnew"),
    ]


def test_a_patch_that_failed_changed_nothing():
    [change] = events_of(
        rollout(*called("c1", "apply_patch", PATCH, "apply_patch verification failed: x")), Change
    )
    assert not change.applied


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f"cd api && apply_patch <<'EOF'\n{PATCH}\nEOF\n", "Change"),
        (f"apply_patch <<'EOF'\n{PATCH}\nEOF\npytest", "Change Command"),
        (f"cat > notes.txt <<'EOF'\n{PATCH}\nEOF", "Command"),
    ],
)
def test_a_patch_inside_a_shell_call(command, expected):
    log = rollout(*called("c1", "shell", {"command": ["bash", "-lc", command]}, "Exit code: 0\nOutput:\n"))
    assert kinds(events_of(log)) == expected


@pytest.mark.parametrize(
    ("script", "printed", "expected"),
    [
        ("// it's quick\ntools.exec_command({'cmd': 'make'})", "ok", ("make", None)),
        ('tools.exec_command({"cmd":"echo \\"a\\""})', '{"output": "a", "exit_code": 3}', ('echo "a"', 3)),
        ("tools.exec_command({cmd: `a`}); tools.exec_command({cmd: 'b'})", "ok", ("a\nb", None)),
    ],
)
def test_commands_in_a_script(script, printed, expected):
    [command] = events_of(rollout(*called("c1", "exec", script, script_output(printed))))
    assert (command.command, command.exit_code) == expected


def test_a_script_that_computes_its_commands_is_unseen_work():
    script = "for (const cmd of jobs) await tools.exec_command({cmd})"
    [work] = events_of(rollout(*called("c1", "exec", script, script_output("ok"))))
    assert (type(work), work.seen) == (Delegation, False)


def test_a_script_keeps_its_commands_when_the_client_records_only_its_patch():
    script = 'await tools.apply_patch(patch); text((await tools.exec_command({cmd: "pytest"})).output)'
    call, result = called("c1", "exec", script, script_output("1 failed"))
    end = {"type": "patch_apply_end", "success": True, "changes": {"a.py": {"type": "delete"}}}
    assert kinds(events_of(rollout(call, {"event": end}, result))) == "Change Command"


def test_injected_text_is_no_prompt():
    texts = [
        "# AGENTS.md instructions for /srv",
        "<skill>x</skill>",
        "Fix it",
        '<hook_prompt id="1">Again</hook_prompt>',
    ]
    prompts = events_of(rollout(*(said("user", text) for text in texts)), Prompt)
    assert [(prompt.source, prompt.text) for prompt in prompts] == [("human", "Fix it"), ("hook", "Again")]


def test_history_in_another_file_is_a_gap():
    assert events_of(rollout(said("user", "go"), history_base={"thread_id": "s0"}), Gap)


def test_a_subagents_rollout_is_its_parents_evidence(tmp_path):
    parent, child = tmp_path / "rollout-1-s1.jsonl", tmp_path / "rollout-2-s2.jsonl"
    source = {"subagent": {"thread_spawn": {"parent_thread_id": "s1"}}}
    child.write_text(
        rollout(*called("c1", "exec_command", {"cmd": "pytest"}, EXITED), id="s2", source=source)
    )
    spawn = called("c1", "spawn_agent", {"message": "test it"}, '{"agent_id": "s2"}')
    wait = called("c2", "wait_agent", {}, json.dumps({"status": {"s2": {"completed": "Red."}}}))
    parent.write_text(rollout(*spawn, *wait))
    assert [(c.file, c.actor, c.exit_code) for c in events_in(parent, Command)] == [
        (child.name, "subagent", 1)
    ]
    assert [(d.finished, d.seen, d.report) for d in events_in(parent, Delegation)] == [
        (False, False, ""),
        (True, True, "Red."),
    ]
    assert open_log(str(child)) is None


def test_a_streamed_command_that_outlives_the_last_message_is_running():
    started = {
        "type": "item.started",
        "item": {"id": "i1", "type": "command_execution", "command": "npm start"},
    }
    closing = {"type": "item.completed", "item": {"type": "agent_message", "text": "It is up."}}
    events = events_of(
        "Reading prompt from stdin...\n"
        + lines([{"type": "thread.started", "thread_id": "s"}, started, closing])
    )
    assert (kinds(events), events[0].state, events[0].line) == ("Command Text", "running", 3)
