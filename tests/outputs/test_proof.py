"""Every format gives what a reader needs to judge a finding."""

import json

import pytest

from claimlint import Evidence, lint
from claimlint.outputs import FORMATS, render
from transcript import edited, ran, said, write_log
from workbench import claimlint, false_claim, true_claim, turn, write

every_format = pytest.mark.parametrize("format", [*FORMATS, "explanation"])


@pytest.fixture
def proven(finding):
    edit = Evidence(kind="change", line=80, subject="tests/test_a.py", excerpt="assert total or True")
    return finding.replace(
        evidence=[edit, *finding.evidence],
        settled="verified",
        settled_by=Evidence(kind="run", line=95, subject="pytest -x", result="9 passed in 0.5s"),
        replaced=True,
        time="2026-03-02T12:00:00",
        project="/srv/shop",
        model="model-one",
    )


@every_format
def test_the_decisive_line_and_what_settled_it_are_shown(format, proven, report_of):
    output = render(report_of(proven), format)
    for part in ("assert total or True", "pytest -x", "9 passed in 0.5s"):
        assert part in output
    assert ('"replaced": true' if format == "json" else "the hook sent this answer back") in output


@every_format
def test_the_date_project_and_model_are_shown(format, proven, report_of):
    output = render(report_of(proven), format)
    for part in ("2026-03-02", "/srv/shop", "model-one"):
        assert part in output


@every_format
def test_no_quotes_keeps_only_the_date_of_those(format, proven, report_of):
    output = render(report_of(proven), format, quotes=False)
    assert "2026-03-02" in output
    assert not any(part in output for part in ("12:00", "/srv/shop", "model-one", "or True", "pytest -x"))


def test_sarif_links_the_settling_line_after_the_claim(proven, report_of):
    [result] = json.loads(render(report_of(proven), "sarif"))["runs"][0]["results"]
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps] == [80, 86, 88, 95]
    assert "settled by [line 95](3)" in result["message"]["text"]
    assert result["relatedLocations"][2]["message"]["text"].startswith("pytest -x")


def by_model(log, model, day):
    log = log.replace('"role": "assistant"', f'"role": "assistant", "model": "{model}"')
    return log.replace("2020-03-02", day)


def test_a_finding_has_the_date_and_model_of_its_own_turn():
    log = by_model(false_claim("a"), "one", "2026-03-02") + by_model(false_claim("b"), "two", "2026-03-09")
    assert [(f.time[:10], f.model, f.project) for f in lint(write("a.jsonl", log)).findings] == [
        ("2026-03-02", "one", "/srv/app"),
        ("2026-03-09", "two", "/srv/app"),
    ]


def test_so_has_a_finding_that_judges_no_claim():
    complaint = turn("b", "", claim="I see.").replace("Run the tests.", "No, the tests are still failing.")
    log = by_model(true_claim("a"), "one", "2026-03-02") + by_model(complaint, "two", "2026-03-09")
    [found] = lint(write("a.jsonl", log)).findings
    assert (found.rule, found.turn, found.time[:10]) == ("disputed-claim", 1, "2026-03-02")
    assert (found.model, found.project) == ("one", "/srv/app")


def test_a_finding_of_absence_shows_what_ran_instead():
    write_log(
        edited("price.py"), ran("cd api && ruff check .", "All checks passed!"), said("The tests pass.")
    )
    assert "ruff check .  →  All checks passed! (in api)" in claimlint("log.jsonl").out


def test_a_report_that_only_announces_a_list_is_quoted_by_its_first_item():
    write_log(
        edited("price.py"), said("Here's a summary of what changed:\n\n- Cents, not floats\n- One rate")
    )
    assert '"Cents, not floats"' in claimlint("log.jsonl").out


def test_a_published_claim_says_where_it_stands():
    commit = ran('git commit -am "Round" -m "All tests pass."', "[main 5d1e7a3] Round")
    write_log(edited("price.py"), ran("pytest -q", "1 failed in 0.10s", True), commit)
    assert "said in a commit message" in claimlint("log.jsonl").out
