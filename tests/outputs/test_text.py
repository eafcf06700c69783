import json

import click

from claimlint import FileReport
from claimlint.outputs import render


def text(report):
    return click.unstyle(render(report, "text"))


def test_a_finding_shows_the_claim_beside_its_evidence(finding, report_of):
    assert text(report_of(finding)) == (
        "error[contradicted-claim]: says the tests pass, but the last test run failed\n"
        "  --> logs/a.jsonl:88\n"
        '   | "All tests pass."\n'
        "   = line 86: pytest -q | tail -3  →  1 failed, 8 passed (the pipe hid the exit code)\n"
        "   = help: fix the failure and run pytest again, or report it\n"
        "\n"
        "1 error in 1 log. 1 claim: 1 contradicted.\n"
    )


def test_evidence_in_a_side_file_names_it(finding, report_of):
    evidence = finding.evidence[0].replace(file="a/agent-1.jsonl", line=4)
    assert "= a/agent-1.jsonl:4: pytest" in text(report_of(finding.replace(evidence=[evidence])))


def test_a_settled_finding_is_marked(finding, report_of):
    assert "= settled: the agent took this back" in text(report_of(finding.replace(settled="retracted")))


def test_the_summary_says_what_was_checked_and_skipped(report_of):
    log = FileReport(
        path="a", format="Chat", limit="records no output", skipped_lines=2, judgements=[], findings=[]
    )
    files = [log, log, FileReport(path="MEMORY.md", kind="memory", judgements=[], findings=[])]
    assert text(report_of(files=files, errors=["b: no such file"], repeated=1200)).splitlines() == [
        "No findings in 2 logs and 1 memory file. No claims.",
        "Skipped 1 file that could not be checked, 4 unreadable lines and 1,200 repeated claims.",
        "The Chat format (2 logs) records no output, so some claims may be unknown.",
    ]


def test_explain_and_the_json_name_the_doubt(finding, report_of):
    [file] = report_of(finding).files
    claim = file.judgements[0].replace(verdict="unknown", doubt="output-cut", turn=3, finding=None)
    report = report_of(files=[file.replace(judgements=[claim], findings=[])])
    for quotes in (True, False):
        assert "   = doubt: output-cut\n" in click.unstyle(render(report, "explanation", quotes=quotes))
        [shown] = json.loads(render(report, "json", quotes=quotes))["claims"]
        assert (shown["doubt"], shown["turn"]) == ("output-cut", 3)
