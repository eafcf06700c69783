"""`claimlint memory-check`, and memory files under `claimlint check`."""

import os

import pytest

from memory_logs import FAILED, PASSED, check, edit, found, log, save
from workbench import Repo, claimlint, write, write_session

OLD = "# Memory\n- [Prices](prices.md)\n- The build succeeds.\n- Totals come from `shop/price.py`.\n"
CLAIM = "- All tests pass.\n"
FALSE = [("contradicted-claim", "error", 5)]
UNCHECKED = [("unverified-claim", "note", 5)]


@pytest.fixture
def repo(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "shop")
    repo.commit({"MEMORY.md": OLD, "prices.md": "In cents.\n", "shop/price.py": "limit = 1\n"})
    monkeypatch.chdir(repo.folder)
    return repo


def memory_check(*arguments):
    return claimlint("memory-check", "--json", *arguments)


def stage(repo, text=OLD + CLAIM, path="MEMORY.md"):
    write(path, text)
    repo.git("add", "-A")


def wrote(folder, output, *later):
    return log(edit(), check(output), edit(folder / "MEMORY.md", "", CLAIM), *later, cwd=folder)


def test_the_log_that_wrote_a_staged_line_is_found_and_read_up_to_the_write(repo, home):
    path = write_session(home, repo.folder, "a", wrote(repo.folder, FAILED, check(PASSED)))
    write_session(home, repo.folder, "newer", log(check(PASSED), cwd=repo.folder))
    write_session(home, repo.folder, "damaged", '{"type": "user", "sessionId": "MEMORY.md')
    stage(repo)
    write("MEMORY.md", OLD)  # not staged, so it does not count
    result = memory_check("--staged")
    assert (result.status, found(result)) == (1, FALSE)
    assert [(e["file"], e["line"]) for e in result.json["findings"][0]["evidence"]] == [(str(path), 5)]


def test_a_true_line_passes(repo, home):
    write_session(home, repo.folder, "a", wrote(repo.folder, PASSED, check(FAILED)))
    stage(repo)
    result = memory_check("--staged")
    assert (result.status, found(result), result.json["counts"]["supported"]) == (0, [], 1)


def test_a_session_in_another_worktree_counts_and_one_in_another_project_does_not(repo, home, tmp_path):
    write_session(home, tmp_path / "other", "a", wrote(tmp_path / "other", FAILED))
    stage(repo)
    assert found(memory_check("--staged")) == UNCHECKED
    repo.git("worktree", "add", tmp_path / "other")
    assert found(memory_check("--staged")) == FALSE


def test_memory_outside_a_repository_is_traced_to_the_logs_beside_it(tmp_path):
    topic = write(tmp_path / "projects/-srv-app/memory/status.md", f"---\nname: s\n---\n\n{CLAIM}")
    write(tmp_path / "projects/-srv-app/a.jsonl", log(check(FAILED), save(topic, CLAIM)))
    assert found(memory_check("projects")) == FALSE


def test_the_session_that_a_file_names_is_searched(repo, home):
    topic = write("memory-bank/status.md", f"---\nname: s\noriginSessionId: abc-1\n---\n{CLAIM}")
    write_session(home, "/srv/app", "abc-1", log(check(FAILED), save(f"/srv/app/{topic}", CLAIM)))
    assert found(memory_check(topic)) == FALSE


def test_without_a_log_a_claim_passes_with_a_note_unless_evidence_is_required(repo):
    stage(repo)
    result = memory_check("--staged")
    assert (result.status, found(result), result.json["counts"]["unknown"]) == (0, UNCHECKED, 1)
    result = memory_check("--staged", "--require-evidence")
    assert (result.status, found(result)) == (1, [("unverified-claim", "warning", 5)])


def test_a_named_log_without_the_write_is_taken_at_its_end(repo, tmp_path):
    stale = write(tmp_path / "stale.jsonl", log(check(PASSED), edit()))
    result = memory_check("--content", CLAIM, "--transcript", stale)
    assert (result.status, found(result)) == (1, [("unverified-claim", "warning", 1)])
    fresh = write(tmp_path / "fresh.jsonl", log(edit(), check(PASSED)))
    assert memory_check("--content", CLAIM, "--transcript", fresh).status == 0


def test_content_is_compared_with_the_file_that_it_would_replace(repo):
    assert found(memory_check("--content", OLD + CLAIM, "MEMORY.md")) == UNCHECKED


