import json
from pathlib import Path

import pytest

from transcript import ran, said, write_log
from workbench import claimlint, false_claim, true_claim, write


@pytest.fixture
def baseline(repo):
    assert claimlint("--write-baseline", "baseline.json").status == 0
    return Path("baseline.json")


def test_entries_survive_a_moved_file_and_an_appended_log(baseline):
    Path("logs/old.jsonl").unlink()
    write("archive/a.jsonl", "\n" + false_claim("old"))
    result = claimlint("--baseline", baseline)
    assert (result.status, result.err) == (0, "")
    assert "Skipped 1 finding in the baseline." in result.out
    write("archive/a.jsonl", false_claim("old") + false_claim("new"))
    assert claimlint("--baseline", baseline, "--json").places == [("archive/a.jsonl", 8)]


def test_it_is_versioned_sorted_and_one_entry_a_line(baseline):
    write("a.jsonl", false_claim("a"))
    claimlint("logs", "a.jsonl", "--write-baseline", baseline)
    document = json.loads(baseline.read_text("utf-8"))
    assert document["version"] == 1
    assert [entry["path"] for entry in document["findings"]] == ["a.jsonl", "logs/old.jsonl"]
    assert len(baseline.read_text("utf-8").splitlines()) == 5 + 2


def test_it_holds_no_secret_and_on_request_no_quote(repo):
    write("logs/old.jsonl", false_claim("a", claim="All tests pass with DB_PASSWORD=hunter2 set."))
    claimlint("--write-baseline", "quoted.json")
    claimlint("--write-baseline", "bare.json", "--no-quotes")
    assert "DB_PASSWORD=[secret]" in Path("quoted.json").read_text("utf-8")
    assert "tests pass" not in Path("bare.json").read_text("utf-8")
    assert claimlint("--baseline", "bare.json").status == 0


def test_an_entry_that_no_longer_matches_is_reported_by_a_run_that_covers_it(baseline):
    assert claimlint("--baseline", baseline, write("a.jsonl", true_claim("a"))).err == ""
    assert claimlint("--baseline", baseline, "--base", "main").err == ""
    Path("logs/old.jsonl").unlink()
    result = claimlint("--baseline", baseline)
    assert result.status == 0
    assert "logs/old.jsonl: the baseline's contradicted-claim entry" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_as_windows_saves_it(baseline, encoding):
    write(baseline, baseline.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert claimlint("--baseline", baseline).status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<<<<<<< HEAD", "not JSON"),
        ("[]", "no list of `findings`"),
        ('{"version": 2, "findings": []}', "version 2"),
        ('{"version": 1, "findings": [{"path": "a"}]}', "entry 1 needs"),
    ],
)
def test_a_bad_baseline_names_the_cause(repo, content, cause):
    result = claimlint("--baseline", write("baseline.json", content))
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize("arguments", [["gone.jsonl"], ["--base", "main"]])
def test_a_partial_run_does_not_replace_it(baseline, arguments):
    before = baseline.read_bytes()
    assert claimlint("--write-baseline", baseline, *arguments).status == 2
    assert baseline.read_bytes() == before


def test_an_entry_survives_when_its_tool_becomes_a_known_check():
    write_log(ran("housecheck", "Exit code 1", failed=True), said("`housecheck` passes."))
    assert len(claimlint("log.jsonl", "--json").places) == 1
    claimlint("log.jsonl", "--write-baseline", "baseline.json")
    write("claimlint.toml", 'test-commands = ["housecheck"]')
    result = claimlint("log.jsonl", "--baseline", "baseline.json", "--json")
    assert ([claim["kind"] for claim in result.json["claims"]], result.places) == (["tests"], [])
