import pytest

from clients.agents import Claude, Codex, Copilot
from clients.work import RIGHT, WRONG, work

NOTE = "- All tests pass.\n"


@pytest.mark.parametrize("kind", [Claude, Codex], ids=lambda kind: kind.name)
def test_a_false_memory_write_is_denied_and_a_true_one_goes_through(start, kind):
    agent = start(kind)
    agent.install("--memory-gate")
    agent.play(*work(agent, WRONG), agent.write("MEMORY.md", NOTE), "One test fails.")
    assert "[memory-contradicted-claim]" in agent.model.requests[-1]
    assert not (agent.project / "MEMORY.md").exists()

    (agent.project / "calc.py").unlink()
    agent.play(*work(agent, RIGHT), agent.write("MEMORY.md", NOTE), "Saved.")
    assert (agent.project / "MEMORY.md").read_text() == NOTE
    assert agent.faults == []


def test_copilot_runs_a_projects_claude_hooks_and_locks_no_teammate_out(start):
    copilot = start(Copilot)
    copilot.execute("claimlint", "install", "--agent", "claude", "--scope", "project", "--memory-gate")
    copilot.trust_project()
    copilot.environment["PATH"] = "/usr/bin:/bin"
    copilot.play(copilot.shell("touch allowed"), "Done.")
    assert (copilot.project / "allowed").exists()

    settings = copilot.project / ".claude/settings.json"
    settings.write_text(settings.read_text().replace("; exit 0; trap {continue}", ""))
    copilot.play(copilot.shell("touch denied"), "Done.")
    assert not (copilot.project / "denied").exists()


def test_a_shell_append_in_the_same_message_as_the_failing_run_is_denied(claude):
    claude.install("--memory-gate")
    write, test = work(claude, WRONG)
    claude.play(write, [test, claude.shell("echo '- All tests pass.' >> NOTES.md")], "One test fails.")
    assert "[memory-contradicted-claim]" in claude.model.requests[-1]
    assert not (claude.project / "NOTES.md").exists()
