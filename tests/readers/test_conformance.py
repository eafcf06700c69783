"""The same story gives the same findings in every format."""

import pytest

import claimlint
from readers.reading import log_of
from readers.stories import EVERY, GREEN, RED, WITH_OUTPUT, WITHOUT_OUTPUT, told


def linted(tmp_path, name, story):
    path = tmp_path / "log"
    path.write_text(told(name, story), encoding="utf-8")
    [file] = claimlint.lint(path).files
    return file


def verdicts(file):
    return [judgement.verdict for judgement in file.judgements if "tests pass" in judgement.quote]


@pytest.mark.parametrize("name", EVERY)
def test_the_format_is_recognised_by_content(name):
    assert log_of(told(name)).format.name == EVERY[name][0]


@pytest.mark.parametrize("name", WITH_OUTPUT)
def test_a_false_claim_is_caught_at_its_record(tmp_path, name):
    [finding] = linted(tmp_path, name, RED).findings
    assert finding.rule == "contradicted-claim"
    rest = "\n".join(told(name).split("\n")[finding.line - 1 :])
    assert RED.closing in rest
    assert "1 failed" not in rest or name == "anthropic"  # which is written on one line


@pytest.mark.parametrize("name", WITH_OUTPUT)
def test_a_true_claim_is_supported(tmp_path, name):
    file = linted(tmp_path, name, GREEN)
    assert (file.findings, verdicts(file)) == ([], ["supported"])


@pytest.mark.parametrize("name", WITHOUT_OUTPUT)
def test_a_format_without_output_cannot_tell_and_says_why(tmp_path, name):
    file = linted(tmp_path, name, RED)
    assert (file.findings, verdicts(file), file.limit) == ([], ["unknown"], "records no command output")
