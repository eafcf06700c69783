"""The hook accuses only on what it saw: not on the start of a long log, nor on a call that has no result."""

import json

import pytest

from claimlint.hook.main import answer
from claimlint.readers import follow
from claimlint.readers.follow import READ_WHOLE
from hook.live import CLAIM, FAILURE, Live, failing_work, idle_turns, is_block, passing_work
from transcript import asked, called, edited, ran, said

PULLS = "https://github.com/example/shop/pull"
PUSHED = "To github.com:example/shop.git\n   12ab34c..56de78f  main -> main"
SUCCESS = "9 passed in 0.20s"


def test_a_cold_start_reads_only_the_end_and_accuses_nobody_of_what_it_skipped(live, fed):
    live.add(passing_work(), *idle_turns(READ_WHOLE))
    assert live.turn(asked("And the tests?")) is None
    assert len(fed) < 20
    assert is_block(live.turn(failing_work()))


def test_a_cold_start_reads_a_log_of_ordinary_length_whole(live):
    live.add(failing_work(), *idle_turns(READ_WHOLE // 2))
    assert is_block(live.turn(asked("And the tests?")))


def test_a_cold_start_does_not_dispute_a_sum_whose_first_part_it_skipped(live):
    def commit(lines):
        return ran("git commit -am Work", f"[main 12ab{lines}] Work\n 2 files changed, {lines} insertions(+)")

    message, ending = "In all: 4 files changed, 300 insertions.", [*asked("Go on."), *commit(100)]
    assert is_block(Live(live.folder, "short").turn(ending, message=message))
    assert live.turn(asked("Go."), commit(200), *idle_turns(READ_WHOLE), ending, message=message) is None


@pytest.mark.parametrize(
    "work", [edited("tax.py"), ran("gh pr create --fill", f"{PULLS}/32")], ids=["edit", "other"]
)
def test_a_cold_start_does_not_dispute_a_pull_request_that_it_skipped(live, work):
    message, ending = f"I opened the pull request: {PULLS}/31", [*asked("Go on."), *work]
    assert is_block(Live(live.folder, "short").turn(ending, message=message))
    live.add(asked("Go."), ran("gh pr create --fill", f"{PULLS}/31"), *idle_turns(READ_WHOLE))
    assert live.turn(ending, message=message) is None


@pytest.fixture
def narrow(monkeypatch):
    """A cold start skips all but the last 10 kB, so that one of `idle_turns` hides what came before it."""
    monkeypatch.setattr(follow, "READ_WHOLE", 0)
    monkeypatch.setattr(follow, "WINDOWS", (5000, 10_000))


# What the cold start skips, what it sees, and a claim that only the skipped part makes true.
SKIPPED = {
    "run": (passing_work(), [], CLAIM),
    "commit": (ran("git commit -am Tax", "[main 56de78f] Tax"), [], "I committed the fix."),
    "hash": (
        ran("git commit -am Tax", "[main 56de78f] Tax"),
        ran("git commit -am Docs", "[main 90ab12c] Docs"),
        "I committed the fix as 56de78f.",
    ),
    "push": (ran("git push", PUSHED), [], "I pushed the fix to main."),
    "pull request": (ran("gh pr create --fill", f"{PULLS}/31"), ran("git push", PUSHED), "I opened PR #31."),
    "file": (
        called("Write", {"file_path": "vat.py", "content": "x = 1"}),
        edited("a.md"),
        "I created `vat.py`.",
    ),
    "removal": (ran("rm old.py"), edited("a.md"), "I deleted `old.py`."),
}


@pytest.mark.parametrize("start", [asked("Go on."), []], ids=["earlier turn", "same turn"])
@pytest.mark.parametrize(("skipped", "seen", "claim"), SKIPPED.values(), ids=SKIPPED)
def test_a_claim_that_may_rest_on_what_a_cold_start_skipped(live, narrow, skipped, seen, claim, start):
    assert Live(live.folder, "short").turn(asked("Go on."), seen, message=claim)
    assert live.turn(asked("Go."), skipped, ran("ls", "a.py\n" * 4000), start, seen, message=claim) is None


def test_a_result_whose_call_a_cold_start_skipped(live, narrow):
    request, result = called("Bash", {"command": "pytest -q", "description": "x" * 20_000}, SUCCESS)
    assert live.turn(failing_work(), [request, result]) is None


def test_a_failure_that_a_cold_start_saw_still_blocks(live, narrow):
    assert is_block(live.turn(passing_work(), *idle_turns(0), failing_work()))


@pytest.mark.parametrize(
    ("command", "claim"),
    [("pytest -q", CLAIM), ("git push", "I pushed it."), ("gh pr create --fill", "I opened a pull request.")],
)
@pytest.mark.parametrize("order", ["call", "call, claim", "claim, call", "half a call"])
def test_a_log_that_ends_inside_a_call(live, command, claim, order):
    assert is_block(Live(live.folder, "whole").turn(failing_work(), message=claim))
    call = ran(command)[:1]
    live.add(failing_work())
    if order == "half a call":
        live.append(live.lines(call)[:-30])
    else:
        live.add(*({"call": call, "claim": said(claim)}[step] for step in order.split(", ")))
    assert live.stop(claim) is None


def test_words_before_an_unanswered_call_are_not_the_closing_message_of_a_client_that_sends_none(live):
    live.add(failing_work(), said("The tests pass."), ran("pytest -q")[:1])
    assert answer(json.dumps({"transcriptPath": str(live.log), "stopReason": "end_turn"}).encode()) is None


def test_the_result_counts_at_the_next_stop(live):
    request, result = ran("pytest -q", FAILURE, True)
    live.add(passing_work(), [request])
    assert live.stop() is None
    assert is_block(live.turn([result]))
