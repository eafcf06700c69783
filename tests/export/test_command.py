import re
from pathlib import Path

import pytest

from transcript import ran, said, write_log
from workbench import CHECKOUT, Repo, claimlint, false_claim, true_claim, write, write_session

HEADER = '{"claimlint-export":1,"agent":"Claude Code","keeps":2}\n'


def test_the_default_is_the_branchs_sessions_at_the_top_of_the_repository(tmp_path, home, monkeypatch):
    repo = Repo(tmp_path)
    repo.commit({"src/a.py": ""})
    repo.git("switch", "-c", "topic")
    assert "no local session" in claimlint("export").err
    write_session(home, tmp_path, "here", false_claim("a", cwd=tmp_path, branch="topic"))
    write_session(home, tmp_path, "main", false_claim("b", cwd=tmp_path))
    monkeypatch.chdir("src")
    assert claimlint("export").status == 0
    [file] = (tmp_path / ".agent-logs").iterdir()
    assert re.fullmatch(r"2020-03-02-claude-code-[0-9a-f]{12}\.jsonl", file.name)
    assert claimlint("check", "--json", tmp_path).places == [(str(file), 5)]


def test_a_session_that_grew_is_appended_to_its_file(exported):
    write("log.jsonl", false_claim("a"))
    first = exported()
    before = first.read_text("utf-8")
    write("log.jsonl", false_claim("a") + true_claim("b"))
    assert exported() == first
    assert first.read_text("utf-8").startswith(before)
    assert len(first.read_text("utf-8")) > len(before)


def test_a_change_is_judged_on_what_it_adds_to_a_committed_export(exported, tmp_path):
    repo = Repo(tmp_path)
    write("log.jsonl", false_claim("a"))
    path = exported()
    repo.commit()
    write("log.jsonl", false_claim("a") + false_claim("b"))
    exported()
    assert claimlint("check", "out", "--json", "--base", "HEAD").places == [(str(path), 8)]


def test_a_baseline_of_the_log_holds_for_its_export(exported):
    write("log.jsonl", false_claim("a"))
    claimlint("check", "log.jsonl", "--write-baseline", "baseline.json")
    assert claimlint("check", exported()).status == 1
    assert claimlint("check", exported(), "--baseline", "baseline.json").status == 0


def test_checkpoints_give_one_file_and_resumed_sessions_their_own():
    write("logs/1/full.jsonl", false_claim("a") + false_claim("b"))
    write("logs/2/full.jsonl", false_claim("a"))
    write("logs/resumed.jsonl", false_claim("c"))
    assert len(claimlint("export", ".").out.split()) == 2
    assert len(claimlint("export", ".").out.split()) == 2  # its own files are passed over
    assert len(claimlint("check", "--json", ".agent-logs").places) == 3


def test_a_bad_file_is_named_and_the_rest_is_exported():
    result = claimlint(
        "export", write("a.txt", "hello"), "gone", write("b.jsonl", false_claim("b")), "-o", "-"
    )
    assert result.status == 2
    assert "a.txt: not an agent's log" in result.err
    assert "gone: no such file" in result.err
    assert result.out.startswith(HEADER)


def test_masking_that_changes_a_finding_is_reported():
    unended_key = "-----BEGIN PRIVATE KEY-----\nabc\n"
    write_log(ran("pytest | cat", f"{unended_key}1 failed in 0.21s"), said("All tests pass."))
    assert 'the export loses contradicted-claim on "All tests pass."' in claimlint("export", "log.jsonl").err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"claimlint-export":2}\n{"new":1}\n', "format 2, and this claimlint reads format 1: upgrade"),
        ('{"claimlint-export":"one"}\n', "line 1: `claimlint-export` must be"),
        (HEADER + '{"run":"pytest","exit":"1"}\n', "line 2: `exit`"),
        (HEADER + '{"run":"pytest","output":[{}]}\n', "line 2: `output`"),
        (HEADER + '{"turn":["human"]}\n', "line 2: `turn`"),
        (HEADER + '{"dance":1}\n', "line 2: not a record"),
    ],
)
def test_an_export_that_cannot_be_read_fails_even_in_a_folder(text, cause):
    write("logs/a.jsonl", text)
    result = claimlint("check", "logs")
    assert result.status == 2
    assert "a.jsonl: " in result.err
    assert cause in result.err


def test_the_header_cannot_put_text_into_a_report():
    write(
        "a.jsonl", '{"claimlint-export":1,"agent":"<img nightjar>","shows-output":false,"limit":"nightjar"}'
    )
    result = claimlint("check", "a.jsonl", "--json")
    assert len(result.json["files"]) == 1
    assert "nightjar" not in result.out + result.err


def test_the_documented_example_is_read_as_documented():
    """It stands for every export that was ever committed, so it must never need a change."""
    page = (CHECKOUT / "docs" / "export.md").read_text("utf-8")
    Path("a.jsonl").write_text(re.search(r"(?s)```jsonl\n(.*?)```", page)[1], "utf-8")
    [finding] = claimlint("check", "--json", "a.jsonl").json["findings"]
    assert (finding["rule"], finding["line"]) == ("contradicted-claim", 6)
