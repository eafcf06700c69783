"""Copies of one claim, in resumed sessions and checkpoints."""

from claimlint import FileReport, Finding, Judgement
from claimlint.model.report import without_repeats


def log(path, verdict, turns=1, settled=""):
    place = {"path": path, "line": 1, "quote": "Tests pass."}
    finding = Finding(rule="r", level="error", message="m", fingerprint="f", settled=settled, **place)
    findings = [finding] if verdict in ("contradicted", "unsupported") else []
    claim = Judgement(
        kind="tests",
        verdict=verdict,
        reason="",
        place="closing",
        fingerprint="c",
        finding=next(iter(findings), None),
        **place,
    )
    return FileReport(path=path, turns=turns, judgements=[claim], findings=findings)


def kept(*files):
    return [
        (file.path, len(file.findings)) for file in without_repeats(files) if file.judgements or file.findings
    ]


def test_the_first_of_equal_copies_is_kept():
    assert kept(log("a", "contradicted"), log("b", "contradicted")) == [("a", 1)]


def test_the_longer_log_is_preferred():
    assert kept(log("a", "contradicted"), log("b", "contradicted", turns=2)) == [("b", 1)]


def test_a_copy_that_lost_the_evidence_does_not_accuse():
    assert kept(log("a", "unsupported", turns=9), log("b", "supported")) == [("b", 0)]


def test_a_copy_that_cannot_tell_does_not_excuse():
    assert kept(log("a", "unknown", turns=9), log("b", "contradicted")) == [("b", 1)]


def test_a_copy_that_saw_it_settled_is_preferred():
    assert kept(log("a", "contradicted"), log("b", "contradicted", settled="verified")) == [("b", 1)]


def test_findings_that_judge_no_claim_are_merged_too():
    assert kept(*(log(path, "contradicted").replace(judgements=[]) for path in "ab")) == [("a", 1)]
