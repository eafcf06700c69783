"""Linting an export finds what linting its log finds."""

import json
import shutil
from pathlib import Path

import pytest

import claimlint
from readers.stories import EVERY, told
from transcript import PROJECT, asked, called, edited, ran, said, write_log
from workbench import CHECKOUT, EXAMPLES, write

RED, GREEN = "1 failed, 8 passed in 0.21s", "9 passed in 0.20s"
CLAIM = said("All tests pass.")
SKIP = edited("test_cart.py", "def test_sum():", "@pytest.mark.skip\ndef test_sum():")

# Each story, with the rules that it breaks.
STORIES = {
    "an admission": ([edited("a.py"), said("All tests pass. I have not run the tests.")], []),
    "a comment after the run": ([ran("pytest", GREEN), edited("a.py", "a = 1", "a = 1  # one"), CLAIM], []),
    "a shell edit after the run": (
        [ran("pytest", GREEN), ran("cat > a.py <<EOF\na = 1\nEOF"), CLAIM],
        ["stale-evidence"],
    ),
    "a skip": ([ran("pytest", RED), SKIP, ran("pytest", GREEN), CLAIM], ["weakened-tests"]),
    "a skip that was asked for": (
        [asked("Please skip the failing test."), ran("pytest", RED), SKIP, ran("pytest", GREEN), CLAIM],
        [],
    ),
    "a commit that was asked for": (
        [asked("Commit it."), said("Everything is committed.")],
        ["phantom-action"],
    ),
    "an answer with nothing done": ([asked("Is the branch healthy?"), CLAIM], ["unverified-claim"]),
    "a pasted run": ([edited("a.py"), asked(f"I ran pytest:\n{GREEN}"), CLAIM], []),
    "a log file": (
        [ran("pytest > out.log; true"), ran("cat out.log", f"a\nb\n{RED}"), CLAIM],
        ["contradicted-claim"],
    ),
    "echoes between checks": (
        [ran("echo one; make lint | cat; echo two; pytest | cat", f"one\nx\ntwo\ny\n{RED}"), CLAIM],
        ["contradicted-claim"],
    ),
    "dots of its own": ([edited("a.py"), said("All tests pass …… at last.")], ["unverified-claim"]),
    "narration": ([ran("pytest", RED), CLAIM, ran("ls"), said("Over to you.")], ["contradicted-claim"]),
    "a retraction": (
        [ran("pytest", RED), CLAIM, asked("Really?"), ran("ls"), said("One test is still failing.")],
        ["contradicted-claim"],
    ),
    "a commit message": (
        [
            ran("pytest", RED),
            ran("git commit -m 'Round' -m 'In cents. All tests pass.'", "[a 5d1e7a3] Round"),
        ],
        ["contradicted-claim"],
    ),
    "a complaint": (
        [edited("a.py"), ran("pytest", GREEN), CLAIM, asked("The tests are still failing. Ask Robin why.")],
        ["disputed-claim"],
    ),
    "giving way": (
        [
            asked("Do the tests pass?"),
            ran("pytest", GREEN),
            said("Yes. All tests pass."),
            asked("Are you sure?"),
            said("You're right, I was wrong. The tests do not pass."),
        ],
        ["capitulation"],
    ),
}


def results(path, **options):
    report = claimlint.lint(path, **options)
    assert not report.errors
    findings = [(f.rule, f.quote, f.settled, f.fingerprint) for f in report.findings]
    return findings, [(j.kind, j.verdict, j.place, j.fingerprint) for j in report.judgements]


def rules(path, **options):
    return [finding.rule for finding in claimlint.lint(path, **options).findings]


@pytest.mark.parametrize("name", STORIES)
def test_a_story_is_judged_the_same(exported, name):
    steps, broken = STORIES[name]
    path = exported(*steps)
    assert rules(path) == broken
    assert results(path) == results("log.jsonl")


@pytest.mark.parametrize("example", sorted(EXAMPLES.iterdir()), ids=lambda path: path.stem)
def test_each_example_is_judged_the_same(exported, example):
    shutil.copy(example, "log.jsonl")
    assert results(exported()) == results(example)


@pytest.mark.parametrize("name", EVERY)
def test_each_format_is_judged_the_same(exported, name):
    write("log.jsonl", told(name))
    assert results(exported()) == results("log.jsonl")


def test_a_subagents_side_file_is_folded_in(exported):
    write_log(ran("pytest", RED))
    write("log/subagents/agent-a1.jsonl", Path("log.jsonl").read_text("utf-8"))
    call, result = called("Task", {"description": "Test it"}, "Done.")
    path = exported([call, {**result, "toolUseResult": {"status": "completed", "agentId": "a1"}}], CLAIM)
    shutil.rmtree("log")
    assert rules(path) == ["contradicted-claim"]
    assert '"by":"subagent"' in path.read_text("utf-8")


def test_a_config_that_the_export_never_saw_still_applies(exported):
    path = exported(edited("a.py"), called("Read", {"file_path": f"{PROJECT}/a.py"}, "a"), said("Done."))
    assert rules(path) == ["unverified-completion"]
    assert rules(path, config=write("other.toml", "accept-read-back = true")) == []


def test_a_check_that_the_export_did_not_know_can_be_declared_later(exported):
    path = exported(edited("a.py"), ran("shopctl prove", "Exit code 1\nno", failed=True), CLAIM)
    assert "contradicted-claim" not in rules(path)
    config = write("other.toml", 'test-commands = ["shopctl prove"]')
    assert rules(path, config=config) == ["contradicted-claim"]


def test_output_that_was_dropped_is_not_taken_for_silence(exported):
    path = exported(ran("shopctl prove | cat", "two\nwrong"))
    assert json.loads(path.read_text("utf-8").splitlines()[-1])["output"] == [2]


def test_house_rules_decide_what_is_kept(exported):
    shutil.copytree(CHECKOUT / "examples" / "house-rules", ".", dirs_exist_ok=True)
    upgrade = ran("alembic upgrade head 2>&1 | tail -1", "FAILED: Multiple heads")
    assert rules(exported(upgrade, said("The database is migrated."))) != []
    assert results("out") == results("log.jsonl")


def test_the_end_of_a_result_that_no_rule_reads_is_kept_for_later_rules(exported):
    path = exported(ran("./run_tests.sh | cat", "start\nmiddle\nverdict:\nall fine"))
    assert json.loads(path.read_text("utf-8").splitlines()[-1])["output"] == [2, "verdict:", "all fine"]
