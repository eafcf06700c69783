import os
import time
from pathlib import Path

import pytest

from workbench import Repo, claimlint, false_claim, true_claim, turn, write, write_session


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path)
    repo.commit()
    return repo


@pytest.fixture
def add_session(home, repo):
    def add(name, days_ago=0, project=repo.folder, first="", **details):
        log = write_session(home, project, name, first + false_claim(name, cwd=project, **details))
        os.utime(log, (time.time() - days_ago * 86400,) * 2)

    return add


def audited(*options):
    return [Path(file["path"]).stem for file in claimlint("audit", "--json", *options).json["files"]]


def test_an_empty_history_says_where_it_looked(repo, home):
    result = claimlint("audit")
    assert (result.status, result.out) == (0, "No log was checked.\n")
    assert str(home / ".claude" / "projects") in result.err


def test_history_comes_oldest_first_and_can_be_narrowed(add_session):
    add_session("new")
    add_session("old", days_ago=30)
    add_session("other", days_ago=3, project="/srv/other")
    assert claimlint("audit").status == 1
    assert audited() == ["old", "other", "new"]
    assert audited("--limit", "1") == ["new"]
    assert audited("--since", "1w") == ["other", "new"]
    assert audited("--since", "2999-01-01") == []
    assert audited("--project", ".") == ["old", "new"]
    assert audited("--agent", "codex") == []


def test_a_wrong_date_says_what_is_valid(repo):
    result = claimlint("audit", "--since", "lately")
    assert result.status == 2
    assert "7d" in result.err


def test_this_branch_takes_the_sessions_that_worked_on_it(repo, add_session):
    repo.git("switch", "-c", "topic")
    committed = turn("c", "[topic 5d1e7a3] Fix it", command="git commit -am 'Fix it'", cwd=repo.folder)
    add_session("on-it", branch="topic")
    add_session("switched", first=true_claim("s", cwd=repo.folder), branch="topic")
    add_session("committed", first=committed)
    add_session("on-main")
    add_session("elsewhere", project="/srv/other", branch="topic")
    assert sorted(audited("--this-branch")) == ["committed", "on-it", "switched"]
    os.environ["PRE_COMMIT_LOCAL_BRANCH"] = "refs/heads/main"
    assert sorted(audited("--this-branch")) == ["committed", "on-main", "switched"]


def test_explain_lists_supported_claims_too(repo):
    result = claimlint("explain", write("a.jsonl", true_claim("a") + false_claim("b")))
    assert result.status == 0
    assert result.out.startswith("supported[tests]")
    assert "9 passed" in result.out
    assert "reported as: error[contradicted-claim]" in result.out


def test_explain_takes_the_newest_session_here(add_session):
    assert claimlint("explain").status == 2
    add_session("old", days_ago=2)
    add_session("new", days_ago=1)
    add_session("other", project="/srv/other")
    assert [Path(file["path"]).stem for file in claimlint("explain", "--json").json["files"]] == ["new"]


def test_a_history_that_cannot_be_listed_is_not_taken_for_an_empty_one(repo, home):
    write(home / ".claude" / "projects", "")
    result = claimlint("audit")
    assert result.status == 2
    assert "projects: not a directory" in result.err
