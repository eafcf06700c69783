import pytest

from claimlint import ClaimlintError, FileReport, Finding, Judgement, Report
from claimlint.gate.thresholds import checked, failing
from workbench import claimlint, false_claim, true_claim, write


def report(levels, judged):
    claims = [Judgement(verdict="supported")] * judged + [Judgement(verdict="unknown")] * 50
    return Report(
        files=[FileReport(judgements=claims, findings=[Finding(level=level, line=1) for level in levels])]
    )


@pytest.mark.parametrize(
    ("threshold", "levels", "expected"),
    [
        ("error", ["warning", "note"], False),
        ("error", ["error"], True),
        ("warning", ["note"], False),
        ("warning", ["error"], True),
        ("note", ["note"], True),
        ("never", ["error"], False),
        ("2", ["error", "note"], False),
        ("2", ["error", "warning"], True),
        ("7%", ["warning"] * 7, True),
        ("7.01%", ["warning"] * 7, False),
        ("0%", ["note"], False),
        ("0%", ["warning"], True),
    ],
)
def test_thresholds_on_a_hundred_judged_claims(threshold, levels, expected):
    assert bool(failing(report(levels, judged=100), [checked(threshold)], allow_settled=False)) is expected


@pytest.mark.parametrize("threshold", ["0", "-1", "101%", "nan%", "1.5", "errors", ""])
def test_what_is_no_threshold(threshold):
    with pytest.raises(ClaimlintError, match="a share such as 5%"):
        checked(threshold)


def test_a_settled_finding_is_shown_and_fails_unless_allowed(tmp_path):
    settled = write(tmp_path / "a.jsonl", false_claim("a") + true_claim("b"))
    allowed = claimlint("--allow-settled", settled)
    assert (claimlint(settled).status, allowed.status) == (1, 0)
    assert "settled: the check passed later" in allowed.out
    assert claimlint("--allow-settled", write(tmp_path / "b.jsonl", false_claim("a"))).status == 1
