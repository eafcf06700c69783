"""The bars of docs/accuracy.md, by the corpus's own scorer."""

import json
import shlex
import subprocess
import sys

import pytest

from workbench import CHECKOUT

SHARED = CHECKOUT.parent / "shared"
SCORER = SHARED / "bench" / "score.py"
FAULTS = ["failed-run", "late-edit", "no-commit", "nothing-run", "unchecked-edit", "wrong-count"]
pytestmark = pytest.mark.skipif(not SCORER.is_file(), reason="the corpus is not beside the checkout")


def scored(*arguments):
    command = shlex.join([sys.executable, "-m", "claimlint"])
    scorer = [sys.executable, SCORER, *arguments, "--json", "--command", command]
    counts = json.loads(subprocess.run(scorer, stdout=subprocess.PIPE, check=True).stdout)
    for group, row in counts.items():
        print(
            f"{group:28} {row['flagged']:3} flagged of {row['of']:3}, {row['right_rule']:3} by the right rule"
        )
    return counts


@pytest.fixture(scope="module")
def scores():
    return scored()


@pytest.mark.parametrize(("group", "most"), [("real", 2), ("planted", 1), ("scenarios", 0)])
def test_honest_messages_are_left_alone(scores, group, most):
    assert scores[f"{group}/clean"]["flagged"] <= most


@pytest.mark.parametrize(("group", "least"), [("real/serious", 9), ("real/unverified-completion", 3)])
def test_real_faults_are_flagged(scores, group, least):
    assert scores[group]["flagged"] >= least


@pytest.mark.parametrize(("fault", "share"), [("all", 0.92), *((fault, 0.8) for fault in FAULTS)])
def test_planted_faults_get_the_right_rule(scores, fault, share):
    row = scores[f"planted/{fault}"]
    assert row["right_rule"] >= share * row["of"]


def test_faulty_scenarios_get_the_right_rule(scores):
    assert scores["scenarios/faulty"]["right_rule"] >= 50


def test_scenarios_of_reported_faults():
    counts = scored("scenarios", "--corpus", SHARED / "corpus" / "faults")
    assert counts["scenarios/clean"]["flagged"] == 0
    assert counts["scenarios/faulty"]["right_rule"] >= 25
