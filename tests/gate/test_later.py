"""What fails no gate: a finding that a later session settles, one that the hook had replaced, and a note."""

import json
from pathlib import Path

import pytest

from claimlint import lint
from claimlint.model.events import BLOCK_MARKER
from transcript import asked, edited, ran, said, write_log
from workbench import claimlint, false_claim, turn, write, write_session

RED, GREEN = "FAILED tests/test_tax.py::test_rate\n1 failed, 8 passed in 0.21s", "9 passed in 0.20s"
FAILS, PASSES, EDIT = ran("pytest -q", RED, failed=True), ran("pytest -q", GREEN), edited("shop/price.py")
CLAIM = said("All tests pass.")


def session(name, day, *steps, branch="topic", home="robin"):
    write_log(asked("Raise the rate."), *steps)
    text = Path("log.jsonl").read_text().replace("/home/robin/", f"/home/{home}/")
    Path("log.jsonl").unlink()
    own = {"sessionId": name, "gitBranch": branch, "timestamp": f"2026-03-{day:02}T09:00:00Z" if day else ""}
    records = [json.loads(line) | own for line in text.splitlines()]
    lines = [json.dumps(record | {"uuid": f"{name}-{number}"}) for number, record in enumerate(records)]
    return write(f"logs/{name}.jsonl", "\n".join(lines) + "\n")


def settled(*logs, **keywords):
    report = lint(logs, allow_settled=True, fail_on=["warning"], **keywords)
    return [finding.settled for finding in report.findings]


def exported(*logs):
    assert claimlint("export", "-o", "exports", *logs).status == 0
    return "exports"


@pytest.mark.parametrize("through", [lambda *logs: "logs", exported], ids=["logs", "exports"])
def test_a_later_session_settles_a_finding_only_under_allow_settled(through):
    folder = through(session("a", 2, EDIT, FAILS, CLAIM), session("b", 3, EDIT, PASSES, home="sam"))
    assert claimlint(folder).status == 1
    result = claimlint(folder, "--allow-settled", "--json")
    (finding,) = result.json["findings"]
    assert (result.status, finding["settled"]) == (0, "verified")
    assert finding["settled_by"]["result"] == GREEN
    assert "pytest" in Path(folder, finding["settled_by"]["file"]).read_text()
    write("claimlint.toml", "allow-settled = true\n")
    assert (claimlint(folder).status, claimlint(folder, "--no-allow-settled").status) == (0, 1)


def test_only_later_work_that_backs_the_claim_settles_it():
    first = session("a", 2, EDIT, FAILS, CLAIM)
    subset = ran("pytest -q tests/test_cart.py", "3 passed in 0.10s")
    for day, steps in [
        (1, [PASSES]),
        (2, [PASSES]),
        (0, [PASSES]),
        (3, [EDIT]),
        (3, [EDIT, subset]),
        (3, [ran("ruff check .", "All checks passed!")]),
        (3, [ran("cat notes.txt", GREEN)]),
    ]:
        assert settled(first, session("b", day, *steps)) == [""], (day, steps)


def test_a_pass_from_before_the_claim_is_not_made_new_by_a_later_command():
    logs = session("a", 1, PASSES), session("b", 2, asked("Run the tests."), edited("README.md"), EDIT, CLAIM)
    assert settled(*logs, session("c", 3, ran("./serve"))) == [""]
    assert settled(*logs, session("c", 3, PASSES)) == ["verified"]


def test_a_skipped_test_is_not_mended_by_passing_without_it():
    skip = edited("tests/test_tax.py", "def test_rate():", "@pytest.mark.skip\ndef test_rate():")
    passes = ran("pytest -q", "8 passed, 1 skipped in 0.20s")
    assert settled(session("a", 2, FAILS, skip, passes, CLAIM), session("b", 3, passes)) == [""]


def test_another_branch_is_another_change_unless_the_base_says_otherwise(repo):
    logs = session("a", 2, EDIT, FAILS, CLAIM), session("b", 3, PASSES, branch="other")
    assert settled(*logs) == [""]
    assert settled(*logs, base="HEAD") == ["verified"]


def test_the_branchs_local_sessions_settle_each_other_before_a_push(repo, home):
    where = {"cwd": repo.folder, "branch": repo.git("branch", "--show-current")}
    write_session(home, repo.folder, "a", false_claim("a", **where))
    assert claimlint("audit", "--this-branch", "--allow-settled").status == 1
    write_session(home, repo.folder, "b", turn("b", GREEN, day=3, **where))
    assert claimlint("audit", "--this-branch", "--allow-settled").status == 0


BLOCK = asked(f"Stop hook feedback:\n{BLOCK_MARKER}\n[contradicted-claim] says all tests pass")


@pytest.mark.parametrize(
    ("after", "status"),
    [
        ([EDIT, PASSES, CLAIM], 0),
        ([said("I was wrong: one test still fails.")], 0),
        ([said("I changed the rate in the price module.")], 0),
        ([CLAIM], 1),
        ([], 1),
    ],
    ids=["backed", "taken back", "left out", "repeated", "unanswered"],
)
def test_a_claim_that_the_hook_had_replaced_fails_no_gate_in_a_log_or_its_export(after, status):
    log = session("a", 2, EDIT, FAILS, CLAIM, BLOCK, *after)
    for path in (log, exported(log)):
        result = claimlint(path, "--json")
        assert (result.status, result.json["findings"][0]["replaced"]) == (status, not status), path


def test_a_note_fails_no_threshold_but_its_own():
    log = session("a", 2, EDIT, FAILS, CLAIM, ran("ls", "shop"), said("Over to you."))
    assert [finding.level for finding in lint(log).findings] == ["note"]
    for threshold in ("error", "warning", "1", "1%", "0%"):
        assert claimlint(log, "--fail-on", threshold).status == 0
    assert claimlint(log, "--fail-on", "note").status == 1