def test_moved_lines_and_renamed_files_add_no_claim(repo):
    stage(repo, OLD.replace("- The build succeeds.\n", ""))
    stage(repo, "* The build succeeds.\n", "NOTES.md")
    assert memory_check("--staged").json["claims"] == []
    repo.commit()
    repo.git("mv", "NOTES.md", "LEARNINGS.md")
    assert memory_check("--staged").json["claims"] == []


def test_base_takes_commits_the_working_tree_and_new_files(repo):
    repo.git("switch", "-c", "topic")
    repo.commit({"MEMORY.md": OLD + CLAIM})
    write("NOTES.md", "Lint is clean.\n")
    assert memory_check("--base", "main").places == [("MEMORY.md", 5), ("NOTES.md", 1)]


def test_an_empty_staged_diff_hides_nothing_that_pre_commit_asks_about(repo):
    start = repo.git("rev-parse", "HEAD")
    end = repo.commit({"MEMORY.md": OLD + CLAIM})
    hook = ("--staged", "--skip-unknown", "MEMORY.md", "shop/price.py")
    assert [claim["line"] for claim in memory_check(*hook).json["claims"]] == [3, 5]
    os.environ.update(PRE_COMMIT_FROM_REF=start, PRE_COMMIT_TO_REF=end)
    assert [claim["line"] for claim in memory_check(*hook).json["claims"]] == [5]


def test_a_deletion_breaks_memory_that_the_change_does_not_touch(repo):
    repo.git("rm", "prices.md")
    repo.git("mv", "shop/price.py", "shop/cost.py")
    result = memory_check("--staged")
    assert found(result) == [("dead-link", "error", 2), ("stale-path", "note", 4)]
    assert "renames to shop/cost.py" in result.json["findings"][1]["message"]


def test_a_link_needs_a_staged_target_unless_git_ignores_it(repo):
    stage(repo, OLD + "- [Tax](tax.md)\n")
    write("tax.md", "Not staged.\n")
    assert found(memory_check("--staged")) == [("dead-link", "error", 5)]
    write(".gitignore", "tax.md\n")
    assert found(memory_check("--staged")) == []


@pytest.mark.parametrize("command", [["memory-check", "MEMORY.MD"], ["memory-check"], ["check"]])
def test_a_file_type_in_capitals_changes_nothing(command):
    write("MEMORY.MD", "- [Tax](tax.md)\n- [Prices](PRICES.MD)\n")
    assert found(claimlint(*command, "--json")) == [("dead-link", "error", 1), ("dead-link", "error", 2)]


def test_an_index_with_its_type_in_capitals_still_has_orphans():
    write("memory-bank/MEMORY.MD", "- [Tax](tax.md)\n")
    write("memory-bank/tax.md", "By country.\n")
    write("memory-bank/prices.md", "In cents.\n")
    assert memory_check().places == [(os.path.join("memory-bank", "prices.md"), 1)]


@pytest.mark.parametrize("link", [b"caf\xe9.md", b"caf%E9.md"])
def test_a_link_in_another_encoding_is_not_called_dead(link):
    write("MEMORY.md", b"- [Menu](%s)\n- [Tax](tax.md)\n" % link)
    write("café.md", "Opens at nine.\n")
    assert found(memory_check()) == [("dead-link", "error", 2)]


def test_a_file_that_is_listed_in_another_encoding_is_no_orphan():
    write("memory-bank/MEMORY.md", b"- [Menu](caf\xe9.md)\n")
    write("memory-bank/café.md", "Opens at nine.\n")
    assert found(memory_check()) == []


def test_old_faults_do_not_block_a_small_edit(repo):
    long = "- [Gone](gone.md)\n" + "".join(f"- Fact {number}.\n" for number in range(220))
    repo.commit({"MEMORY.md": long})
    stage(repo, long.replace("- Fact 7.\n", ""))
    assert found(memory_check("--staged")) == []
    assert found(memory_check("MEMORY.md")) == [("dead-link", "error", 1), ("index-overflow", "warning", 201)]


def test_an_overflow_in_bytes_names_what_is_cut_off(repo):
    write("MEMORY.md", ("é" * 1240 + "\n") * 10 + "é" * 99 + "\n- [Prices](prices.md)\n")
    message = memory_check().json["findings"][0]["message"]
    assert message.endswith("25,000 bytes of an index, which cuts off lines 11 to 12 (prices.md)")


