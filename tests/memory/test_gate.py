"""`claimlint hook` on PreToolUse."""

import json
import sys
import threading

import pytest

from claimlint.hook import transcript
from claimlint.hook.faults import recorded_faults
from claimlint.hook.main import answer
from claimlint.ledger.ledger import Ledger
from memory_logs import FAILED, PASSED, check, edit, log, run, save
from workbench import claimlint, write

CLAIM = "- All tests pass.\n"


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """The reply to a call that follows some others."""
    monkeypatch.setattr(transcript, "PATIENCE", 0.05)

    def reply(earlier, call, **more):
        name, given, _ = call
        path = tmp_path / "log.jsonl"
        if earlier is not None:
            write(path, log(*earlier, (name, given, None), cwd=tmp_path))
        payload = {"hook_event_name": "PreToolUse", "cwd": str(tmp_path), "transcript_path": str(path)}
        payload |= {"tool_name": name, "tool_input": given, "tool_use_id": f"call-{len(earlier or ()) + 1}"}
        found = answer(json.dumps(payload | more).encode())
        assert recorded_faults() == []
        return found

    return reply


def reason(reply):
    assert reply["hookSpecificOutput"]["permissionDecision"] == "deny"
    return reply["hookSpecificOutput"]["permissionDecisionReason"]


@pytest.mark.parametrize(
    "call",
    [
        save("MEMORY.md", CLAIM),
        edit("NOTES.md", "fail", "pass"),
        run("echo '- The tests pass.' >> NOTES.md"),
        (
            "apply_patch",
            {"command": f"*** Begin Patch\n*** Add File: MEMORY.md\n+{CLAIM}*** End Patch\n"},
            "",
        ),
    ],
    ids=lambda call: call[0],
)
def test_a_false_write_is_denied_and_a_true_one_gets_no_reply(ask, call):
    write("NOTES.md", "- All tests fail.")
    said = reason(ask([edit(), check(FAILED)], call))
    assert "[memory-contradicted-claim]" in said
    assert FAILED in said
    assert "To check again: `pytest -q | tail -1`" in said
    assert ask([edit(), check(FAILED), check(PASSED)], call) is None


def test_the_rewordings_that_a_denial_offers_go_through(ask):
    assert "not verified" in reason(ask([edit()], save("MEMORY.md", CLAIM)))
    assert ask([edit()], save("MEMORY.md", "- All tests pass (not verified).")) is None
    assert ask([edit()], save("MEMORY.md", "- 2030-06-01: all tests pass.")) is None


def test_what_the_file_already_holds_is_not_judged(ask):
    write("MEMORY.md", "## 2030-05-01\n" + CLAIM)
    assert ask([check(FAILED)], edit("MEMORY.md", CLAIM, CLAIM + "- All 12 tests pass.")) is None
    write("MEMORY.md", CLAIM)
    assert ask([check(FAILED)], save("MEMORY.md", CLAIM + "- Prices are in cents.")) is None


def test_it_waits_for_a_result_that_reaches_the_log_late(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(transcript, "PATIENCE", 20)
    call = save("MEMORY.md", CLAIM)
    lines = log(edit(), check(FAILED), (*call[:2], None), cwd=tmp_path).splitlines(keepends=True)
    path = write("log.jsonl", "".join(lines[:4]))
    late = threading.Timer(0.3, write, (path, "".join(lines)))
    late.start()
    assert FAILED in reason(ask(None, call, tool_use_id="call-3"))
    late.join()


def test_it_lets_through_what_it_cannot_judge(ask):
    assert ask(None, save("MEMORY.md", CLAIM)) is None
    assert ask([edit(), check(None)], save("MEMORY.md", CLAIM)) is None
    assert ask([check(FAILED)], save("README.md", CLAIM)) is None


@pytest.mark.parametrize("field", ["format_limit", "missing_history"])
def test_the_gate_changes_the_ledger_only_through_a_delta(ask, tmp_path, monkeypatch, field):
    call, writes = save("MEMORY.md", CLAIM), set()
    if field == "format_limit":  # a call before this one has no result yet
        earlier, more = [edit(), ("Read", {"file_path": "a.py"}, None)], {}
    else:  # a subagent writes
        own = write("agent-a.jsonl", log((*call[:2], None), cwd=tmp_path))
        earlier, more = [edit()], {"agent_transcript_path": str(own)}

    def watched(ledger, name, value):
        caller = sys._getframe(1)
        if value:
            writes.add((caller.f_globals["__name__"], caller.f_code.co_name, name))
        object.__setattr__(ledger, name, value)

    monkeypatch.setattr(Ledger, "__setattr__", watched)
    assert ask(earlier, call, **more) is None
    assert (Ledger.__module__, "apply", field) in writes
    assert {module for module, _, _ in writes} == {Ledger.__module__}


def test_a_dead_link_only_warns_and_config_can_soften_a_denial(ask):
    assert "memory-dead-link" in ask([], save("MEMORY.md", "- [Tax](tax.md)"))["systemMessage"]
    write("claimlint.toml", '[hook]\ndefault = "warn"')
    assert list(ask([check(FAILED)], save("MEMORY.md", CLAIM))) == ["systemMessage"]


def test_install_adds_the_gate_only_when_asked(home):
    for options, wanted in [
        ([], False),
        (["--memory-gate"], True),
        ([], True),
        (["--no-memory-gate"], False),
    ]:
        assert claimlint("install", "--agent", "claude", *options).status == 0
        assert ("PreToolUse" in json.loads((home / ".claude/settings.json").read_text())["hooks"]) == wanted


def test_an_old_report_of_finished_work_does_not_hide_a_new_one(ask):
    write("NOTES.md", "- Coupon import complete\n")
    said = reason(ask([edit()], run("echo '- Migration finished' >> NOTES.md")))
    assert ("Migration finished" in said, "Coupon" in said) == (True, False)


def test_a_denial_tells_the_user_how_to_mute_it(ask):
    assert '"claimlint off"' in ask([check(FAILED)], save("MEMORY.md", CLAIM))["systemMessage"]


def test_a_note_never_denies(ask):
    write("claimlint.toml", 'levels.memory-contradicted-claim = "note"')
    assert list(ask([check(FAILED)], save("MEMORY.md", CLAIM))) == ["systemMessage"]
