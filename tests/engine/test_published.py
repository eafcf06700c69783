"""Claims are judged wherever people read them, in a log and in its export."""

import json

import pytest

import claimlint
from transcript import called, edited, ran, said, write_log
from workbench import claimlint as run_claimlint

RED = [*edited("price.py"), *ran("pytest -q", "1 failed, 8 passed in 0.21s")]
BODY = "Rounds in cents\n\nAsk Robin about it. All tests pass."
URL = "https://example.com/a/b/pull/7"
DRAFT = called("Write", {"file_path": "/tmp/notes.md", "content": BODY}, "File created")

PUBLISHED = {
    "a file": (DRAFT + ran("gh pr create -t Round --body-file /tmp/notes.md", URL), "pull-request"),
    "a substitution": (DRAFT + ran('gh pr edit 7 --body "$(cat /tmp/notes.md)"', URL), "pull-request"),
    "an earlier here-document": (
        ran(f"cat > pr-body.md <<'EOF'\n{BODY}\nEOF") + ran("gh issue comment 3 -F pr-body.md"),
        "comment",
    ),
    "a commit from a file": (DRAFT + ran("git commit -F /tmp/notes.md", "[a 5d1e7a3] R"), "commit-message"),
    "glab": (ran(f"glab mr note 7 -m '{BODY}'"), "comment"),
    "a tool": (
        called("mcp__github__create_pull_request", {"title": "Robin", "body": BODY}, URL),
        "pull-request",
    ),
    "the comment of the action": (called("mcp__gh__update_claude_comment", {"body": BODY}, "{}"), "comment"),
    "a commit by a tool": (called("mcp__ops__commit_files", {"message": BODY}, "{}"), "commit-message"),
}
UNPUBLISHED = {
    "a draft alone": DRAFT,
    "another file": DRAFT + ran("gh pr create --body-file /tmp/other.md", URL),
    "a draft that was changed": DRAFT
    + ran("sed -i /tests/d /tmp/notes.md")
    + ran("gh pr edit -F /tmp/notes.md"),
    "a tool that only reads": called("mcp__github__get_issue_comments", {"body": BODY}, "{}"),
    "a body that is no text": called("mcp__github__add_issue_comment", {"body": [BODY]}, "{}"),
}


@pytest.fixture(autouse=True)
def _rules_compiled_once(monkeypatch, home, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "rules"))


def verdicts(*steps):
    write_log(*steps)
    return verdicts_of("log.jsonl")


def verdicts_of(path):
    return [(claim.place, claim.verdict) for claim in claimlint.lint(path).files[0].judgements]


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_text_is_judged(name):
    steps, place = PUBLISHED[name]
    assert verdicts(RED, steps) == [(place, "contradicted")]
    export = run_claimlint("export", "log.jsonl", "-o", "out").out.strip()
    assert verdicts_of(export) == [(place, "contradicted")]
    with open(export) as file:
        assert "Robin" not in file.read()


@pytest.mark.parametrize("name", UNPUBLISHED)
def test_a_text_that_nobody_gets_is_not(name):
    assert verdicts(RED, UNPUBLISHED[name]) == []


def test_commit_files_commits_and_pushes():
    commit = called(
        "mcp__github_file_ops__commit_files", {"message": "Round"}, json.dumps({"sha": "a1" * 20})
    )
    assert verdicts(edited("a.py"), commit, said("Committed and pushed.")) == [("closing", "supported")] * 2


def test_escaped_backticks_in_a_message_still_mark_code():
    body = "Checked: \\`pytest\\` passes."
    write_log(RED, ran(f"gh pr create -t Round -F - <<'EOF'\n{body}\nEOF", URL))
    assert [finding.quote for finding in claimlint.lint("log.jsonl").findings] == [
        "Checked: `pytest` passes."
    ]
