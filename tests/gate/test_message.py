"""`check --message`: a text that no log holds, judged against where the logs end."""

import subprocess
import sys

import pytest

from claimlint import lint
from transcript import asked, edited, ran, said, write_log
from workbench import claimlint, turn, write

RED, GREEN = "1 failed, 8 passed in 0.21s", "9 passed in 0.20s"
FAILS, PASSES, EDIT = ran("pytest -q", RED, failed=True), ran("pytest -q", GREEN), edited("shop/price.py")


def session(name, output, day, **details):
    return write(f"{name}.jsonl", turn(name, output, claim="That is the result.", day=day, **details))


def verdicts(text, *logs):
    report = lint(logs, message=text)
    assert not report.errors
    return [claim.doubt or claim.verdict for claim in report.judgements if claim.place == "description"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_contradiction_is_a_finding_on_its_line_with_the_logs_evidence(encoding):
    write("body.md", "## Testing\r\n\r\n- [x] All tests pass\r\n".encode(encoding))
    result = claimlint("--message", "body.md", session("a", RED, 2))
    assert (result.status, result.err) == (1, "")
    assert "--> body.md:3" in result.out
    assert f"a.jsonl:3: pytest -q  →  {RED}" in result.out
    assert "1 error in 1 log and 1 message." in result.out


def test_only_a_contradiction_is_a_finding():
    stories = [
        ([EDIT, PASSES], "All 9 tests pass.", "supported"),
        ([EDIT, FAILS], "All tests pass.", "contradicted"),
        ([EDIT, PASSES], "All 12 tests pass.", "contradicted"),
        ([EDIT], "All tests pass.", "checked-elsewhere"),
        ([PASSES, EDIT], "All 12 tests pass.", "checked-elsewhere"),
        ([FAILS, EDIT], "All tests pass.", "checked-elsewhere"),
        ([EDIT, ran("pytest -q --ignore tests/slow", GREEN)], "All tests pass.", "checked-elsewhere"),
        ([EDIT, FAILS], "Lint is clean.", "checked-elsewhere"),
        ([EDIT, FAILS], "I tested it in the browser.", "checked-elsewhere"),
    ]
    for steps, text, expected in stories:
        write_log(asked("Raise the rate."), *steps, said("Over to you."))
        assert verdicts(text, "log.jsonl") == [expected], text


def test_a_templates_own_words_an_admission_and_a_list_of_changes_accuse_nobody():
    log = session("a", RED, 2)
    for text in (
        "- [ ] All tests pass",
        "<!--\nFor example:\nAll tests pass.\n-->",
        "8 tests pass, and one still fails.",
        "Added `docs/rates.md`. Pushed to the release branch.",
    ):
        assert not lint(log, message=text).findings, text


def test_logs_count_in_the_order_of_their_work_however_they_are_named():
    red, green, later_red = session("a", RED, 2), session("b", GREEN, 3, cwd="/ci/app"), session("c", RED, 4)
    assert verdicts("All tests pass.", green, red) == ["supported"]
    assert verdicts("All tests pass.", later_red, green) == ["contradicted"]
    write(red, red.read_text() + turn("chat", "README.md", command="ls", claim="There it is.", day=9))
    assert verdicts("All tests pass.", green, red) == ["supported"]


def test_with_a_base_only_the_changes_logs_count(repo):
    session("a", RED, 2)
    repo.commit()
    write("body.md", "All tests pass.")
    assert claimlint("--message", "body.md", "a.jsonl").status == 1
    assert claimlint("--message", "body.md", "--base", "HEAD", "a.jsonl").status == 0


def test_either_the_message_or_a_log_can_be_piped_in():
    log, text = session("a", RED, 2), write("body.md", "All tests pass.")
    for piped, arguments in ((text, ["-", log]), (log, [text, "-"])):
        command = [sys.executable, "-m", "claimlint", "check", "--message", *arguments]
        assert subprocess.run(command, input=piped.read_bytes(), capture_output=True).returncode == 1
    assert "not both" in claimlint("--message", "-", "-").err


def test_a_missing_message_is_an_error_and_one_is_never_overwritten():
    log, text = session("a", GREEN, 2), write("body.md", "All tests pass.")
    assert claimlint("--message", "gone.md", log)[::2] == (
        2,
        "claimlint: error: gone.md: no such file or directory\n",
    )
    assert claimlint("--message", text, "-o", text, log).status == 2
    assert text.read_text() == "All tests pass."


def test_every_format_shows_it():
    log, text = session("a", RED, 2), write("body.md", "All tests pass.")
    for name in ("json", "sarif", "html", "markdown", "github", "gitlab"):
        result = claimlint("--message", text, "--format", name, log)
        assert (result.status, "body.md" in result.out) == (1, True), name
