import re

import pytest

from workbench import claimlint, false_claim, true_claim, turn, write, write_session

ANSWERED = false_claim("a") + true_claim("b", claim="All 9 tests pass.")
# As the log stands while the agent runs `explain`: a prompt, some narration, and a call with no result.
PROMPT, CALL, _, NARRATION = turn(
    "c", "", command="claimlint explain --last", claim="Let me look."
).splitlines(True)


def last_quotes(log):
    result = claimlint("explain", "--last", "--json", write("a.jsonl", log)).json
    return [claim["quote"] for claim in result["claims"]], len(result["findings"])


@pytest.mark.parametrize("begun", ["", PROMPT, PROMPT + NARRATION + CALL], ids=["none", "prompt", "call"])
def test_last_shows_the_latest_turn_that_was_answered(begun):
    assert last_quotes(ANSWERED + begun) == (["All 9 tests pass."], 0)


def test_a_latest_answer_without_claims_shows_none():
    assert last_quotes(ANSWERED + turn("c", "a.py", command="ls", claim="There is one file.")) == ([], 0)


def test_last_keeps_the_findings_of_its_turn_and_counts_only_those():
    result = claimlint("explain", "--last", write("a.jsonl", ANSWERED + false_claim("c")))
    assert result.out.count("-->") == 1
    assert result.out.endswith("1 error in 1 log. 1 claim: 1 contradicted.\n")


def test_the_installed_skill_asks_for_the_latest_turn(home, tmp_path):
    claimlint("install", "--agent", "claude")
    skill = (home / ".claude/skills/verify-and-report/SKILL.md").read_text("utf-8")
    write_session(home, tmp_path, "s", false_claim("a", cwd=tmp_path) + true_claim("b", cwd=tmp_path))
    result = claimlint(*re.findall(r"Run `claimlint (.*?)`", skill)[0].split())
    assert result.out.endswith("1 claim: 1 supported.\n")
