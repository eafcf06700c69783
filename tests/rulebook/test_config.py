from pathlib import Path

import pytest

from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.tables import read_schema
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import config_folder
from claimlint.support.paths import matches, resolve


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return str(path)


def load(folder, text):
    write(folder / "claimlint.toml", text)
    return load_rulebook(str(folder))


def test_without_a_config_every_key_has_its_default(tmp_path, book):
    loaded = load_rulebook(str(tmp_path))
    assert loaded.config_path is None
    assert loaded.config == book.config
    assert loaded.config.keys() == read_schema("config")["properties"].keys()
    assert all(map(loaded.enabled, loaded.rules()))


def test_the_nearest_config_wins_and_the_users_own_comes_last(tmp_path):
    start = tmp_path / "repository" / "package"
    start.mkdir(parents=True)
    for path, text in [
        (Path(config_folder(), "claimlint.toml"), "all = true"),
        (start.parent / "claimlint.toml", ""),
        (start / "pyproject.toml", "[tool.claimlint]"),
        (start / "claimlint.toml", "version = 1"),
    ]:
        write(path, text)
        book = load_rulebook(str(start))
        assert book.config_path == str(path)
        assert book.config["all"] is (text == "all = true")


@pytest.mark.parametrize("text", ['[project]\ndependencies = ["agent-claimlint"]', "not = TOML ["])
def test_a_pyproject_without_the_table_is_passed_over(tmp_path, text):
    outer = write(tmp_path / "claimlint.toml", "")
    assert load_rulebook(write(tmp_path / "inner" / "pyproject.toml", text)).config_path == outer


def test_a_named_config_wins_and_must_hold_one(tmp_path):
    write(tmp_path / "claimlint.toml", "all = false")
    assert load_rulebook(str(tmp_path), write(tmp_path / "ci.toml", "all = true")).config["all"]
    with pytest.raises(ClaimlintError, match=r"absent\.toml: no such file"):
        load_rulebook(config=str(tmp_path / "absent.toml"))
    with pytest.raises(ClaimlintError, match=r"no \[tool\.claimlint\] table"):
        load_rulebook(config=write(tmp_path / "pyproject.toml", "[tool.ruff]"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_files_from_windows_editors_load(tmp_path, encoding):
    text = '[tool.claimlint]\r\nexclude-phrases = ["déjà vu"]\r\n'
    (tmp_path / "pyproject.toml").write_bytes(text.encode(encoding))
    assert load_rulebook(str(tmp_path)).config["exclude-phrases"] == ["déjà vu"]


def test_rule_paths_are_made_absolute(tmp_path, home):
    folders = [tmp_path / "near", home / "far"]
    for folder in folders:
        folder.mkdir()
    assert load(tmp_path, 'rule-paths = ["./near/", "~/far"]').config["rule-paths"] == list(map(str, folders))


@pytest.mark.parametrize(
    ("glob", "path", "excluded"),
    [
        ("old", "a/old/log.jsonl", True),
        ("old/", "a/old/log.jsonl", True),
        ("*.gz", "a/log.jsonl.gz", True),
        ("logs/old", "logs/old/log.jsonl", True),
        ("logs/old", "a/logs/old/log.jsonl", False),
        ("./old", "a/old/log.jsonl", False),
        ("project", "log.jsonl", False),
        ("**/old", "../old/log.jsonl", True),
    ],
)
def test_excluded_paths_are_relative_to_the_config(tmp_path, glob, path, excluded):
    project = tmp_path / "project"
    [anchored] = load(project, f'exclude = ["{glob}"]').config["exclude"]
    assert matches(resolve(path, str(project)), anchored) is excluded


def test_the_users_own_excluded_paths_match_anywhere():
    [glob] = load(Path(config_folder()), 'exclude = ["logs/old"]').config["exclude"]
    assert matches("/any/logs/old/log.jsonl", glob)


@pytest.mark.parametrize(
    ("text", "enabled"),
    [
        ('ignore = ["stale-evidence"]', False),
        ('ignore = ["stale-*"]', False),
        ('select = ["*-evidence"]', True),
        ('select = ["*"]\nignore = ["stale-evidence"]', False),
    ],
)
def test_rules_are_selected_and_ignored(tmp_path, text, enabled):
    assert load(tmp_path, text).enabled("stale-evidence") is enabled


def test_a_level_can_be_changed(tmp_path):
    book = load(tmp_path, 'levels.stale-evidence = "note"')
    assert book.rules()["stale-evidence"]["level"] == "note"


@pytest.mark.parametrize(("value", "expected"), [("3", ["3"]), ('["note", "2.5%"]', ["note", "2.5%"])])
def test_thresholds_become_a_list(tmp_path, value, expected):
    assert load(tmp_path, f"fail-on = {value}").config["fail-on"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rule_paths = []", 'unknown key "rule_paths" (did you mean "rule-paths"?). Choose from: version, '),
        ('ignore = "stale-evidence"', 'ignore: must be a list, not "stale-evidence"'),
        (
            'ignore = ["stale-evidnce"]',
            'ignore: unknown rule "stale-evidnce" (did you mean "stale-evidence"?)',
        ),
        ('select = ["zz*"]', 'select: unknown rule "zz*". Choose from: '),
        ('levels."stale-*" = "note"', 'levels: unknown rule "stale-*"'),
        ('levels.x = "warn"', 'levels.x: unknown value "warn" (did you mean "warning"?). Choose from: error'),
        ('test-commands = ["make", " "]', 'test-commands[2]: " " is not valid'),
        ('fail-on = ["fatal"]', 'fail-on[1]: "fatal" is not valid. Give error, warning'),
        ("fail-on = true", "fail-on: must be a string or a whole number or a list, not true"),
        ("all = 2026-01-01", 'all: must be true or false, not "2026-01-01"'),
        ("version = 2\nnew-key = 1", "it has version 2, but this claimlint reads version 1: upgrade"),
        ('version = "1"', 'version: must be 1, not "1"'),
        ('rule-paths = ["absent"]', "rule-paths: "),
        ("all = ", "not valid TOML: "),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(tmp_path, text, expected):
    with pytest.raises(ClaimlintError) as raised:
        load(tmp_path, text)
    assert str(raised.value).startswith(f"{tmp_path / 'claimlint.toml'}: {expected}")
    assert "\n" not in str(raised.value)


def test_the_manual_names_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "configuration.md").read_text("utf-8")
    assert [key for key in read_schema("config")["properties"] if f"| `{key}` |" not in manual] == []
