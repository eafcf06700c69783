"""Baselines, exports, house rules and config of the released build."""

import json
import tomllib
from pathlib import Path

import pytest

from claimlint.pipeline.load import load_rulebook
from workbench import claimlint, false_claim, write

RELEASED = Path(__file__).parent
BASELINE = json.loads((RELEASED / "baseline.json").read_bytes())["findings"]
EXPORTS = sorted(path.name for path in (RELEASED / "exports").iterdir())


def findings(*arguments):
    result = claimlint("check", "--json", *arguments)
    assert result.status in (0, 1), result.err
    return result.json["findings"]


def rules_found(*arguments):
    return [finding["rule"] for finding in findings(*arguments)]


@pytest.mark.parametrize("entry", BASELINE, ids=lambda entry: Path(entry["path"]).stem)
def test_each_entry_of_the_baseline_still_hides_its_finding(entry):
    assert rules_found(entry["path"]) == [entry["rule"]]
    assert rules_found(entry["path"], "--baseline", "baseline.json") == []


def test_no_entry_of_the_baseline_is_stale_and_a_new_finding_still_fails():
    arguments = ("check", "logs", "memory", "--baseline", "baseline.json", "--fail-on", "note")
    result = claimlint(*arguments)
    assert (result.status, result.err) == (0, "")  # a stale entry gets a warning
    write("logs/new.jsonl", false_claim("new"))
    assert claimlint(*arguments).status == 1


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_the_findings_of_its_log(name):
    expected = [entry["rule"] for entry in BASELINE if entry["path"] == f"logs/{name}"]
    assert rules_found(f"exports/{name}") == expected
    if not name.startswith("memory-"):  # an export keeps only the claims of a memory, so its key differs
        assert rules_found(f"exports/{name}", "--baseline", "baseline.json") == []


def test_the_export_of_an_honest_session_backs_its_claims():
    claims = claimlint("check", "--json", "exports/honest.jsonl").json["claims"]
    assert {claim["kind"]: claim["verdict"] for claim in claims} == {
        "tests": "supported",
        "commit": "supported",
    }


def test_house_rules_load_and_their_examples_hold(monkeypatch):
    monkeypatch.chdir("house")
    result = claimlint("rules", "test", "lint-rules")
    assert result.status == 0, result.out + result.err
    assert "12 rule files" in result.out


@pytest.mark.parametrize("claim", ["The catalogue is seeded.", "I reseeded the price list."])
def test_a_house_rule_reports_in_its_own_words(claim, monkeypatch):
    monkeypatch.chdir("house")
    write("seeded.jsonl", Path("seeded.jsonl").read_text().replace("The catalogue is seeded.", claim))
    (finding,) = findings("seeded.jsonl")
    assert (finding["rule"], finding["level"], finding["quote"]) == ("unproven-seed", "error", claim)
    assert finding["message"] == "says the catalogue is seeded, but no `seeder load` passed"


def test_every_key_of_the_config_keeps_its_value(released):
    written, config = (
        tomllib.loads(Path("every-key.toml").read_text()),
        load_rulebook(".", "every-key.toml").config,
    )
    assert written.pop("rule-paths") and config["rule-paths"] == [str(released / "house" / "lint-rules")]
    assert written.pop("fail-on") and config["fail-on"] == ["error", "3", "5%"]
    assert written.pop("select") and {"contradicted-claim", "memory-orphan"} <= set(config["select"])
    assert written.pop("exclude") and config["exclude"][0].endswith("/released/logs/number-*")
    assert written.pop("memory") and config["memory"]["files"][0].endswith("/released/docs/journal/*.md")
    for key, value in written.items():
        assert config[key] == (config[key] | value if isinstance(value, dict) else value), key


def test_the_config_chooses_the_findings_and_their_levels():
    found = findings("logs", "--config", "every-key.toml")
    assert {finding["rule"]: finding["level"] for finding in found} == {
        "contradicted-claim": "error",
        "disputed-claim": "note",
        "memory-contradicted-claim": "error",
        "memory-unverified-claim": "warning",
        "stale-evidence": "error",
    }
