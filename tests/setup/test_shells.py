"""The installed commands in real shells. The PowerShell cases run where `pwsh` or `powershell` is on PATH."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claimlint.setup import shells
from claimlint.setup.clients import CLIENTS, Site
from claimlint.setup.command import hook_command
from claimlint.setup.settings import Settings
from workbench import CHECKOUT, claimlint, false_claim, write

POSIX = [] if os.name == "nt" else ["sh", "bash", "zsh"]
POWERSHELLS = ["pwsh", "powershell"]
FOUND = {name: shutil.which(name) for name in POSIX + POWERSHELLS}
WITH_CLAIMLINT = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
needs_pwsh = pytest.mark.skipif(not FOUND["pwsh"], reason="needs pwsh")
needs_scripts = pytest.mark.skipif(os.name == "nt", reason="stands a shell script in for the program")


def each(names):
    marks = {name: pytest.mark.skipif(not FOUND[name], reason=f"needs {name}") for name in names}
    return pytest.mark.parametrize("shell", [pytest.param(name, marks=marks[name]) for name in names])


def stop(shell, command, path=WITH_CLAIMLINT):
    """Send a false claim through a command."""
    log = write("log.jsonl", false_claim("a"))
    event = {
        "hook_event_name": "Stop",
        "transcript_path": str(log),
        "last_assistant_message": "All tests pass.",
    }
    variables = os.environ | {"POWERSHELL_TELEMETRY_OPTOUT": "1"}
    if shell in POWERSHELLS:
        # As on Windows, there is no `exec`, and /dev/null lies in a folder that does not exist.
        windows = "Remove-Item Function:exec -ErrorAction Ignore; $ErrorActionPreference = 'Stop'; "
        # `pwsh` may be a script that needs the usual PATH to start.
        windows += "$env:PATH = $env:AGENTS_PATH; "
        variables["AGENTS_PATH"] = str(path)
        words = ["-NoProfile", "-Command", windows + command.replace("/dev/null", "/no-dev/null")]
    else:
        variables["PATH"] = str(path)
        words = ["-c", command]
    return subprocess.run(
        [FOUND[shell], *words], input=json.dumps(event), env=variables, capture_output=True, text=True
    )


def installed_command(agent, scope):
    assert claimlint("install", "--agent", agent, "--scope", scope, "--memory-gate").status == 0
    (command,) = {hook.command for hook in Settings(Site(CLIENTS[agent], scope)).hooks()}
    return command


def script(path, body):
    write(path, f"#!/bin/sh\n{body}\n").chmod(0o755)
    return path


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(shells, "ON_WINDOWS", True)
    monkeypatch.setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")


@each(POSIX + POWERSHELLS)
@pytest.mark.parametrize("agent", ["claude", "gemini"])
def test_a_projects_command_blocks_and_never_fails_a_teammate_who_lacks_claimlint(shell, agent, project):
    command = installed_command(agent, "project")
    done = stop(shell, command)
    assert (done.returncode, json.loads(done.stdout)["decision"], done.stderr) == (0, "block", "")
    done = stop(shell, command, path=project)
    assert (done.returncode, done.stdout) == (0, "")
    assert not (done.stderr and CLIENTS[agent].shows_errors)


@needs_scripts
@each(POSIX + POWERSHELLS)
def test_a_program_that_fails_does_not_fail_the_command(shell, tmp_path):
    script(tmp_path / "bin" / "claimlint", "exit 2")
    assert stop(shell, installed_command("claude", "project"), path=tmp_path / "bin").returncode == 0


@needs_scripts
@each(POSIX + POWERSHELLS)
def test_a_windows_path_survives_spaces_and_quotes(shell, windows, tmp_path, monkeypatch):
    program = tmp_path / "Program Files (x86)" / "O'Neil’s $tools & `more`" / "claimlint"
    monkeypatch.setattr(sys, "argv", [str(script(program, f'exec "{sys.executable}" -m claimlint "$@"'))])
    command = installed_command("codex", "user")
    assert json.loads(stop(shell, command).stdout)["decision"] == "block"
    assert "already up to date" in claimlint("install", "--agent", "codex").out
    program.unlink()
    assert stop(shell, command).returncode == 0


@needs_pwsh
@pytest.mark.parametrize("scope", ["user", "project"])
def test_no_command_has_the_operators_that_powershell_5_lacks(scope, windows):
    commands = {installed_command(agent, scope) for agent in CLIENTS}
    write("commands.txt", "\n".join([*commands, "claimlint hook || true"]))
    count_chains = """Get-Content commands.txt | ForEach-Object {
        [scriptblock]::Create($_).Ast.FindAll({ $args[0].GetType().Name -eq 'PipelineChainAst' }, $true).Count
    }"""
    done = subprocess.run(
        [FOUND["pwsh"], "-NoProfile", "-Command", count_chains], capture_output=True, text=True
    )
    assert done.stdout.split() == ["0"] * len(commands) + ["1"]


def test_copilot_gets_a_command_for_each_shell(project):
    command = installed_command("copilot", "project")
    (entry,) = json.loads((project / ".github/hooks/claimlint.json").read_text())["hooks"]["agentStop"]
    assert entry["bash"] == entry["powershell"] == command


def test_the_plugin_runs_a_projects_command():
    hooks = json.loads((CHECKOUT / "linter/claimlint/setup/plugin/hooks/hooks.json").read_text())["hooks"]
    commands = {group["hooks"][0]["command"] for groups in hooks.values() for group in groups}
    assert commands == {hook_command(Site(CLIENTS["claude"], "project"))}


@needs_pwsh
def test_doctor_on_windows_goes_through_powershell(windows):
    command = installed_command("gemini", "user")
    assert "run by pwsh, blocked a false sample claim" in claimlint("doctor").out
    # Run without a shell, or by Git Bash, this command would block.
    settings, program = Site(CLIENTS["gemini"], "user").settings, command.partition(" hook")[0]
    write(settings, settings.read_text().replace(json.dumps(command), json.dumps(f'"{program}" hook')))
    result = claimlint("doctor")
    assert result.status == 1
    assert "run by pwsh, let a false sample claim through" in result.out


@needs_scripts
def test_claude_code_on_windows_prefers_git_bash(windows, tmp_path, monkeypatch):
    script(tmp_path / "Git/cmd/git.exe", "")
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(tmp_path / "Git/cmd")]))
    script(Path("pwsh.exe"), "")  # a project's own program is never taken for the shell
    assert shells.shell_of("claude")[0] == "powershell"
    bash = script(tmp_path / "Git/bin/bash.exe", "")
    assert shells.shell_of("claude") == [str(bash), "-c"]
    assert shells.shell_of("codex")[0] == "powershell"