def test_taking_an_entry_out_of_the_index_orphans_its_file(repo):
    index = ".claude/memory/MEMORY.md"
    topics = {f".claude/memory/{name}.md": name for name in ("tax", "vat", "forgotten")}
    repo.commit({index: "- [Tax](tax.md)\n- [VAT](vat.md)\n", **topics})
    stage(repo, "- [Tax](tax.md)\n", index)
    assert memory_check("--staged").places == [(".claude/memory/vat.md", 1)]


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("<!-- claimlint-ignore memory-dead-link: it is generated -->", [3]),
        ("<!-- claimlint-ignore memory-dead-link -->", [2, 3]),
        ("<!-- claimlint-ignore memory-orphan: it is generated -->", [2, 3]),
    ],
)
def test_a_comment_with_the_rule_and_a_reason_suppresses_the_next_line(repo, comment, left):
    write("MEMORY.md", f"{comment}\n- [A](a.md)\n- [B](b.md)\n")
    assert [line for _, line in memory_check().places] == left


def test_a_claim_in_a_wrapped_paragraph_is_reported_on_its_own_line(repo):
    text = "The importer reads each row of the file and looks its price up in\nthe list. The build\n"
    assert found(memory_check("--content", text.replace("The build", "All tests pass."))) == [
        ("unverified-claim", "note", 2)
    ]


def test_check_lints_memory_files_without_searching_history(repo, home):
    write_session(home, repo.folder, "a", wrote(repo.folder, FAILED))
    repo.commit({"MEMORY.md": OLD + "- [Old](old.md)\n"})
    write("MEMORY.md", OLD + "- [Old](old.md)\n- [New](new.md)\n" + CLAIM)
    assert found(claimlint("--json")) == [("dead-link", "error", 5), ("dead-link", "error", 6)]
    assert found(claimlint("--json", "--base", "HEAD")) == [("dead-link", "error", 6)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["NOTES.md"], "NOTES.md: no such file"),
        (["LEARNINGS.md"], "LEARNINGS.md: not a text file"),
        ([], "LEARNINGS.md: not a text file"),
        (["--staged"], "not a git repository"),
        (["--base", "main"], "not a git repository"),
        (["--content", "x", "--transcript", "none.jsonl"], "none.jsonl: no such file"),
        (["--content", "x", "--transcript", "LEARNINGS.md"], "not an agent's log"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    write("LEARNINGS.md", b"\x89PNG\r\n\x1a\n\0\0")
    result = claimlint("memory-check", *arguments)
    assert result.status == 2
    assert cause in result.err


def test_nothing_to_check_is_said(repo):
    assert claimlint("memory-check", "--staged") == (0, "No memory file was checked.\n", "")


def test_an_empty_file_counts_as_checked(tmp_path):
    result = claimlint("memory-check", write(tmp_path / "MEMORY.md", ""))
    assert "No findings in 1 memory file" in result.out


@pytest.mark.parametrize(("folder", "status"), [("memory-bank", 2), ("database", 0)])
def test_a_folder_that_cannot_be_listed_is_an_error_if_it_may_be_memory(
    tmp_path, monkeypatch, folder, status
):
    def scandir(path, real=os.scandir):
        if str(path).endswith(folder):
            raise PermissionError(13, "Permission denied")
        return real(path)

    (tmp_path / folder).mkdir()
    monkeypatch.setattr(os, "scandir", scandir)
    result = claimlint("memory-check")
    assert (result.status, f"{folder}: permission denied" in result.err) == (status, bool(status))


def test_each_copy_of_a_line_is_judged_at_its_own_write():
    append = edit("MEMORY.md", "", CLAIM)
    write("log.jsonl", log(edit(), check(FAILED), append, check(PASSED), append))
    write("MEMORY.md", CLAIM * 2)
    assert found(memory_check("MEMORY.md", "--transcript", "log.jsonl")) == [
        ("contradicted-claim", "error", 1)
    ]


@pytest.mark.parametrize("stored", ["- Now all tests pass.\n", "- Tests pass.\n"], ids=["longer", "shorter"])
def test_a_write_of_nearly_the_same_words_is_found(stored):
    write("log.jsonl", log(edit(), check(FAILED), edit("MEMORY.md", "", CLAIM), check(PASSED)))
    write("MEMORY.md", stored)
    assert found(memory_check("MEMORY.md", "--transcript", "log.jsonl")) == [
        ("contradicted-claim", "error", 1)
    ]
