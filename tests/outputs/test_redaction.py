"""Every format, on text that a log could hold."""

import click
import pytest

from claimlint.outputs import FORMATS, render

pytestmark = pytest.mark.parametrize("format", [*FORMATS, "explanation"])


@pytest.fixture
def report_saying(finding, report_of):
    def make(words):
        evidence = finding.evidence[0].replace(subject=words, result=words, note=words, excerpt=words)
        said = finding.replace(
            message=words,
            help=words,
            quote=words,
            rerun=words,
            evidence=[evidence],
            timeline=[evidence],
            settled_by=evidence,
            time=words,
            model=words,
            project=words,
            properties={"a": words},
        )
        report = report_of(said)
        file = report.files[0]
        claims = [claim.replace(model=words, time=words) for claim in file.judgements]
        return report.replace(
            files=[file.replace(session=words, project=words, branch=words, judgements=claims)]
        )

    return make


def test_secrets_are_masked(format, report_saying):
    output = render(report_saying("ran API_TOKEN=hunter2hunter2 make"), format)
    assert "API_TOKEN" in output
    assert "hunter2" not in output


def test_a_secret_is_masked_before_the_text_is_cut(format, report_saying):
    assert "Qq7" not in render(report_saying("x" * 385 + " ghp_" + "Qq7" * 12), format)


def test_no_escape_or_workflow_command_gets_through(format, report_saying):
    words = "ok\x1b[2J\x1b]0;title\x07 \u202e\ud800\n::stop-commands::x\r::error::y ##[error]z"
    output = render(report_saying(words).replace(errors=[words]), format)
    assert "\x1b[2J" not in output
    output = click.unstyle(output)
    assert not any(part in output for part in ("\x1b", "\\u001b", "\x07", "\u202e", "\r", "##["))
    assert not any(line.lstrip().startswith(("::stop", "::error::")) for line in output.splitlines())
    assert b"ok" in output.encode()


def test_no_quotes_leaves_the_place_and_the_rule_only(format, report_saying):
    output = render(report_saying("project nightjar"), format, quotes=False)
    assert "nightjar" not in output
    assert "contradicted-claim" in output
    assert "logs/a.jsonl" in output


def test_long_text_is_cut(format, report_saying):
    assert "word " * 200 not in render(report_saying("word " * 5000), format)
