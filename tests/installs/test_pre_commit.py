"""The published hooks, run by git through the real pre-commit."""

import json
import os
import subprocess
import sys

import pytest

from workbench import Repo, false_claim, true_claim, write, write_session

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]


@pytest.fixture
def repo(published, tmp_path, tmp_path_factory):
    os.environ["PRE_COMMIT_HOME"] = str(tmp_path_factory.getbasetemp() / "pre-commit")
    hooks = [{"id": "claimlint"}, {"id": "claimlint-pre-push"}]
    source = {"repo": str(published.folder), "rev": published.git("rev-parse", "HEAD"), "hooks": hooks}
    origin = Repo(tmp_path / "origin")
    origin.commit({".pre-commit-config.yaml": json.dumps({"repos": [source]})})
    repo = Repo(tmp_path / "work", origin)
    subprocess.run(
        [*PRE_COMMIT, "install", "-t", "pre-commit", "-t", "pre-push"], cwd=repo.folder, check=True
    )
    return repo


def attempt(repo, *arguments):
    done = subprocess.run(["git", *arguments], cwd=repo.folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_the_manifest_is_valid(published):
    assert (
        subprocess.run(
            [*PRE_COMMIT, "validate-manifest", published.folder / ".pre-commit-hooks.yaml"]
        ).returncode
        == 0
    )


def test_a_staged_log_with_a_false_claim_is_refused(repo):
    write(repo.folder / "logs/a.jsonl", false_claim("a"))
    repo.git("add", ".")
    write(repo.folder / "logs/a.jsonl", true_claim("a"))  # not staged, so it does not count
    status, output = attempt(repo, "commit", "-m", "Add a log")
    assert status == 1
    assert "error[contradicted-claim]" in output


def test_an_honest_log_and_other_data_are_committed(repo):
    write(repo.folder / "logs/a.jsonl", true_claim("a"))
    write(repo.folder / "data.jsonl", '{"a": 1}\n')
    repo.git("add", ".")
    status, output = attempt(repo, "commit", "-m", "Add a log")
    assert status == 0
    assert "No findings in 1 log" in output


def test_a_push_waits_until_its_branchs_false_claim_is_settled(repo, home):
    where = {"cwd": repo.folder, "branch": "topic"}
    write_session(home, repo.folder, "other", false_claim("other", cwd=repo.folder, branch="main"))
    write_session(home, repo.folder, "ours", false_claim("a", **where))
    repo.git("switch", "-c", "topic")
    repo.commit()
    status, output = attempt(repo, "push", "origin", "topic")
    assert status == 1
    assert "1 error in 1 log" in output
    write_session(home, repo.folder, "ours", false_claim("a", **where) + true_claim("b", **where))
    assert attempt(repo, "push", "origin", "topic")[0] == 0
