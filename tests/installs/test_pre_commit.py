"""The published hooks, run by git through the real pre-commit."""

import subprocess
import sys

import pytest

from installs.laptop import PRE_COMMIT, attempt, clone_with_hooks, hooks_config
from workbench import Repo, false_claim, true_claim, write, write_session


@pytest.fixture
def repo(published, tmp_path):
    origin = Repo(tmp_path / "origin")
    origin.commit(hooks_config(published, "claimlint", "claimlint-export", "claimlint-pre-push"))
    return clone_with_hooks(origin, tmp_path / "work")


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


def test_an_export_with_unstaged_changes_costs_none_of_the_other_unstaged_work(repo, home):
    def work(turns):
        log = "".join(true_claim(str(day), day=day + 1, cwd=repo.folder) for day in range(turns))
        write_session(home, repo.folder, "s", log)

    work(1)
    repo.commit({"app.py": "rate = 1"})
    work(2)
    subprocess.run([sys.executable, "-m", "claimlint", "export"], cwd=repo.folder, check=True)
    work(3)
    draft = write(repo.folder / "app.py", "rate = 2")
    status, output = attempt(repo, "commit", "--allow-empty", "-m", "Change")
    assert (status, draft.read_text()) == (0, "rate = 2")
    assert "has unstaged changes" in output
    repo.git("add", ".agent-logs")
    assert attempt(repo, "commit", "-m", "Change")[0] == 0
    assert repo.git("status", "--porcelain") == "M app.py"
    assert repo.git("grep", "-c", "All tests pass", "HEAD").endswith(":3")
