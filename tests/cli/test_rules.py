from pathlib import Path

import pytest

from claimlint.cli.main import run
from claimlint.rulebook.locations import builtin_folder

STALE = Path(builtin_folder(), "checks", "stale-evidence.toml").read_text("utf-8")
RENAMED = STALE.replace('id = "stale-evidence"', 'id = "house-rule"')
STEP = "\n[[examples]]\nfinds = true\nstory = [{ %s }]"


@pytest.fixture
def rules(capsys):
    """Runs `claimlint rules ...` in a project that has the given files."""
    Path("mine").mkdir()

    def invoke(*args, files=None):
        for name, text in {"claimlint.toml": 'rule-paths = ["mine"]', **(files or {})}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, "utf-8")
        status = run(["rules", *args])
        return status, "".join(capsys.readouterr())

    return invoke


def levels(listing):
    return dict(line.split()[:2] for line in listing.splitlines())


def test_list_shows_the_levels_in_force(rules):
    config = 'rule-paths = ["mine"]\nignore = ["stale-evidence"]\nlevels.house-rule = "error"'
    _, output = rules("list", files={"claimlint.toml": config, "mine/checks/house.toml": RENAMED})
    assert levels(output).items() >= {"house-rule": "error", "stale-evidence": "off"}.items()


def test_show_explains_the_file_that_replaced_a_built_in_one(rules):
    mine = STALE.replace('level = "warning"', 'level = "note"')
    status, output = rules("show", "stale-evidence", files={"mine/checks/stale-evidence.toml": mine})
    assert status == 0
    assert "Level: note." in output
    assert "agent says" in output
    assert f"Defined in {Path('mine/checks/stale-evidence.toml').absolute()}" in output


def test_show_suggests_an_id(rules):
    status, output = rules("show", "stale-evidense")
    assert status == 2
    assert 'did you mean "stale-evidence"' in output


@pytest.mark.parametrize("path", ["draft", "draft/checks", "draft/checks/stale-evidence.toml"])
def test_a_draft_is_tested_whatever_the_config_switches_off(rules, path):
    files = {"claimlint.toml": 'ignore = ["*"]', "draft/checks/stale-evidence.toml": STALE}
    assert rules("test", path, files=files) == (0, "1 rule file: every example holds.\n")


def test_a_failing_example_is_named(rules):
    wrong = STALE.replace("finds = true", "finds = false", 1)
    status, output = rules("test", "mine", files={"mine/checks/stale-evidence.toml": wrong})
    assert status == 1
    assert output.startswith(f"{Path('mine/checks/stale-evidence.toml')}: ")
    assert output.endswith("1 rule file: 1 failing example.\n")


@pytest.mark.parametrize(("path", "expected"), [("mine", "no rule files"), ("absent", "no such file")])
def test_nothing_to_test_is_no_success(rules, path, expected):
    status, output = rules("test", path)
    assert status == 2
    assert f"{path}: {expected}" in output


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("checks/a.toml", RENAMED.replace("summary =", "sumary ="), 'key "sumary" (did you mean "summary"?)'),
        (
            "checks/a.toml",
            RENAMED.replace('"warning"', '"fatal"'),
            'level: unknown value "fatal". Choose from',
        ),
        ("checks/a.toml", RENAMED.replace("version = 1", "version = 7"), "it has version 7"),
        ("checks/a.toml", RENAMED.replace('message = "', 'message = "{nonsense}'), "nonsense"),
        ("checks/a.toml", "", 'the key "version" is missing'),
        ("checks/a.toml", STALE, 'id: "stale-evidence" is taken by'),
        ("checks/a.toml", 'summary = "\\d+"', "'single quotes'"),
        ("checks/a.toml", RENAMED + STEP % "", "story[1]: needs exactly one of the keys user, say"),
        ("checks/a.toml", RENAMED + STEP % 'say = "", run = ""', "story[1]: needs exactly one of the keys"),
        (
            "actions/a.toml",
            "version = 1\n[[actions]]\nfailed = ['(']",
            'failed[1]: "(" is not a valid regular',
        ),
        ("check/a.toml", RENAMED, 'unknown folder "check" (did you mean "checks"?)'),
        ("a.toml", RENAMED, 'unknown folder "mine"'),
    ],
    ids=[
        "key",
        "value",
        "version",
        "placeholder",
        "empty",
        "id",
        "backslash",
        "neither",
        "both",
        "regex",
        "folder",
        "loose",
    ],
)
def test_a_bad_rule_file_is_named_with_its_mistake(rules, name, text, expected):
    status, output = rules("list", files={f"mine/{name}": text})
    assert status == 2
    assert f"{Path('mine', name)}: " in output
    assert expected in output


def test_an_editors_hidden_files_are_passed_over(rules):
    assert rules("list", files={"mine/checks/.#a.toml": "[", "mine/checks/a.toml~": "["})[0] == 0
