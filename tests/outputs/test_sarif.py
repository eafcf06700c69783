import gzip
import json
import os
import re
import shutil

import jsonschema
import pytest

from claimlint.outputs import render, sarif
from workbench import CHECKOUT, EXAMPLES, claimlint, write

SCHEMA = CHECKOUT.parent / "shared" / "corpus" / "sarif-schema-2.1.0.json"


def run_of(report):
    return json.loads(render(report, "sarif"))["runs"][0]


def place_of(report):
    return run_of(report)["results"][0]["locations"][0]["physicalLocation"]


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs the OASIS schema")
def test_it_is_valid_under_the_schema(finding, report_of):
    schema = json.loads(SCHEMA.read_text("utf-8"))
    validator = jsonschema.validators.validator_for(schema)(schema)
    twice = finding.replace(evidence=[*finding.evidence] * 2, settled="verified")
    validator.validate(claimlint("demo", "--sarif").json)
    validator.validate(json.loads(render(report_of(twice, errors=["x: gone"]), "sarif", quotes=False)))
    validator.validate(json.loads(render(report_of(files=[]), "sarif")))


def test_it_has_what_github_requires():
    shutil.copytree(EXAMPLES, "logs")
    document = claimlint("--sarif").json
    (run,) = document["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert document["$schema"] and document["version"] == "2.1.0" and run["tool"]["driver"]["name"]
    for rule in rules:
        assert rule["help"]["text"] and rule["help"]["markdown"] and rule["shortDescription"]["text"]
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
    assert run["results"]
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["message"]["text"] and result["partialFingerprints"] and result["level"]
        assert re.fullmatch(r"logs/[\w.-]+", place["artifactLocation"]["uri"])
        assert place["region"]["startLine"] == place["region"]["endLine"] > 0
        assert place["region"]["endColumn"] > place["region"]["startColumn"] > 0


def test_a_warning_under_an_error_rule_stays_a_warning(finding, report_of):
    assert run_of(report_of(finding.replace(level="warning")))["results"][0]["level"] == "warning"


@pytest.mark.parametrize("ascii_only", [True, False])
def test_the_region_is_the_quote_as_the_line_stores_it(finding, report_of, ascii_only):
    quote = 'Die "Prüfung" läuft.'
    line = json.dumps({"text": f"🎉 Fertig.\n{quote} Danke."}, ensure_ascii=ascii_only)
    write(finding.path, f"{{}}\r\n{line}\r\n")
    region = place_of(report_of(finding.replace(line=2, quote=quote)))["region"]
    assert json.loads(f'"{line[region["startColumn"] - 1 : region["endColumn"] - 1]}"') == quote


def test_a_compressed_log_has_no_columns_to_point_at(finding, report_of):
    write(finding.path, gzip.compress(b"All tests pass.", compresslevel=0))
    region = place_of(report_of(finding.replace(line=1)))["region"]
    assert (region["startColumn"], region["endColumn"]) == (1, 2)


def test_uris_start_at_the_repository_and_follow_links(finding, report_of, tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    os.symlink(write(tmp_path / "sub" / "café 1.jsonl", "{}"), tmp_path / "sub" / "link.jsonl")
    monkeypatch.chdir("sub")
    assert place_of(report_of(finding.replace(path="link.jsonl")))["artifactLocation"] == {
        "uri": "sub/caf%C3%A9%201.jsonl"
    }


def test_evidence_is_linked_and_leads_to_the_claim(finding, report_of):
    (result,) = run_of(report_of(finding))["results"]
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert "[line 86](1)" in result["message"]["text"]
    assert [location["id"] for location in result["relatedLocations"]] == [1]
    assert [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps] == [86, 88]


def test_log_text_makes_no_link_or_placeholder(finding, report_of):
    (result,) = run_of(report_of(finding.replace(quote=r"see \[this](https://example.com) {0}")))["results"]
    assert r"see \\\[this\](https://example.com) {{0}}" in result["message"]["text"]


def test_githubs_own_key_is_left_to_its_uploader_for_a_file_in_the_checkout(finding, report_of):
    assert run_of(report_of(finding))["results"][0]["partialFingerprints"]["primaryLocationLineHash"] == "f1"
    write(finding.path, "{}")
    assert run_of(report_of(finding))["results"][0]["partialFingerprints"] == {"claimlint/v1": "f1"}


@pytest.mark.parametrize(("limit", "value"), [("MAX_RESULTS", 30), ("MAX_GZIPPED_BYTES", 3000)])
def test_past_a_limit_the_worst_are_kept_and_the_rest_counted(finding, report_of, monkeypatch, limit, value):
    monkeypatch.setattr(sarif, limit, value)
    notes = [finding.replace(level="note", line=1, fingerprint=os.urandom(32).hex()) for _ in range(60)]
    run = run_of(report_of(*notes, finding))
    (notice,) = run["invocations"][0]["toolExecutionNotifications"]
    assert run["results"][0]["level"] == "error"
    assert f"Left out the {61 - len(run['results'])} least serious" in notice["message"]["text"]


def test_a_file_that_could_not_be_read_makes_the_run_unsuccessful(report_of):
    assert run_of(report_of())["invocations"][0]["executionSuccessful"] is True
    assert run_of(report_of(errors=["a: gone"]))["invocations"][0]["executionSuccessful"] is False
