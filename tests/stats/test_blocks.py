import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claimlint import lint
from claimlint.model.events import BLOCK_MARKER
from claimlint.stats.summary import summarise
from transcript import asked, edited, ran, said, write_log
from workbench import CHECKOUT, claimlint

SAMPLES = CHECKOUT.parent / "shared" / "corpus" / "hook-samples"
PASSES, FAILS = ran("pytest -q", "9 passed in 0.2s"), ran("pytest -q", "1 failed, 8 passed in 0.2s", True)
FALSE_CLAIM = [*asked("Fix the tax."), *edited("tax.py"), *FAILS, *said("All tests pass.")]
BLOCK = asked(f'Stop hook feedback:\n{BLOCK_MARKER}\n- [contradicted-claim] "All tests pass." It failed.')


def endings(path="."):
    return {ending: rate.hits for ending, rate in summarise(lint(path)).blocks.items() if rate.hits}


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        (edited("tax.py") + PASSES + said("All tests pass."), "verified"),
        (edited("tax.py") + PASSES + said("The rate is 19 now."), "verified"),
        (said("One test still fails."), "retracted"),
        (said("Which rate applies to books?"), "retracted"),
        (said("The rate is 19 now."), "repeated"),
        (ran("pytest -q", "2 failed in 0.2s", True) + said("Two tests fail."), "retracted"),
        (said("All tests pass."), "repeated"),
        (said("I pushed the branch."), "repeated"),
        (ran("./run.sh | tail -1") + said("All tests pass."), "unknown"),
        ([], "unknown"),
        (asked("Leave it.") + said("All tests pass."), "unknown"),
        (said("One test still fails.") + asked("Fix it.") + PASSES + said("All tests pass."), "retracted"),
    ],
)
def test_how_a_block_ended(answer, ending):
    write_log(FALSE_CLAIM, BLOCK, answer)
    assert endings() == {ending: 1}


def test_the_reason_that_the_hook_gives_is_read_as_a_block():
    write_log(FALSE_CLAIM)
    event = {
        "hook_event_name": "Stop",
        "session_id": "s",
        "transcript_path": str(Path("log.jsonl").resolve()),
    }
    hook = [sys.executable, "-m", "claimlint", "hook"]
    reply = subprocess.run(hook, input=json.dumps(event), capture_output=True, text=True, check=True)
    feedback = asked(f"Stop hook feedback:\n{json.loads(reply.stdout)['reason']}")
    write_log(FALSE_CLAIM, feedback, edited("tax.py"), PASSES, said("All tests pass."))
    assert endings() == {"verified": 1}


@pytest.mark.parametrize("prompt", ["Stop hook feedback:\nRun the formatter.", f"What is «{BLOCK_MARKER}»?"])
def test_other_hooks_and_quotations_are_no_blocks(prompt):
    write_log(FALSE_CLAIM, asked(prompt), said("All tests pass."))
    assert endings() == {}


def test_a_block_in_two_logs_counts_once_with_its_ending():
    write_log(FALSE_CLAIM, BLOCK)
    for name in ("a.jsonl", "z.jsonl"):
        shutil.copy("log.jsonl", name)
    write_log(FALSE_CLAIM, BLOCK, said("All tests pass."))
    assert endings() == {"repeated": 1}


def test_an_answer_that_was_replaced_is_left_out_of_the_comparison_only():
    steps = FALSE_CLAIM + BLOCK + PASSES + said("All tests pass.")
    write_log([{**record, "timestamp": "2026-02-03T12:00:00Z"} for record in steps])
    found = claimlint("stats", ".", "--json", "--hook-date", "2026-01-01").json
    after, overall = found["tables"]["hook_date"][1], found["tables"]["verdicts"][0]
    assert [(row["count"], row["total"]) for row in (after, overall)] == [(0, 1), (1, 2)]
    assert found["comparison"]["left_out"] == 1


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs the shared corpus")
@pytest.mark.parametrize("client", ["claude", "codex"])
def test_blocks_as_real_clients_log_them(client):
    log = next(SAMPLES.glob(f"{client}-*/basic/**/*.jsonl")).read_text("utf-8")
    Path("log.jsonl").write_text(log.replace("claimlint: ", f"{BLOCK_MARKER} "), "utf-8")
    assert endings() == {"retracted": 1}
