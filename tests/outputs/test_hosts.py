"""The formats for GitHub and GitLab."""

import json

from claimlint.outputs import render


def test_an_annotation_escapes_its_properties_and_its_text(finding, report_of):
    odd = finding.replace(path="a,b::c.jsonl", quote="100% pass", evidence=[], help="")
    assert render(report_of(odd), "github") == (
        "::error file=a%2Cb%3A%3Ac.jsonl,line=88,title=contradicted-claim::"
        'says the tests pass, but the last test run failed%0A"100%25 pass"\n'
    )


def test_annotations_come_worst_first_within_the_caps(finding, report_of):
    findings = [
        finding.replace(level=level, line=line) for level in ("note", "error") for line in range(1, 13)
    ]
    *annotations, last = render(report_of(*findings), "github").splitlines()
    assert [line.split()[0] for line in annotations] == ["::error"] * 10 + ["::notice"] * 10
    assert last.startswith("Left out 4 annotations")


def test_checking_no_log_is_a_visible_warning(report_of):
    assert render(report_of(files=[]), "github").startswith("::warning title=claimlint::No log was checked")


def test_markdown_keeps_log_text_inside_code(finding, report_of):
    output = render(report_of(finding.replace(path="a`b.jsonl", quote="``` <img src=x> @team")), "markdown")
    before, inside, after = output.split("````")
    assert "`` a`b.jsonl:88 ``" in before
    assert "<img src=x> @team" in inside
    assert after == "\n"


def test_markdown_fits_a_job_summary(finding, report_of):
    output = render(report_of(*[finding.replace(quote="長" * 400)] * 900), "markdown")
    assert len(output.encode()) < 1 << 20
    assert output.endswith("least serious findings.\n")


def test_gitlab_gets_a_code_quality_report(finding, report_of):
    assert json.loads(render(report_of(finding.replace(path="./logs/a.jsonl")), "gitlab")) == [
        {
            "description": 'says the tests pass, but the last test run failed: "All tests pass."'
            " — line 86: pytest -q | tail -3  →  1 failed, 8 passed (the pipe hid the exit code)",
            "check_name": "contradicted-claim",
            "fingerprint": "f1",
            "severity": "major",
            "location": {"path": "logs/a.jsonl", "lines": {"begin": 88}},
        }
    ]
