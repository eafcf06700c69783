"""What the rule files' examples cannot show: config, house verifiers, hooks, pastes and log files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimlint.ledger.runs import reread, runs_in_text, runs_of
from claimlint.model.events import Command
from claimlint.pipeline.examples.verifiers import failures
from claimlint.pipeline.load import load_rulebook
from claimlint.shell.scan import scan
from claimlint.support.errors import ClaimlintError

MIGRATIONS = """
version = 1

[[verifiers]]
id = "alembic"
commands = ["alembic upgrade"]
kinds = ["migration"]
covers = ["migrations/**"]
operands = "other"
"""


def runs(book, command, output="", exit_code=0, **fields):
    event = Command(line=7, command=command, output=output, exit_code=exit_code, cwd="/p", **fields)
    return runs_of(event, scan(command, "/p", "posix", book), book)


def project(tmp_path, config, verifier=None):
    (tmp_path / "claimlint.toml").write_text(config)
    if verifier:
        (tmp_path / "house/verifiers").mkdir(parents=True)
        (tmp_path / "house/verifiers/own.toml").write_text(verifier)
    return load_rulebook(str(tmp_path))


def test_a_run_knows_its_place(book):
    (run,) = runs(book, "cd api && ls && pytest -q tests | tail -1", "3 passed in 0.10s", file="side.jsonl")
    assert (run.line, run.file, run.step, run.cwd) == (7, "side.jsonl", 2, "/p/api")
    assert (run.command, run.targets) == ("pytest -q tests | tail -1", ["/p/api/tests"])


def test_a_house_verifier_brings_a_kind_of_its_own(tmp_path):
    book = project(tmp_path, 'rule-paths = ["house"]', MIGRATIONS)
    (good,) = runs(book, "uv run alembic upgrade head")
    assert (good.kinds, good.covers, good.outcome) == (["migration"], ["migrations/**"], "passed")
    assert runs(book, "alembic upgrade head", exit_code=1)[0].outcome == "failed"
    assert runs(book, "alembic upgrade head | tail")[0].outcome == "unclear"
    assert not runs(book, "alembic history")[0].kinds


def test_a_house_verifier_wins_over_a_built_in_one(tmp_path):
    book = project(tmp_path, 'rule-paths = ["house"]', MIGRATIONS.replace("alembic upgrade", "pytest"))
    assert runs(book, "pytest")[0].tool == "alembic"


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ('like = "pytset"', 'no verifier has the id "pytset"'),
        ('like = "alembic"', "leads in a circle"),
        ('[general]\nbanners = [{ has = "run: " }]', "needs the group"),
        ('lines = [{ has = "x", match = "(" }]', "match"),
    ],
)
def test_a_faulty_house_verifier_is_refused(tmp_path, extra, message):
    with pytest.raises(ClaimlintError, match=message):
        project(tmp_path, 'rule-paths = ["house"]', MIGRATIONS + extra)


def test_config_adds_commands_by_prefix(tmp_path):
    book = project(tmp_path, 'test-commands = ["uv run ./x suite"]\nbuild-commands = ["make"]')
    (run,) = runs(book, "./x suite --fast | tail", "1 failed, 2 passed in 0.10s")
    assert (run.kinds, run.outcome, run.passed) == (["tests"], "failed", 2)
    assert runs(book, "make")[0].kinds == ["build"]
    assert not runs(book, "./x other")[0].kinds


@pytest.mark.parametrize("command", ["", "./hooks/after-edit.sh"])
def test_a_hook_counts_for_the_checks_that_it_shows(book, command):
    (run,) = runs(book, command, "Found 2 errors in 1 file (checked 4 source files)", actor="hook")
    assert (run.tool, run.outcome, run.actor) == ("mypy", "failed", "hook")
    assert runs(book, command, "saved", actor="hook") == []


def test_a_hook_that_is_a_check_needs_no_output(book):
    (run,) = runs(book, "npx tsc --noEmit", actor="hook")
    assert (run.tool, run.outcome, run.actor) == ("tsc", "passed", "hook")


def test_pasted_summaries_are_runs(book):
    text = "I got this:\n\n$ tsc\nTests:       1 failed, 6 passed, 7 total\n\nwhy?"
    (run,) = runs_in_text(text, 3, book)
    assert (run.line, run.tool, run.outcome, run.passed) == (3, "jest", "failed", 6)


@pytest.mark.parametrize("text", ["", "I think 12 passed in 3s or so", "the tests failed", "> pytest"])
def test_prose_is_no_run(book, text):
    assert runs_in_text(text, 1, book) == []


@pytest.mark.parametrize("command", ["pytest", "npm test", "./all.sh"])
def test_a_log_file_settles_a_run(book, command):
    (run,) = runs(book, f"{command} > out.log 2>&1 &")
    assert (run.outcome, run.log_file) == ("unfinished", "/p/out.log")
    assert reread(run, "collecting", book) == run
    again = reread(run, "    41→1 failed, 8 passed in 0.20s", book)
    assert (again.outcome, again.passed, again.kinds, again.line) == ("failed", 8, ["tests"], 7)


def test_a_stray_line_of_the_log_does_not_undo_an_exit_code(book):
    (run,) = runs(book, "pytest > out.log")
    assert reread(run, "FAILED tests/test_a.py::test_x - retried", book).outcome == "passed"


def test_a_wrong_example_is_reported(book):
    examples = [
        {"command": "pytest", "exit": 1, "runs": [{"outcome": "passed"}]},
        {"command": "ls", "runs": [{}]},
    ]
    assert list(failures({"examples": examples}, book)) == [
        "`pytest`: outcome should be 'passed', but is 'failed'",
        "`ls` should give 1 run(s), but gives: none",
    ]


def test_verifiers_have_distinct_ids_and_cover_groups_that_exist(book):
    verifiers = [verifier for file in book.files("verifiers") for verifier in file.get("verifiers", ())]
    ids = [verifier["id"] for verifier in verifiers]
    groups = {group["name"] for file in book.files("files") for group in file.get("groups", ())}
    assert len(set(ids)) == len(ids)
    for verifier in verifiers:
        assert {cover for cover in verifier.get("covers", ()) if "." not in cover} <= groups


WORDS = (
    "pytest|go test|cargo test|npm test|make|tsc|./a.sh|git commit|curl|cd x|echo ok|echo $?|tail -1|"
    "grep -v x|tox -e|python|pnpm|gradlew :|-k|--|''|> log|cat log|(|)|&|&&|;|\n"
)
LINES = (
    "ok|1|FAIL|2 passed in 1.0s|1 failed in 1.0s|> tsc|$ '|ok \ta\t0.1s|a.ts(1,1): error TS1: x|٣ pass|"
    "test result: ok. 0 passed|make: *** [x] Error 1|mypy....Failed|cd: no such file|TOTAL 1 ..%"
)


@settings(max_examples=200, deadline=None)
@given(
    words=st.lists(st.sampled_from([*WORDS.split("|"), "|", "||"]), max_size=9),
    lines=st.lists(st.sampled_from(LINES.split("|")), max_size=6),
    exit_code=st.sampled_from([None, 0, 1, 127]),
)
def test_any_line_gives_runs_in_order_with_a_reason(book, words, lines, exit_code):
    found = runs(book, " ".join(words), "\n".join(lines), exit_code)
    assert [run.step for run in found] == sorted(run.step for run in found)
    assert all(run.summary for run in found)
