"""What the examples in rules/actions/ cannot show: messages, tools and commands that did not finish."""

import pytest

from claimlint.ledger.actions import actions_of_tool
from claimlint.ledger.commands import entries_of_command
from claimlint.ledger.entries import Action
from claimlint.model.events import Command, ToolUse
from claimlint.rulebook.book import Rulebook
from claimlint.shell.scan import scan


def actions(book, line, **fields):
    command = Command(line=1, command=line, **{"exit_code": 0, **fields})
    entries = entries_of_command(command, scan(line, "/shop", "posix", book), "/shop", book)
    return [entry for entry in entries if isinstance(entry, Action)]


@pytest.mark.parametrize(
    "line",
    [
        "git commit -m Fix -m 'Tests pass.'",
        "git commit -qam 'Fix\n\nTests pass.'",
        "git commit -m\"Fix\" --message='Tests pass.'",
        "git commit -m \"$(cat <<'E'\nFix\n\nTests pass.\nE\n)\"",
        "git commit -F - <<E\nFix\n\nTests pass.\nE",
        "cat > /tmp/m <<E\nFix\n\nTests pass.\nE\ngit commit -F /tmp/m",
        "gh pr create -t Title --body 'Fix\n\nTests pass.'",
    ],
)
def test_the_message_is_found(book, line):
    assert [action.message for action in actions(book, line)] == ["Fix\n\nTests pass."]


@pytest.mark.parametrize(
    ("line", "fields", "outcomes"),
    [
        ("git push", {"state": "refused", "exit_code": None}, ["refused"]),
        ("git push", {"state": "stopped", "exit_code": 143}, ["unclear"]),
        ("git push", {"exit_code": None}, ["unclear"]),
        (
            "git push && make",
            {"exit_code": 2, "output": "   1a2b3c4..5d6e7f8  a -> a\nmake: *** Error 1"},
            ["passed"],
        ),
        ("git push | cat", {"output": "error: RPC failed; HTTP 400\nEverything up-to-date"}, ["failed"]),
        ("git commit -qm a && make", {"exit_code": 2}, ["unclear"]),
        ("git commit -m a && make", {"exit_code": 2, "cut": True}, ["unclear"]),
        ("cd x && git push; ls", {"output": "bash: cd: x: No such file or directory"}, ["failed"]),
        (
            "git commit -m a || git commit -nm a",
            {"output": "husky - hook failed\n[a 1a2b3c4] a"},
            ["passed"] * 2,
        ),
        ("./ship", {"output": "[main 1a2b3c4] a\n 1 file changed, 1 insertion(+)"}, ["passed"]),
        ("git pull", {"output": "Already up to date."}, []),
    ],
)
def test_outcomes(book, line, fields, outcomes):
    assert [action.outcome for action in actions(book, line, **fields)] == outcomes


def test_a_failure_is_summed_up_by_its_error(book):
    (action,) = actions(book, "git commit -m a", exit_code=1, output="lint....Failed\nspelling....Passed\n")
    assert action.summary == "lint....Failed"


def test_mcp_tools(book):
    opened = ToolUse(line=1, name="mcp__github__create_pull_request", output='{"number": 12}')
    (action,) = actions_of_tool(opened, book)
    assert (action.kind, action.outcome, action.refs) == ("pull-request", "passed", ["12"])
    assert actions_of_tool(opened.replace(ok=False), book)[0].outcome == "failed"
    (review,) = actions_of_tool(opened.replace(name="mcp__github__create_pull_request_review"), book)
    assert review.kind == "comment"


def test_a_user_can_add_a_kind():
    house = {"actions": [{"kind": "migrate", "commands": ["alembic upgrade"]}]}
    book = Rulebook({"actions": {"house": house}}, {})
    assert [(each.kind, each.outcome) for each in actions(book, "alembic upgrade head")] == [
        ("migrate", "passed")
    ]
