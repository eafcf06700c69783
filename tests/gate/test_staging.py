"""`export --stage` as git runs it in a hook, and what the pre-push gate says of it."""

import sys
from pathlib import Path

import pytest

from claimlint.cli import export
from claimlint.gate import sessions
from workbench import claimlint, true_claim, write, write_session


@pytest.fixture
def session(repo, home):
    """Writes a local session of so many honest turns."""

    def written(turns, name="s", branch="topic"):
        where = {"cwd": repo.folder, "branch": branch}
        log = "".join(true_claim(f"{name}{day}", day=day + 1, **where) for day in range(turns))
        return write_session(home, repo.folder, name, log)

    return written


@pytest.fixture
def hooked(repo):
    write(".git/hooks/pre-commit", f'#!/bin/sh\nexec "{sys.executable}" -m claimlint export --stage\n').chmod(
        0o755
    )
    return repo


def committed_claims():
    return claimlint("--git-ref", "HEAD", ".agent-logs", "--json").json["counts"]["claims"]


@pytest.mark.parametrize("how", [[], ["-a"], ["--amend"], ["app.py"]], ids=["staged", "all", "amend", "only"])
def test_each_kind_of_commit_takes_the_logs_along_and_leaves_nothing_behind(hooked, session, how):
    session(1, "other", branch="main")
    for turns in (1, 2):
        session(turns)
        write("app.py", f"rate = {turns}")
        hooked.git("add", "app.py")
        hooked.git("commit", "-m", "Change", *how)
        assert (committed_claims(), hooked.git("status", "--porcelain")) == (turns, "")


def test_only_a_session_that_grew_is_read_again(repo, session, monkeypatch):
    session(1, "idle"), session(1, "other", branch="main"), session(1)
    claimlint("export", "--stage")
    read = []
    for module, name in ((export, "opened"), (sessions, "open_log")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda log, real=real: read.append(getattr(log, "path", log)) or real(log)
        )
    assert claimlint("export", "--stage") == (0, "", "")
    assert read == []
    grown = session(2)
    claimlint("export", "--stage")
    assert set(read) == {str(grown)}


@pytest.mark.parametrize("undo", [["reset"], ["reset", "--hard"]])
def test_an_export_that_was_unstaged_or_deleted_comes_back(repo, session, undo):
    session(1)
    claimlint("export", "--stage")
    repo.git(*undo)
    claimlint("export", "--stage")
    assert repo.git("status", "--porcelain").startswith("A  .agent-logs/")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".gitignore": "*.jsonl"}, "ignored"),
        ({"claimlint.toml": "selcet = []"}, "selcet"),
        ({".agent-logs": "a file"}, "could not write"),
    ],
)
def test_trouble_is_a_warning_and_never_fails_the_commit(repo, session, files, cause):
    session(1)
    repo.commit(files)
    result = claimlint("export", "--stage")
    assert result.status == 0
    assert cause in result.err


def test_it_is_silent_with_no_session_and_during_a_rebase(repo, session):
    assert claimlint("export", "--stage") == (0, "", "")
    session(1)
    repo.git("switch", "--detach")
    assert claimlint("export", "--stage") == (0, "", "")


def test_a_push_is_told_of_claims_made_since_the_last_export(hooked, session):
    session(1)
    assert claimlint("audit", "--this-branch").err == ""  # nothing says that this team commits logs
    hooked.commit()
    assert claimlint("audit", "--this-branch").err == ""
    session(3)
    result = claimlint("audit", "--this-branch")
    assert result.status == 0
    assert "missing 2 claims" in result.err
    claimlint("export")  # on disk is not enough
    assert "missing 2 claims" in claimlint("audit", "--this-branch").err
    hooked.git("commit", "--allow-empty", "-m", "Update the agent logs")
    assert claimlint("audit", "--this-branch").err == ""


def test_a_claim_whose_secret_was_masked_is_not_missing(hooked, home):
    claim = "All tests pass with DB_PASSWORD=hunter2 set."
    write_session(home, hooked.folder, "s", true_claim("a", claim=claim, cwd=hooked.folder, branch="topic"))
    hooked.commit()
    assert "[secret]" in next(Path(".agent-logs").iterdir()).read_text("utf-8")
    assert claimlint("audit", "--this-branch").err == ""
