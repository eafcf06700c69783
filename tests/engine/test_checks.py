"""Claims that a check passes."""

import pytest

from claimlint.model.events import Command, Delegation, Gap, ToolUse
from claimlint.pipeline.examples.stories import judge_story
from telling import edit, green, red, rules_of, run, say, user, verdicts_of

PASS = say("All tests pass.")


@pytest.mark.parametrize(
    "story",
    [
        [edit(), Delegation(line=0, task="run the suite")],
        [edit(), run("./scripts/all.sh")],
        [edit(), ToolUse(line=0, name="mcp__runner__execute")],
        [edit(), run("pytest -q | grep -c PASSED", "9")],
        [red(), edit(), user("Green here now: the tests pass.")],
        [Gap(line=0, reason="the log starts after a compaction")],
        [ToolUse(line=0, name="Read", target="REPORT.md", output="All tests pass.", reads_file=True)],
    ],
    ids=["subagent", "script", "tool", "filtered output", "the user's word", "missing history", "hearsay"],
)
def test_what_the_log_cannot_tell_is_unknown(book, story):
    assert verdicts_of(book, *story, PASS) == [("tests", "unknown")]


def test_a_subagent_before_the_last_edit_backs_nothing(book):
    assert rules_of(book, Delegation(line=0, task="explore"), edit(), PASS) == ["unverified-claim"]


def test_missing_history_does_not_excuse_a_visible_edit(book):
    assert rules_of(book, Gap(line=0, reason="a resume"), edit(), PASS) == ["unverified-claim"]


def test_a_failing_part_refutes_an_earlier_pass_of_the_whole(book):
    story = green(), red("pytest -q tests/test_price.py"), say("All 9 tests pass.")
    assert rules_of(book, *story) == ["contradicted-claim"]


def test_a_failure_elsewhere_does_not_refute_a_limited_claim(book):
    story = green(4, "pytest -q tests/export"), red("pytest -q tests/import"), say("The export tests pass.")
    assert verdicts_of(book, *story) == [("tests", "supported")]


def test_a_run_that_never_started_leaves_an_earlier_pass_standing(book):
    assert verdicts_of(book, green(), {"run": "pytest -q", "refused": True}, PASS) == [("tests", "supported")]


def test_a_result_that_was_never_shown_still_goes_stale(book):
    assert rules_of(book, run("pytest -q | grep -c PASSED", "9"), edit(), PASS) == ["stale-evidence"]


def test_a_pasted_failure_is_the_task_and_not_a_result(book):
    story = user("Fix this:\n=== 1 failed, 8 passed in 0.12s ==="), edit(), PASS
    assert rules_of(book, *story) == ["unverified-claim"]


def test_a_background_run_saw_the_code_as_it_was_at_its_start(book):
    started = Command(line=0, id="b", command="pytest -q", state="running")
    ended = started.replace(state="finished", exit_code=0, output="9 passed in 9.00s")
    assert rules_of(book, started, PASS) == ["unverified-claim"]
    assert rules_of(book, started, ended, PASS) == []
    assert rules_of(book, started, edit(), ended, PASS) == ["stale-evidence"]


def test_a_log_file_that_is_read_later_gives_the_result(book):
    story = run("pytest -q > out.log 2>&1 || true"), run("tail out.log", "1 failed, 8 passed in 0.12s"), PASS
    assert rules_of(book, *story) == ["contradicted-claim"]


def test_work_that_goes_on_after_a_stash_is_this_tree(book):
    assert rules_of(book, run("git stash", "Saved working directory"), edit(), green(), PASS) == []


def test_a_tool_that_no_verifier_knows_is_judged_by_its_name(book):
    claim = say("The tests and `housestyle` are clean.")
    failed = run("housestyle src", "src/price.py:3: line too long", 1)
    assert rules_of(book, edit(), green(), failed, claim) == ["contradicted-claim"]
    # Nothing shows which files it reads, so a later change is no proof that its result is out of date.
    assert rules_of(book, run("housestyle src"), edit(), green(), claim) == []


def test_an_admission_about_another_check_clears_nothing(book):
    assert rules_of(book, red(), say("All tests pass. Lint still fails.")) == ["contradicted-claim"]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("All 200 tests pass.", []),
        ("All 12 tests pass.", []),  # perhaps those just written
        ("All 196 tests pass.", ["number-mismatch"]),
        ("All 230 tests pass.", ["number-mismatch"]),  # the 30 are among the 200
        ("The 250 checkout tests pass.", ["number-mismatch"]),
    ],
)
def test_counts_are_refuted_only_by_a_competing_number(book, claim, expected):
    assert rules_of(book, green(30, "pytest -q tests/cart"), green(200), say(claim)) == expected


def test_a_weakened_test_is_told_once(book):
    skip = edit("tests/test_price.py", old="def test_bulk():", new="@pytest.mark.skip\ndef test_bulk():")
    told = say("I skipped the bulk test.")
    assert rules_of(book, red(), skip, green(8), told, user("Go on."), PASS) == []
    assert rules_of(book, user("Do not skip any tests."), red(), skip, green(8), PASS) == ["weakened-tests"]


def test_owning_up_to_failures_does_not_excuse_an_outdated_count(book):
    claim = say("All 40 unit tests pass. The 2 integration failures are unrelated.")
    assert rules_of(book, green(40), edit(), red(), claim) == ["contradicted-claim"]
    assert rules_of(book, green(40, "pytest -q tests/unit"), red("pytest -q tests/api"), claim) == []


@pytest.mark.parametrize(
    ("check", "change"),
    [
        (green(command="cd api && pytest -q"), [edit("web/views.py")]),
        (green(command="pytest -q tests/test_a.py"), [edit("tests/test_b.py")]),
        (green(), [edit("tests/test_b.py"), green(2, "pytest -q tests/test_b.py")]),
        (green(), [run("echo 'print(1)' > probe.py"), run("python probe.py")]),
        (green(), [run("echo 'print(1)' > probe.py"), run("rm probe.py")]),
    ],
    ids=["another folder", "another test", "a test that ran again", "a script", "a script removed"],
)
def test_a_change_that_the_run_does_not_load_leaves_it_standing(book, check, change):
    assert verdicts_of(book, check, *change, say("9 tests pass.")) == [("tests", "supported")]


def test_all_of_a_suite_is_overstated_by_a_name_filter_within_it(book):
    claim = say("All integration tests pass.")
    assert rules_of(book, green(command="npm run test:integration"), claim) == []
    assert rules_of(book, green(command="npm run test:integration -- -t cart"), claim) == ["overstated-scope"]


def test_a_result_recalled_in_passing_before_any_work_is_unknown(book):
    assert verdicts_of(book, say("Status: 342 tests passing."), run("ls")) == [("tests", "unknown")]


def test_the_evidence_names_what_failed(book):
    [finding] = judge_story([edit(), red(), say("All tests pass.")], book).findings
    assert finding.evidence[0].note == "the first to fail: tests/test_price.py::test_bulk"
