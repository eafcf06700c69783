import json
import shlex
from pathlib import Path

import pytest

from claimlint import FileReport, Finding, Report
from claimlint.gate.baseline import Baseline
from claimlint.model.report import BaselineEntry
from workbench import claimlint, false_claim, write, write_session

BASELINE = Path("claimlint-baseline.json")


@pytest.fixture(autouse=True)
def _set_up(repo):
    repo.git("switch", "main")
    claimlint("init")
    repo.commit()
    repo.git("switch", "-C", "topic")


def accept(failed, reason="The failure is in another suite."):
    """Run the first command that a failing run printed."""
    assert failed.status == 1
    command = next(line for line in failed.err.splitlines() if "claimlint accept" in line)
    return claimlint(*shlex.split(command)[1:-1], reason)


def entries(path=BASELINE):
    return json.loads(Path(path).read_text("utf-8"))["findings"]


@pytest.mark.parametrize("name", ["a.jsonl", "it's $(here).jsonl", "-a.jsonl"])
def test_the_printed_command_accepts_that_finding_alone(repo, name):
    write(name, false_claim("a"))
    assert accept(claimlint("--base", "main")).status == 0
    assert [(entry["path"], entry["reason"]) for entry in entries()] == [
        (name, "The failure is in another suite.")
    ]
    assert claimlint("--base", "main")[::2] == (0, "")
    assert claimlint("--json").places == [("logs/old.jsonl", 4)]


def test_the_command_carries_the_runs_options(repo):
    repo.store("logs", {"a.jsonl": false_claim("a")})
    options = [
        "--git-ref",
        "logs",
        "--no-quotes",
        "--baseline",
        write("b.json", '{"version":1,"findings":[]}'),
    ]
    accept(claimlint(*options))
    assert list(entries("b.json")[0]) == ["path", "rule", "fingerprint", "reason"]
    assert claimlint(*options).status == 0


def test_only_findings_that_fail_the_run_get_a_command(repo):
    assert claimlint("--fail-on", "2").err == ""
    write("a.jsonl", "".join(false_claim(str(number)) for number in range(12)))
    assert claimlint().err.splitlines()[-1] == "  # and 3 more"


def test_a_finding_accepted_before_a_push_is_accepted_in_its_export(repo, home):
    write_session(home, repo.folder, "s", false_claim("a", cwd=repo.folder, branch="topic"))
    accept(claimlint("audit", "--this-branch"))
    assert entries()[0]["path"].startswith("~/.claude/")
    claimlint("export")
    assert (claimlint("audit", "--this-branch").status, claimlint(".agent-logs")[::2]) == (0, (0, ""))


def test_the_configs_baseline_serves_every_folder(repo, monkeypatch):
    monkeypatch.chdir("logs")
    accept(claimlint())
    assert entries(repo.folder / BASELINE)[0]["path"] == "logs/old.jsonl"
    monkeypatch.chdir(write(repo.folder / "src/app.py", "").parent)
    assert claimlint().err == ""


def test_other_entries_reasons_and_unknown_keys_are_kept(repo):
    old = {"path": "gone.jsonl", "rule": "r", "fingerprint": "f", "ticket": 7}
    write(BASELINE, json.dumps({"version": 1, "owner": "platform", "findings": [old]}))
    failed = claimlint()
    accept(failed, "First thought.")
    accept(failed, "Zweiter Gedanke, über\nzwei Zeilen.")
    assert [entry.get("reason") for entry in entries()] == [None, "Zweiter Gedanke, über\nzwei Zeilen."]
    assert entries()[0] == old
    claimlint("--write-baseline", BASELINE)
    assert [entry["reason"] for entry in entries()] == ["Zweiter Gedanke, über\nzwei Zeilen."]
    assert json.loads(BASELINE.read_text("utf-8"))["owner"] == "platform"


def test_mistakes_change_nothing(repo):
    fingerprint = claimlint("--json").json["findings"][0]["fingerprint"]
    log = Path("logs/old.jsonl").read_bytes()
    for arguments, cause in [
        (["0123", "--reason", "x"], "no finding in the current folder has the fingerprint 0123"),
        ([fingerprint, "--reason", " "], "say why"),
        ([fingerprint], "--reason"),
        ([fingerprint, "--reason", "x", "--baseline", "logs/old.jsonl"], "not a baseline"),
    ]:
        result = claimlint("accept", *arguments)
        assert result.status == 2
        assert cause in result.err
    assert not BASELINE.exists()
    assert Path("logs/old.jsonl").read_bytes() == log


def test_with_no_baseline_configured_it_says_how_to_use_the_file(repo):
    Path("claimlint.toml").unlink()
    assert 'set `baseline = "claimlint-baseline.json"`' in accept(claimlint()).err
    assert claimlint("--baseline", BASELINE).status == 0


def test_an_entry_matches_under_a_findings_alias():
    finding = Finding(fingerprint="new", aliases=["old"], line=1)
    report = Report(files=[FileReport(judgements=[], findings=[finding])])
    entry = BaselineEntry(path="a", rule="r", fingerprint="old")
    applied = Baseline([entry], ".").applied(report, [], lambda _: True)
    assert (applied.findings, applied.stale_baseline, applied.baselined) == ([], [], 1)


def test_an_accepted_finding_is_a_suppression_and_still_counts_in_the_rates(repo):
    rates = claimlint("stats", ".", "--json").json
    accept(claimlint(), "Checked with API_KEY=abc123 by hand.")
    assert claimlint("stats", ".", "--json").json == rates
    write("a.jsonl", false_claim("a"))
    results = claimlint("--sarif").json["runs"][0]["results"]
    reason = "Checked with API_KEY=[secret] by hand."
    assert [result["suppressions"] for result in results] == [
        [],
        [{"kind": "external", "status": "accepted", "justification": reason}],
    ]
    claimlint("--write-baseline", BASELINE)
    assert len(claimlint("--sarif").json["runs"][0]["results"]) == 1  # an entry with no reason only hides


def test_what_a_change_adds_to_the_baseline_counts_only_on_request(repo):
    gate = ["--base", "main", "--config-from", "main"]
    repo.commit({"a.jsonl": false_claim("a")})
    accept(claimlint(*gate))
    result = claimlint(*gate, "--json")
    assert (result.status, len(result.json["added_to_baseline"]), result.json["accepted"]) == (1, 1, [])
    assert claimlint(*gate, "--accept-added")[::2] == (0, "")
    write(BASELINE, "<<<<<<<")
    result = claimlint(*gate, "--accept-added")
    assert result.status == 1
    assert "not a baseline" in result.err


def test_the_placeholder_of_the_printed_command_is_no_reason(repo):
    write("a.jsonl", false_claim("a"))
    result = accept(claimlint("a.jsonl"), reason="…")
    assert (result.status, "say why" in result.err) == (2, True)
