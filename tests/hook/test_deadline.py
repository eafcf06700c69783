"""The hook gives up in time, whatever holds it, and `doctor` says why."""

import json
import os
import subprocess
import sys

import pytest

from claimlint.hook.deadline import calls_folder
from claimlint.hook.faults import recorded_faults
from claimlint.pipeline.load import load_rulebook
from hook.live import failing_work, faults_shown, is_block, run_hook
from transcript import said
from workbench import write

CLAIM = "I went through the whole of the basket code and now all of the tests pass again."
SLOW_FRAME = """
version = 1
examples = [{ text = "Hello.", claims = [] }]
frames = [{ kind = "tests", cues = ["tests"], pattern = '(?:[a-z ]+)+!' }]
"""
needs_pipes = pytest.mark.skipif(os.name == "nt", reason="needs a named pipe in the file system")


@pytest.fixture(params=[True, False][os.name == "nt" :], ids=lambda has_alarm: f"alarm={has_alarm}")
def hasty(request):
    """The hook with a shorter deadline, and the status with which it gives up. Windows has no alarm."""
    script = f"""
from claimlint.__main__ import main
from claimlint.hook import deadline
deadline.SECONDS, deadline.HAS_ALARM = 3, {request.param}
main()
"""
    return [write("hasty.py", script)], int(not request.param)


def gives_up(hasty, payload):
    """The cause that `doctor` then shows."""
    load_rulebook()  # so that the time does not go on building it
    program, status = hasty
    done = run_hook(payload, program=program)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")
    (cause,) = faults_shown()
    assert "gave up after" in cause
    return cause


def test_a_pattern_that_never_ends(session, hasty):
    write("claimlint.toml", 'rule-paths = ["house"]')
    write("house/claims/slow.toml", SLOW_FRAME)
    session.add(failing_work(), said(CLAIM))
    cause = gives_up(hasty, session.payload(CLAIM))
    assert "Stop: " in cause
    assert cause.endswith("claimlint.toml or its rule files: house/claims/slow.toml")


def slow_to_build(seconds_with_build):
    """The hook on a machine where building the rules takes longer than the usual deadline."""
    script = f"""
import time
from claimlint.__main__ import main
from claimlint.hook import deadline
from claimlint.rulebook import build
deadline.SECONDS, deadline.SECONDS_WITH_BUILD = 4, {seconds_with_build}
build_now = build.build_rulebook
build.build_rulebook = lambda *given: time.sleep(5) or build_now(*given)
main()
"""
    return [write("slow.py", script)]


def test_the_first_call_gets_time_to_build_the_rules(session):
    session.add(failing_work(), said(CLAIM))
    assert is_block(json.loads(run_hook(session.payload(CLAIM), program=slow_to_build(60)).stdout))


def test_building_the_rules_has_a_limit_too(session):
    session.add(failing_work(), said(CLAIM))
    assert run_hook(session.payload(CLAIM), program=slow_to_build(4)).stdout == b""
    assert "seconds of building the rules" in faults_shown()[0]


def memory_write(session, path):
    session.add(failing_work())
    given = {"file_path": str(path), "content": "- All tests pass."}
    return session.payload(hook_event_name="PreToolUse", tool_name="Write", tool_input=given)


def test_a_glob_that_never_ends(session, hasty):
    write("claimlint.toml", f'memory.files = ["**/{"*a" * 30}*b"]')
    assert "claimlint.toml" in gives_up(hasty, memory_write(session, "a" * 100))


@needs_pipes
def test_a_file_that_never_opens(session, hasty):
    os.mkfifo("MEMORY.md")
    assert "`read_text`" in gives_up(hasty, memory_write(session, "MEMORY.md"))


def test_input_that_never_ends(hasty):
    with subprocess.Popen([sys.executable, *hasty[0], "hook"], stdin=subprocess.PIPE) as process:
        assert process.wait(60) == hasty[1]
    assert "waiting for the agent's input" in faults_shown()[0]


@needs_pipes
def test_a_rule_file_that_is_a_pipe_is_named_at_once(session):
    write("claimlint.toml", 'rule-paths = ["house"]')
    os.mkfifo("pipe")
    os.makedirs("house/claims")
    os.symlink("../../pipe", "house/claims/piped.toml")
    session.add(failing_work(), said(CLAIM))
    assert run_hook(session.payload(CLAIM)).stdout == b""
    assert faults_shown()[0].endswith("piped.toml: not a regular file")


def test_the_next_call_records_the_fault_and_leaves_a_running_call_alone(session):
    load_rulebook()
    about = json.dumps(["Stop", os.getcwd(), str(session.log)])
    write(f"{calls_folder()}/over", f'{about}\n  File "/lib/claimlint/shell/scan.py", line 7 in scan\n')
    write(f"{calls_folder()}/running", f"{about}\n")
    os.utime(write(f"{calls_folder()}/killed", f"{about}\n"), (0, 0))
    session.add(failing_work(), said(CLAIM))
    assert is_block(json.loads(run_hook(session.payload(CLAIM)).stdout))
    assert [fault["cause"] for fault in recorded_faults()] == [
        "gave up after 5 seconds, in `scan` at shell/scan.py:7."
    ]
    assert os.listdir(calls_folder()) == ["running"]
