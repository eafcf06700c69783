import os
import shlex
import time
from pathlib import Path

import pytest

from claimlint.setup.receipt import record_install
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


def test_audit_leads_with_the_worst_and_newest_and_ends_with_what_to_do(home):
    unchecked = turn(
        "w", "README.md", command="ls", claim="I ran the tests and they all pass.", cwd="/srv/docs"
    )
    logs = {
        "old": ("2026-01-05", false_claim("o", cwd="/srv/shop")),
        "new one": ("2026-02-05", false_claim("n", cwd="/srv/till")),
        "mild": ("2026-03-05", unchecked),
    }
    paths = {
        name: write_session(home, "/srv", name, log.replace("2020-03-02T09:00:00.000Z", f"{day}T12:00:00"))
        for name, (day, log) in logs.items()
    }
    *findings, sessions, summary, advice = claimlint("audit").out.split("\n\n")
    assert [block.splitlines()[3] for block in findings] == [
        "   = said on 2026-02-05 in /srv/till",
        "   = said on 2026-01-05 in /srv/shop",
        "   = said on 2026-03-05 in /srv/docs",
    ]
    assert sessions.splitlines()[1:] == [
        "  /srv/till, 2026-02-05: 1 error",
        "  /srv/shop, 2026-01-05: 1 error",
        "  /srv/docs, 2026-03-05: 1 warning",
    ]
    assert summary.startswith("2 errors and 1 warning in 3 logs.")
    command = shlex.split(advice.splitlines()[1].partition(": claimlint ")[2])
    assert command == ["explain", str(paths["new one"])]
    assert advice.endswith("claimlint install\n")


def test_the_advice_fits_what_was_found(repo, home):
    assert "claimlint demo" in claimlint("audit").err
    write_session(home, "/srv/app", "a", true_claim("a"))
    record_install()
    assert claimlint("audit").out.endswith("Next:\n  See the rates and their trend: claimlint stats\n")
    assert "Next:" in claimlint("audit", "-o", "results.txt").err
    assert "Next:" not in "".join(claimlint("audit", "--json")[1:])


def test_a_long_list_of_sessions_is_cut(add_session):
    for name in "abcdefg":
        add_session(name)
    assert "1 error\n  and 2 more sessions\n" in claimlint("audit").out
