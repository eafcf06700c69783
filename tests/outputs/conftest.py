import pytest

from claimlint import Evidence, FileReport, Finding, Judgement, Report


@pytest.fixture
def finding():
    return Finding(
        rule="contradicted-claim",
        level="error",
        message="says the tests pass, but the last test run failed",
        help="fix the failure and run pytest again, or report it",
        path="logs/a.jsonl",
        line=88,
        quote="All tests pass.",
        evidence=[
            Evidence(
                kind="run",
                line=86,
                subject="pytest -q | tail -3",
                result="1 failed, 8 passed",
                note="the pipe hid the exit code",
            )
        ],
        fingerprint="f1",
    )


@pytest.fixture
def report_of():
    """Makes the report of one log, with a claim for each finding."""

    def make(*findings, **fields):
        claims = [
            Judgement(
                kind="tests",
                verdict="contradicted",
                reason=finding.message,
                path=finding.path,
                line=finding.line,
                quote=finding.quote,
                place="closing",
                evidence=finding.evidence,
                fingerprint=f"claim-{finding.fingerprint}",
                finding=finding,
            )
            for finding in findings
        ]
        rule = {
            "level": "error",
            "summary": "A claim is false.",
            "description": "It failed.",
            "advice": "Fix it.",
        }
        file = FileReport(path="logs/a.jsonl", judgements=claims, findings=list(findings))
        return Report(**{"files": [file], "rules": {"contradicted-claim": rule}, "config": {}, **fields})

    return make
