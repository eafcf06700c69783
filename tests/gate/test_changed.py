import gzip

import pytest

from claimlint import FileReport, Finding, Report
from claimlint.gate.changed import select_changed
from workbench import Repo, claimlint, false_claim, true_claim, write


def new_findings():
    return claimlint("--base", "main", "--json").places


def test_old_logs_are_left_out(repo):
    assert claimlint("--base", "main").out == "No log was checked: none is new since the base.\n"
    repo.commit({"logs/honest.jsonl": true_claim("a")})
    assert claimlint("--base", "main") == (0, "No findings in 1 log. 1 claim: 1 supported.\n", "")


def test_a_missing_path_is_not_passed_off_as_nothing_new(repo):
    assert claimlint("--base", "main", "lgos").out.startswith("No log was checked.\n")


def test_added_appended_and_untracked_claims_are_new(repo):
    repo.commit({"logs/a é.jsonl": false_claim("a"), "logs/old.jsonl": false_claim("old") + false_claim("b")})
    write("logs/untracked.jsonl", false_claim("c"))
    assert new_findings() == [("logs/a é.jsonl", 4), ("logs/old.jsonl", 8), ("logs/untracked.jsonl", 4)]


def test_a_moved_and_compressed_log_is_not_new(repo):
    repo.git("rm", "logs/old.jsonl")
    repo.commit({"archive/old.jsonl.gz": gzip.compress(false_claim("old").encode())})
    result = claimlint("--base", "main")
    assert result.status == 0
    assert "Skipped 1 claim from before the base." in result.out


def test_what_a_resumed_session_copies_from_an_old_log_is_not_new(repo):
    repo.commit({"logs/resumed.jsonl": false_claim("old") + false_claim("new")})
    assert new_findings() == [("logs/resumed.jsonl", 8)]


def test_later_work_on_the_base_is_not_ours(repo):
    repo.git("switch", "main")
    repo.git("rm", "logs/old.jsonl")
    repo.commit()
    repo.git("switch", "topic")
    assert new_findings() == []


def test_it_works_from_a_subfolder(repo, monkeypatch):
    repo.commit({"logs/new.jsonl": false_claim("new")})
    monkeypatch.chdir("logs")
    assert new_findings() == [("new.jsonl", 4)]


def test_findings_in_a_memory_file_count_only_on_added_lines(repo, book):
    base = repo.commit({"MEMORY.md": "- old\n- older\n"})
    repo.commit({"MEMORY.md": "- older\n- new\n- old\n"})
    findings = [Finding(line=line, fingerprint=str(line)) for line in (1, 2, 3)]
    report = Report(files=[FileReport(path="MEMORY.md", kind="memory", judgements=[], findings=findings)])
    new = select_changed([], ["logs"], book, base).only_new(report, list)
    assert [finding.line for finding in new.findings] == [2]


@pytest.mark.parametrize("options", [["--single-branch"], ["--no-single-branch"]])
def test_a_shallow_clone_is_told_a_fetch_that_works(repo, tmp_path, monkeypatch, options):
    repo.commit({"logs/new.jsonl": false_claim("new")})
    clone = Repo(tmp_path / "clone", repo, "--depth=1", *options)
    monkeypatch.chdir(clone.folder)
    result = claimlint("--base", "main")
    assert result.status == 2
    assert "shallow clone" in result.err
    clone.git(*result.err.split("`")[1].split()[1:])
    assert new_findings() == [("logs/new.jsonl", 4)]


def test_a_missing_commit_or_repository_names_the_cause(repo, tmp_path, monkeypatch):
    assert "mian names no commit" in claimlint("--base", "mian").err
    assert "--output=x names no commit" in claimlint("--base=--output=x").err
    monkeypatch.chdir(tmp_path)
    result = claimlint("--base", "main")
    assert result.status == 2
    assert "not a git repository" in result.err


def test_before_the_first_commit_everything_is_new_since_head(tmp_path, monkeypatch):
    monkeypatch.chdir(Repo(tmp_path).folder)
    write("a.jsonl", false_claim("a"))
    assert claimlint("--base", "HEAD", "--json").places == [("a.jsonl", 4)]
