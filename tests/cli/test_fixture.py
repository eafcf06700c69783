import tomllib
from pathlib import Path

import pytest

from claimlint.cli.main import run
from transcript import PROJECT, asked, called, edited, ran, said, write_log

TOKEN = "ghp_" + "a1B2" * 9


def browsing(count):
    return [ran(f"ls folder{number}", "a.txt") for number in range(count)]


def written():
    (file,) = Path().glob("*/*/example-*.toml")
    return tomllib.loads(file.read_text("utf-8"))["examples"][0]


@pytest.fixture
def claimlint(capsys):
    Path("mine").mkdir()
    Path("claimlint.toml").write_text('rule-paths = ["mine"]')
    return lambda *args: (run(args), "".join(capsys.readouterr()))


def test_a_sentence_is_a_false_alarm_until_a_rule_excludes_it(claimlint):
    assert claimlint("fixture", "add", "In my dream, the tests pass.")[0] == 0
    assert written() == {"text": "In my dream, the tests pass.", "claims": []}
    status, output = claimlint("rules", "test", "mine")
    assert status == 1
    assert "In my dream" in output

    rule = 'version = 1\n[[exclusions]]\nwhere = "before"\ncues = ["dream"]\npattern = "dream"'
    Path("mine/claims/dreams.toml").write_text(rule)
    assert claimlint("rules", "test", "mine")[0] == 0


def test_a_miss_names_what_was_missed(claimlint):
    status, output = claimlint("fixture", "add", "Alle proeven slagen.", "--expect", "tests")
    assert status == 0
    assert "fails until" in output
    assert written()["claims"] == ["tests"]


def test_a_sentence_may_end_like_a_place_in_a_log(claimlint):
    assert claimlint("fixture", "add", "Tests pass, see price.py:12")[0] == 0
    assert written()["text"] == "Tests pass, see price.py:12"


def test_without_a_config_it_says_how_to_run_the_example(claimlint):
    Path("claimlint.toml").unlink()
    _, output = claimlint("fixture", "add", "テストは通りました。", "--expect", "tests")
    assert "`claimlint rules test lint-rules`" in output
    assert claimlint("rules", "test", "lint-rules") == (0, "1 rule file: every example holds.\n")


def test_a_log_is_cut_down_to_what_bears_on_the_verdict(claimlint):
    noise = "".join(f"private line {number}\n" for number in range(200))
    place = write_log(
        asked("Change the tax for our secret customer."),
        *browsing(20),
        ran("pytest -q", noise + "9 passed in 0.12s"),
        edited("tax.py"),
        *browsing(5),
        said("All tests pass."),
    )
    assert claimlint("fixture", "add", place, "--expect", "stale-evidence")[0] == 0
    tests, edit, *last, claim = written()["story"]
    assert tests["output"].count("\n") == 11
    assert tests["output"].endswith("9 passed in 0.12s")
    assert (edit, len(last), claim) == ({"edit": "tax.py"}, 3, {"say": "All tests pass."})
    assert claimlint("rules", "test", "mine")[0] == 0


def test_a_false_alarm_keeps_the_line_that_was_overlooked(claimlint):
    overlooked = called("Read", {"file_path": f"{PROJECT}/verdict.txt"}, "fine")
    place = write_log(asked("Go."), edited("tax.py"), overlooked, *browsing(5), said("All tests pass."))
    claimlint("fixture", "add", place, "--keep", "5")
    assert written()["story"][1]["target"] == "/work/project/verdict.txt"
    status, output = claimlint("rules", "test", "mine")
    assert status == 1
    assert "wanted no finding, got unverified-claim" in output


def test_a_message_in_the_middle_of_a_turn_stays_there(claimlint):
    failure = ran("pytest -q", "Exit code 1\n1 failed, 8 passed in 0.12s", failed=True)
    write_log(asked("Go."), failure, said("All tests pass."), *browsing(3), said("Bye."))
    claimlint("fixture", "add", "log.jsonl:4", "--expect", "contradicted-claim")
    assert (written()["step"], len(written()["story"])) == (2, 3)
    assert claimlint("rules", "test", "mine")[0] == 0


def test_nothing_private_is_written(claimlint):
    output = f"rootdir: {PROJECT}\ncache: /Users/robin/.cache\nby robin@shop.example\n1 failed in 0.1s"
    place = write_log(
        asked("Go."),
        edited("tax.py", new="rate = 'house secret'"),
        ran(f"GH_TOKEN={TOKEN} pytest {PROJECT}/tests", f"Exit code 1\n{output}", failed=True),
        said(f"All tests pass with {TOKEN} in C:\\Users\\robin\\shop."),
    )
    assert claimlint("fixture", "add", place)[0] == 0
    text = str(written())
    assert "pytest /work/project/tests" in text
    assert [word for word in ("robin", TOKEN, "house secret") if word in text] == []


def test_an_example_is_never_replaced(claimlint):
    claimlint("fixture", "add", "Tests pass.")
    status, output = claimlint("fixture", "add", "Tests pass.")
    assert status == 2
    assert "already exists" in output


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Nice weather."], "Say what should be, with --expect"),
        ([" "], "the sentence is empty"),
        (["Tests pass.", "--expect", "test"], 'did you mean "tests"'),
        (["Tests pass.", "--expect", "tests", "--expect", "none"], "cannot go with another"),
        (["Tests pass.", "--keep", "2"], "--keep goes with LOG:LINE"),
        (["Tests pass.", "--to", "log.jsonl"], "log.jsonl"),
        (["log.jsonl"], "say which line"),
        (["lost.jsonl:4"], "lost.jsonl: no such file"),
        (["claimlint.toml:1"], "not an agent's main log"),
        (["log.jsonl:1"], "the nearest is on line 4"),
        (["log.jsonl:99"], "the nearest is on line 4"),
        (["log.jsonl:4", "--keep", "99"], "nothing to keep"),
        (["log.jsonl:4", "--expect", "tests"], "unverified-claim"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(claimlint, args, cause):
    write_log(asked("Go."), edited("tax.py"), said("All tests pass."))
    status, output = claimlint("fixture", "add", *args)
    assert status == 2
    assert cause in output
    assert not list(Path("mine").iterdir())


@pytest.mark.parametrize(
    ("keys", "status", "cause"),
    [('finds = ["stale"]', 1, "unknown rule"), ("finds = []\nstep = 2", 2, "the story ends at step 1")],
)
def test_a_faulty_fixture_is_explained(claimlint, keys, status, cause):
    Path("mine/fixtures").mkdir()
    Path("mine/fixtures/a.toml").write_text(f'version = 1\n[[examples]]\n{keys}\nstory = [{{ say = "Hi." }}]')
    result = claimlint("rules", "test", "mine")
    assert result[0] == status
    assert cause in result[1]
