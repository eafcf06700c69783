"""What the rule files' examples cannot show: config, house verifiers, hooks, pastes and log files."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimlint.ledger.runs import runs_in_text, runs_of, runs_reread
from claimlint.model.events import Command, ToolUse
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


@pytest.mark.parametrize(
    ("command", "kinds"),
    [
        ("kit run lint-changed", [["lint"]]),
        ('node "$ROOT/hooks/typecheck.mjs"', [["types"]]),
        (".hooks/check.sh", [()]),
        ("kit run check-todos", []),
        ("/home/me/tests/save-notes.sh", []),
        ("echo test", []),
    ],
)
def test_a_silent_hook_goes_by_its_name(book, command, kinds):
    found = runs(book, command, actor="hook")
    assert [run.kinds for run in found] == kinds
    assert all((run.actor, run.outcome) == ("hook", "unclear") for run in found)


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


def looked_at(book, earlier, command, output):
    event = Command(line=9, command=command, output=output, exit_code=0, cwd="/p")
    return runs_reread(event, scan(command, "/p", "posix", book), earlier, book)


@pytest.mark.parametrize("command", ["pytest", "npm test", "./all.sh", "npm run check"])
def test_a_log_file_settles_a_run(book, command):
    (run,) = runs(book, f"{command} > out.log 2>&1 &")
    assert (run.outcome, run.log_file) == ("unfinished", "/p/out.log")
    assert looked_at(book, [run], "tail out.log", "collecting") == []
    read = ToolUse(line=9, name="Read", target="/p/out.log", reads_file=True)
    read.output = "    41→1 failed, 8 passed in 0.20s"
    (again,) = runs_reread(read, (), [run.replace(tick=3)], book)
    assert (again.outcome, again.passed, again.kinds) == ("failed", 8, ["tests"])
    assert (again.line, again.tick, again.starts_server) == (9, 3, False)


@pytest.mark.parametrize(
    ("command", "outcomes"),
    [
        ("grep passed /p/out.log", ["passed"]),
        ("tail -1 out.log; echo next; ./app", ["passed"]),
        ("cat stdout.log", []),
        ("./app out.log", []),
        ("tail out.log; ./app", []),
        ("echo '8 passed in 0.20s' > out.log; cat out.log", []),
    ],
)
def test_only_a_plain_look_at_the_log_counts(book, command, outcomes):
    earlier = runs(book, "pytest > out.log &")
    found = looked_at(book, earlier, command, "8 passed in 0.20s\nnext")
    assert [run.outcome for run in found] == outcomes


def test_a_log_shows_each_check_of_a_chain(book):
    earlier = runs(book, "npm test > out.log; true")
    log = "> eslint .\n\n> prettier --check .\nAll matched files use Prettier code style!"
    found = looked_at(book, earlier, "tail -4 out.log", log)
    assert [(run.tool, run.outcome) for run in found] == [
        ("eslint", "passed"),
        ("prettier", "passed"),
        ("npm", "unclear"),
    ]


def test_a_log_shows_that_a_server_crashed(book):
    earlier = runs(book, "node server.js > out.log 2>&1 &")
    (run,) = looked_at(book, earlier, "cat out.log", "Error: no port\n    at go (/p/server.js:1:7)")
    assert (run.outcome, run.crashed, run.summary) == ("failed", True, "Error: no port")


def test_a_stray_line_of_the_log_does_not_undo_an_exit_code(book):
    earlier = runs(book, "pytest > out.log")
    (run,) = looked_at(book, earlier, "grep FAIL out.log", "FAILED tests/test_a.py::test_x - retried")
    assert (run.outcome, run.failing) == ("passed", ())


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
