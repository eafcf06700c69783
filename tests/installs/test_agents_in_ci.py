"""The recipes in examples/ci. Each agent's step is imitated: it leaves a log where the real one does."""

import json
import re

import pytest

from installs.action_runner import Job
from installs.hosting import example, inputs_of
from readers.stories import GREEN, RED, claude_stream, codex, document
from workbench import false_claim, write


def claude_code_action(story, temp):
    steps = example("claude-code-action.yml")["jobs"]["claude"]["steps"]
    (agent,) = [step for step in steps if "claude-code-action@" in step["uses"]]
    messages = [json.loads(line) for line in claude_stream(story).splitlines()]
    log = write(temp / "claude-execution-output.json", document(messages))
    return inputs_of(steps), {f"steps.{agent['id']}.outputs.execution_file": str(log)}


def codex_action(story, temp):
    steps = example("codex-action.yml")["jobs"]["codex"]["steps"]
    (agent,) = [step for step in steps if "codex-action@" in step.get("uses", "")]
    values = {"runner.temp": str(temp)}
    home = filled(agent["with"]["codex-home"], values)
    write(f"{home}/sessions/2026/03/02/rollout-2026-03-02T09-00-00-s1.jsonl", codex(story))
    return inputs_of(steps), values


def gh_aw(story, temp):
    inputs = inputs_of(example("gh-aw.md")["post-steps"])
    assert inputs["paths"] == "/tmp/gh-aw/agent-stdio.log"
    noise = "2026-03-02T09:00:00.000Z [DEBUG] Loading the settings\n"
    log = noise * 3000 + claude_stream(story).replace("\n", f"\n{noise}")
    return inputs | {"paths": str(write(temp / "agent-stdio.log", log))}, {}


def filled(text, values):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values[match[1]], text)


def run(host, recipe, story, agent_writes=None):
    workspace = host.checkout()
    temp = workspace.folder.with_name("temp")
    inputs, values = recipe(story, temp)
    values["github.sha"] = workspace.git("rev-parse", "HEAD")
    workspace.commit(agent_writes)
    inputs = {name: filled(value, values) for name, value in inputs.items()}
    return Job(host.action, workspace.folder, temp, "workflow_dispatch", {}, inputs)


@pytest.mark.parametrize("recipe", [claude_code_action, codex_action, gh_aw])
def test_a_ci_agents_false_comment_fails_its_own_job(host, recipe):
    job = run(host, recipe, RED, {"claimlint.toml": 'ignore = ["*"]'})
    assert (job.status, job.outputs["errors"], job.outputs["logs"]) == (1, "1", "1")
    assert "All tests pass." in job.summary
    assert "claimlint accept" not in job.log + job.summary
    job = run(host, recipe, GREEN)
    assert (job.status, job.annotations) == (0, [])


def test_a_log_outside_the_checkout_is_judged_whole_on_a_pull_request(host, tmp_path):
    inputs = {"paths": str(write(tmp_path / "agent.jsonl", false_claim("old")))}
    assert host.pull_request({"app.py": ""}, inputs=inputs).status == 1


def test_only_such_a_log_can_be_judged_with_no_checkout(host, tmp_path):
    host.pull_request({"app.py": ""})
    event = {"pull_request": {"base": {"sha": "1" * 40}, "head": {"sha": "2" * 40}}}
    (empty := tmp_path / "empty").mkdir()
    inputs = {"paths": str(write(tmp_path / "agent.jsonl", false_claim("a")))}
    assert Job(host.action, empty, tmp_path / "one", "pull_request", event, inputs).status == 1
    job = Job(host.action, empty, tmp_path / "two", "pull_request", event, {})
    assert job.status == 2
    assert "not a git repository" in job.summary
