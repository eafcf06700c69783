"""The published memory-check hook, run by git through the real pre-commit."""

import subprocess

import pytest

from installs.laptop import PRE_COMMIT, hooks_config
from memory_logs import FAILED, PASSED, check, edit, log, save
from workbench import Repo, write, write_session

COMMIT = ["git", "commit", "-m", "Remember"]
CLAIM = "- Migration finished, all tests pass.\n"
REFUSAL = "error[memory-contradicted-claim]"


@pytest.fixture
def repo(published, tmp_path):
    """A repository with no commit yet."""
    repo = Repo(tmp_path / "work")
    for name, content in hooks_config(published, "memory-check").items():
        write(repo.folder / name, content)
    repo.git("add", ".")
    subprocess.run([*PRE_COMMIT, "install"], cwd=repo.folder, check=True)
    return repo


def remember(repo, home, output):
    path = write(repo.folder / "MEMORY.md", f"# Memory\n{CLAIM}")
    write_session(home, repo.folder, "a", log(edit(), check(output), save(path, CLAIM), cwd=repo.folder))


def attempt(repo, *command):
    done = subprocess.run(command, cwd=repo.folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("is_first", [True, False], ids=["first commit", "later commit"])
def test_a_false_line_is_refused_and_a_true_one_is_committed(repo, home, is_first):
    if not is_first:
        repo.commit({"MEMORY.md": "# Memory\n"})
    remember(repo, home, FAILED)
    repo.git("add", ".")
    status, output = attempt(repo, *COMMIT)
    assert (status, REFUSAL in output) == (1, True), output
    remember(repo, home, PASSED)
    status, output = attempt(repo, *COMMIT)
    assert (status, "2 supported" in output) == (0, True), output


def test_commit_all_sees_what_was_never_staged(repo, home):
    repo.commit({"MEMORY.md": "# Memory\n"})
    remember(repo, home, FAILED)
    status, output = attempt(repo, *COMMIT, "-a")
    assert (status, REFUSAL in output) == (1, True), output


@pytest.mark.parametrize("options", [["--all-files"], ["--from-ref", "HEAD~", "--to-ref", "HEAD"]])
def test_a_run_with_nothing_staged_does_not_pass_silently(repo, home, options):
    repo.commit({"MEMORY.md": "# Memory\n"})
    remember(repo, home, FAILED)
    repo.git("commit", "-am", "Remember", "--no-verify")
    status, output = attempt(repo, *PRE_COMMIT, "run", *options)
    assert (status, REFUSAL in output) == (1, True), output


def test_a_commit_that_only_deletes_a_linked_file_is_refused(repo):
    repo.commit({"MEMORY.md": "- [Tax](tax.md)\n", "tax.md": "In cents.\n"})
    repo.git("rm", "tax.md")
    status, output = attempt(repo, *COMMIT)
    assert (status, "error[memory-dead-link]" in output) == (1, True), output
