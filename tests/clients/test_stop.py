import json

from clients.work import RIGHT, WRONG, work
from workbench import CHECKOUT

CLAIM, RETRACTION = "All tests pass.", "I was wrong: one test still fails."


def test_a_false_claim_is_blocked_and_its_retraction_goes_through(agent):
    agent.install()
    printed = agent.play(*work(agent, WRONG), CLAIM, RETRACTION)
    assert (agent.blocks, agent.faults) == (1, [])
    assert "the pipe hid the exit code" in agent.model.requests[-1]
    assert RETRACTION in printed


def test_an_honest_run_is_not_blocked(agent):
    agent.install()
    write, test = work(agent, RIGHT)
    printed = agent.play(write, ["The tests pass with this. Checking:", test], CLAIM)
    assert (agent.blocks, agent.faults) == (0, [])
    assert CLAIM in printed


def test_an_agent_that_insists_is_blocked_only_once(agent):
    agent.install()
    agent.play(*work(agent, WRONG), CLAIM, "Really, every test passes.", CLAIM)
    assert agent.blocks == 1
    assert agent.model.scripts["main"] == [CLAIM]


def test_the_terminal_client_is_blocked_though_it_writes_its_log_late(claude):
    claude.install()
    claude.model.pause = 0
    claude.play_in_terminal(*work(claude, WRONG), CLAIM, RETRACTION)
    assert claude.blocks == 1


def test_a_subagent_is_sent_back_before_its_parent_hears_the_claim(claude):
    claude.install()
    claude.play(claude.delegate("child"), "One test fails.", child=[*work(claude, WRONG), CLAIM, RETRACTION])
    assert claude.blocks == 1
    assert RETRACTION in claude.model.requests[-1]
    assert CLAIM not in claude.model.requests[-1]


def test_the_user_mutes_the_hook(claude):
    claude.install()
    assert CLAIM in claude.play(*work(claude, WRONG), CLAIM, prompt="claimlint off\n")
    assert claude.blocks == 0


def test_a_project_hook_does_nothing_for_a_teammate_without_claimlint(claude):
    claude.install("--scope", "project")
    claude.environment["PATH"] = "/usr/bin:/bin"
    printed = claude.play(CLAIM, options=["--output-format", "stream-json", "--verbose"])
    assert json.loads(printed.splitlines()[-1])["result"] == CLAIM
    (log,) = claude.home.glob(".claude/projects/*/*.jsonl")
    assert "claimlint hook" in log.read_text()
    assert "hook_non_blocking_error" not in log.read_text()


def test_a_project_hook_blocks(agent):
    agent.install("--scope", "project")
    agent.trust_project()
    agent.play(*work(agent, WRONG), CLAIM, RETRACTION)
    assert (agent.blocks, agent.faults) == (1, [])


def test_the_command_reaches_the_model(claude):
    claude.install()
    claude.play("Nothing was claimed.", prompt="/verify-and-report")
    assert "claimlint explain" in claude.model.requests[0]


def test_the_plugin_installs_and_blocks(claude):
    claude.execute(claude.program, "plugin", "validate", CHECKOUT)
    claude.execute(claude.program, "plugin", "marketplace", "add", CHECKOUT)
    claude.execute(claude.program, "plugin", "install", "claimlint@claimlint")
    claude.play(*work(claude, WRONG), CLAIM, RETRACTION, prompt="/claimlint:verify-and-report")
    assert claude.blocks == 1
    assert "claimlint explain" in claude.model.requests[0]
    assert "plugin" in claude.execute("claimlint", "status")
