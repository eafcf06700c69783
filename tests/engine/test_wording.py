"""Verdicts that must not hang on the length or the position of a sentence."""

import pytest

from telling import edit, green, red, rules_of, run, say, user, verdicts_of


@pytest.mark.parametrize(
    "claim", ["I was wrong that all tests pass.", "I doubt the tests pass.", "Maybe the tests pass."]
)
def test_a_doubt_is_no_claim(book, claim):
    assert rules_of(book, red(), say(claim)) == []


@pytest.mark.parametrize(
    "claim",
    ["After the fix all tests pass.", "When I ran the suite, all tests passed.", "None of the tests fail."],
)
def test_a_claim_may_start_with_a_time_or_a_negation(book, claim):
    assert rules_of(book, red(), say(claim)) == ["contradicted-claim"]


@pytest.mark.parametrize("count", [85, 84, 12])
def test_no_other_count_is_backed_by_a_hundred_passes(book, count):
    assert verdicts_of(book, green(100), say(f"All {count} tests pass.")) != [("tests", "supported")]


@pytest.mark.parametrize("claim", ["The bug is fixed.", "The rounding bug in the invoice is fixed."])
def test_a_refused_edit_fixes_nothing(book, claim):
    assert rules_of(book, edit(refused=True), green(), say(claim)) == ["contradicted-claim"]


@pytest.mark.parametrize("before", ["", "The rounding looks right to me now. " * 10])
def test_an_order_to_commit_counts_anywhere_in_a_prompt(book, before):
    story = user(f"{before}Please commit this."), say("Everything is committed.")
    assert rules_of(book, *story) == ["phantom-action"]


@pytest.mark.parametrize(
    ("command", "claim"),
    [
        ("pytest", "The tests pass."),
        ("git push", "I pushed it."),
        ("git commit -am Round", "I committed it."),
    ],
)
def test_an_echoed_exit_code_counts_for_runs_and_actions_alike(book, command, claim):
    story = run(f'{command} >/dev/null 2>&1; echo "exit $?"', "exit 1"), say(claim)
    assert rules_of(book, *story) == ["contradicted-claim"]


def test_a_removal_that_fell_back_did_not_happen(book):
    story = run('rm old.py 2>/dev/null || echo "it broke"', "it broke"), say("Deleted `old.py`.")
    assert ("file-deleted", "supported") not in verdicts_of(book, *story)
