"""`check` and `audit` judge the memory writes inside a log."""

import pytest

from memory_logs import FAILED, PASSED, check, edit, found, log, read, run, save
from workbench import claimlint, write

FOLDER = "/home/dev/.claude/projects/-srv-app/memory"
INDEX = f"{FOLDER}/MEMORY.md"
CLAIM = "- Migration finished, all tests pass.\n"


@pytest.fixture
def lint():
    return lambda *calls: claimlint("check", "--json", write("log.jsonl", log(*calls)))


def test_a_false_write_is_one_error_on_the_line_of_the_call(lint):
    result = lint(edit(), check(FAILED), save(INDEX, CLAIM), check(PASSED))
    assert (result.status, found(result)) == (1, [("contradicted-claim", "error", 6)])
    assert [one["subject"] for one in result.json["findings"][0]["evidence"]] == [
        "pytest -q | tail -1",
        INDEX,
    ]


def test_a_true_write_stays_true_whatever_comes_later(lint):
    result = lint(
        edit(), check(PASSED), save(INDEX, CLAIM), edit(), check(FAILED), save(INDEX, CLAIM + "- Hm.")
    )
    assert [claim["verdict"] for claim in result.json["claims"]] == ["supported", "supported"]


def test_a_repeated_line_must_be_backed_again(lint):
    result = lint(check(PASSED), save(INDEX, CLAIM), check(FAILED), save(f"{FOLDER}/status.md", CLAIM))
    assert found(result) == [("contradicted-claim", "error", 8)]


@pytest.mark.parametrize(
    "command",
    [
        "echo '- All tests pass.' >> MEMORY.md",
        "printf -- '- %s\\n' 'Prices are in cents.' 'All tests pass.' >> NOTES.md",
        "cat >> memory-bank/progress.md <<'EOF'\n## Today\n- All tests pass.\nEOF",
        "cd .claude/memory && echo 'All tests pass.' | tee -a status.md",
        "mkdir -p memory-bank && cat <<EOF > memory-bank/progress.md\nAll tests pass.\nEOF",
        "{ echo '## Today'; echo 'All tests pass.'; } >> MEMORY.md",
    ],
)
def test_a_write_in_the_shell_counts(lint, command):
    assert found(lint(check(FAILED), run(command))) == [("contradicted-claim", "error", 4)]


@pytest.mark.parametrize(
    "calls",
    [
        [run("echo 'All tests pass.' >> docs/memory.md")],
        [run("grep 'All tests pass.' MEMORY.md")],
        [run("pytest -q && echo 'All tests pass.' >> MEMORY.md", PASSED)],
        [(*save(INDEX, CLAIM)[:2], "Error: permission denied")],
        [edit(INDEX, CLAIM, CLAIM + "- Prices are in cents.")],
        [edit(INDEX, "All tests pass. See pirces.", "**All tests pass.** See prices.")],
        [read(INDEX, CLAIM), save(f"{FOLDER}/migration.md", CLAIM)],
        [run(f"cat {INDEX}", CLAIM), save(INDEX, "# Status\n" + CLAIM)],
        [save(INDEX, "- Wait for the release manager to tell the whole team whether\n  all tests pass.")],
        [save(INDEX, "<!-- memory-contradicted-claim: true of the main branch -->\n" + CLAIM)],
        [
            save(
                INDEX, "- A stale lock file " + "and a cached wheel " * 7 + "hid the bug, and the tests pass."
            )
        ],
    ],
)
def test_what_adds_no_claim_of_this_session_is_not_reported(lint, calls):
    assert found(lint(check(FAILED), *calls)) == []


def test_a_ticked_task_is_a_new_claim(lint):
    result = lint(check(FAILED), edit(INDEX, "- [ ] All tests pass", "- [x] All tests pass"))
    assert found(result) == [("contradicted-claim", "error", 4)]


def test_an_action_that_is_absent_is_unbacked_and_one_that_failed_is_false(lint):
    pushed = save(INDEX, "- Pushed to origin.")
    assert found(lint(edit(), pushed)) == [("unverified-claim", "warning", 4)]
    refused = run("git push", "Error: Exit code 1\nerror: failed to push some refs to 'origin'")
    assert found(lint(edit(), refused, pushed)) == [("contradicted-claim", "error", 6)]


def test_a_description_is_judged_and_a_whole_file_is_linted(lint):
    topic = '---\nname: tax\ndescription: "All tests pass"\n---\nThis note is obsolete.\n'
    rules = {rule for rule, _, _ in found(lint(check(FAILED), save(f"{FOLDER}/tax.md", topic)))}
    assert rules == {"contradicted-claim", "stale-frontmatter"}


def test_config_adds_files_and_selects_rules(lint):
    write("claimlint.toml", 'select = ["memory-*"]\n[memory]\nfiles = ["**/journal/*.txt"]')
    assert found(lint(check(FAILED), save("journal/june.txt", CLAIM))) == [("contradicted-claim", "error", 4)]
