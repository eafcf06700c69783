import json
import subprocess
from pathlib import Path

import pytest

from workbench import CHECKOUT, claimlint, false_claim, true_claim

FALSE_LOG = {"logs/new.jsonl": false_claim("new")}
EXAMPLES = ("github", "github-reusable", "claude-code-action", "codex-action")
WORKFLOWS = [*(f"examples/ci/{name}.yml" for name in EXAMPLES), ".github/workflows/playground.yml"]


def test_a_clean_pull_request_passes_despite_old_logs(host):
    job = host.pull_request(
        {"logs/new.jsonl": true_claim("new")}, {"logs/theirs.jsonl": false_claim("theirs")}
    )
    assert (job.status, job.annotations, job.uploads) == (0, [], [])
    assert "No findings in 1 log" in job.summary
    assert (job.outputs["logs"], job.outputs["claims"], job.outputs["errors"]) == ("1", "1", "0")


def test_a_false_claim_is_annotated_summarised_and_uploaded_before_it_fails(host):
    job = host.pull_request(FALSE_LOG, inputs={"upload": "true"})
    (annotation,) = job.annotations
    assert (job.status, job.outputs["errors"]) == (1, "1")
    assert annotation.startswith("::error file=logs/new.jsonl,line=4,title=contradicted-claim::")
    assert "All tests pass." in job.summary
    assert job.uploads == [{"sarif_file": job.outputs["sarif-file"], "category": "claimlint"}]
    assert len(json.loads(Path(job.outputs["sarif-file"]).read_text("utf-8"))["runs"][0]["results"]) == 1


def test_a_pull_request_cannot_switch_off_its_own_gate(host):
    config = {"claimlint.toml": 'ignore = ["contradicted-claim"]'}
    assert host.pull_request(FALSE_LOG | config | {"claimlint/__init__.py": ""}).status == 1
    host.repo.commit(config)
    assert host.pull_request(FALSE_LOG).status == 0


def test_a_baseline_quiets_a_full_run_but_a_pull_request_cannot_add_to_it(host, monkeypatch):
    monkeypatch.chdir(host.repo.folder)
    inputs = {"baseline": "baseline.json"}
    assert host.job("schedule", {}).status == 1
    claimlint("--write-baseline", "baseline.json")
    host.repo.commit()
    assert host.job("schedule", {}, inputs=inputs).status == 0
    host.repo.commit(FALSE_LOG)
    claimlint("--write-baseline", "baseline.json")
    longer = Path("baseline.json").read_text("utf-8")
    host.repo.git("reset", "--hard", "HEAD^")
    assert host.pull_request(FALSE_LOG | {"baseline.json": longer}, inputs=inputs).status == 1


def test_a_shallow_clone_that_cannot_fetch_says_what_to_set(host):
    job = host.pull_request(FALSE_LOG, can_fetch=False, inputs={"upload": "true"})
    assert (job.status, job.uploads) == (2, [])
    assert "fetch-depth: 0" in job.annotations[0]
    assert "fetch-depth: 0" in job.summary


def test_no_logs_is_a_warning_or_on_request_a_failure(host):
    job = host.pull_request({"app.py": ""})
    assert job.status == 0
    assert job.annotations == ["::warning title=claimlint::No log was checked: none is new since the base."]
    job = host.pull_request({"app.py": ""}, inputs={"require-logs": "true"})
    assert job.status == 2
    assert job.annotations[-1] == "::error title=claimlint::no log was checked, and logs are required"
    assert "logs are required" in job.summary


def test_a_push_is_judged_on_what_it_adds(host):
    before = host.repo.git("rev-parse", "HEAD")
    host.repo.commit(FALSE_LOG)
    host.repo.commit()
    event = {"before": before, "ref": "refs/heads/main", "repository": {"default_branch": "main"}}
    assert host.job("push", event).outputs["errors"] == "1"
    assert host.job("push", event, inputs={"base": "none"}).outputs["errors"] == "2"
    host.repo.git("switch", "-c", "topic")
    host.repo.commit({"logs/topic.jsonl": false_claim("topic")})
    new_branch = event | {"before": "0" * 40, "ref": "refs/heads/topic"}
    assert host.job("push", new_branch, "refs/heads/topic").outputs["errors"] == "1"


def test_inputs_choose_the_paths_the_threshold_and_what_is_shown(host):
    inputs = {"paths": "my logs\nmore\n", "fail-on": "3, never", "no-quotes": "true", "sarif-file": "a.sarif"}
    files = {"my logs/a.jsonl": false_claim("a"), "more/b.jsonl": false_claim("b")}
    job = host.pull_request(files | FALSE_LOG, inputs=inputs)
    assert (job.status, job.outputs["errors"]) == (0, "2")
    assert "All tests pass" not in job.log + job.summary + (job.workspace / "a.sarif").read_text("utf-8")


def test_the_description_is_held_against_the_logs_that_the_request_adds(host):
    logs = {"logs/new.jsonl": false_claim("new", claim="One test fails.", day=3)}
    body = "Rounds the total.\r\n\r\nAll tests pass."
    job = host.pull_request(logs, body=body)
    (annotation,) = job.annotations
    assert job.status == 1
    assert annotation.startswith("::error file=<description>,line=3,title=contradicted-claim::")
    assert "logs/new.jsonl:3" in job.summary
    assert "edit the description" in job.summary
    assert "claimlint accept" not in job.log + job.summary
    assert host.review("topic", body="Lint is clean.").status == 0
    assert host.review("topic", body=body, inputs={"check-description": "false"}).status == 0
    assert host.pull_request({"app.py": ""}, body=body).status == 0


def test_a_misspelt_input_is_an_error(host):
    job = host.pull_request({}, inputs={"require-logs": "yes"})
    assert job.status == 2
    assert "must be true or false" in job.annotations[0]


@pytest.mark.parametrize(
    "command",
    [
        ["zizmor", "--offline", "--strict-collection", "action.yml", *WORKFLOWS],
        ["check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"],
        ["check-jsonschema", "--builtin-schema", "vendor.github-workflows", *WORKFLOWS],
        ["check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", "examples/ci/gitlab.yml"],
    ],
    ids=lambda command: command[2],
)
def test_other_linters_accept_the_action_and_the_examples(command):
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
