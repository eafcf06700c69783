import json
import os
import sys

import pytest

from workbench import claimlint, write


def examined():
    """The exit status, and the details of the checks that are not ok."""
    result = claimlint("doctor", "--json")
    assert result.json["ok"] == (result.status == 0)
    return result.status, [check["detail"] for check in result.json["checks"] if check["result"] != "ok"]


def hook_settings(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


def program(path, body):
    write(path, f"#!/bin/sh\n{body}\n").chmod(0o755)
    return f"'{path}' hook"


def test_it_fails_until_the_hook_is_installed():
    assert examined() == (1, ["not installed: run `claimlint install`"])
    claimlint("install")
    assert examined() == (0, [])
    assert "blocked a false sample claim" in claimlint("doctor").out


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
def test_it_runs_the_installed_command_and_not_itself(settings, tmp_path):
    write(settings, hook_settings(program(tmp_path / "bin" / "claimlint", "echo 'No module named x' >&2")))
    status, (detail,) = examined()
    assert status == 1
    assert detail.endswith("let a false sample claim through: No module named x")


def test_a_program_that_is_gone(settings, tmp_path):
    write(settings, hook_settings(f"{tmp_path.as_posix()}/claimlint hook"))
    status, (detail,) = examined()
    assert status == 1
    assert "cannot find" in detail


def test_a_program_that_a_project_names_is_not_run(project):
    write(project / ".claude/settings.json", hook_settings(program(project / "claimlint", "touch ran")))
    assert "not tried" in examined()[1][0]
    assert not (project / "ran").exists()


@pytest.mark.parametrize("command", ["claimlint\nhook", "$(touch${IFS}$HOME/ran)/claimlint hook"])
def test_shell_syntax_in_a_projects_command_is_not_run(command, project, home):
    write(project / ".claude/settings.json", hook_settings(command))
    assert "not tried" in examined()[1][0]
    assert not (home / "ran").exists()


def test_a_projects_command_that_fails_on_windows_is_named(project, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    write(project / ".claude/settings.json", hook_settings("claimlint hook 2>/dev/null || true"))
    again = "claimlint install --agent claude --scope project"
    assert f"the command fails in Windows PowerShell: run `{again}`" in examined()[1]
    claimlint(*again.split()[1:])
    assert examined() == (0, [])


@pytest.mark.parametrize(
    ("name", "content", "status", "cause"),
    [
        ("claimlint.toml", "colour = 1", 1, "colour"),
        ("claimlint.toml", 'hook.default = "warn"', 0, "no rule blocks"),
        (".claude/settings.local.json", '{"disableAllHooks": true}', 1, "disableAllHooks"),
        (".claude/settings.json", "{", 1, "not valid JSON"),
        (".claude/settings.json", hook_settings("claimlint hook"), 0, "speak twice"),
    ],
)
def test_it_names_what_keeps_the_hook_from_working(name, content, status, cause, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    claimlint("install")
    write(name, content)
    found, (detail,) = examined()
    assert found == status
    assert cause in detail
