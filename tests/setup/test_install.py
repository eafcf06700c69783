import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from claimlint.setup.changes import Document, FileEdit
from claimlint.setup.clients import CLIENTS, Site
from claimlint.support.errors import ClaimlintError
from workbench import claimlint, false_claim, true_claim, write, write_session

THEIRS = {
    "model": "größer",
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "say done && claimlint hook"}]}],
        "Notification": [],
    },
    "permissions": {"allow": ["Bash(ls)"]},
}
EVERYTHING = ("--memory-gate", "--note", "--pressure")
SITES = [Site(client, scope) for client in CLIENTS.values() for scope in client.settings]
needs_sh = pytest.mark.skipif(os.name == "nt", reason="runs the command in a POSIX shell")


def files_in(*folders):
    """Without claimlint's own data and cache."""
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in paths if not {".cache", ".local"} & set(path.parts)}


def hooks_in(path):
    return json.loads(path.read_bytes())["hooks"]


def stop_command(path):
    return hooks_in(path)["Stop"][-1]["hooks"][0]["command"]


def send_false_claim(command, **variables):
    log = write("log.jsonl", false_claim("a"))
    event = {
        "hook_event_name": "Stop",
        "transcript_path": str(log),
        "last_assistant_message": "All tests pass.",
    }
    shell = ["/bin/sh", "-c", command]
    return subprocess.run(
        shell, input=json.dumps(event), env=os.environ | variables, capture_output=True, text=True
    )


@pytest.mark.parametrize("site", SITES, ids=str)
def test_install_is_idempotent_and_uninstall_leaves_nothing(site, home, project):
    where = ("--agent", site.client.name, "--scope", site.scope)
    assert claimlint("install", *where, *EVERYTHING).status == 0
    first = files_in(home, project)
    assert "claimlint hook" in site.settings.read_text()
    assert all(path.is_relative_to(home if site.scope == "user" else project) for path in first)
    assert "already up to date" in claimlint("install", *where).out
    assert files_in(home, project) == first
    assert f"{site}: installed (stop" in claimlint("status").out
    assert claimlint("uninstall", *where).status == 0
    assert files_in(home, project) == {}
    assert "not installed" in claimlint("status").out
    assert "Nothing is installed" in claimlint("uninstall", *where).out


@pytest.mark.parametrize(
    ("agent", "variable", "name", "event"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json", "SubagentStop"),
        ("codex", "CODEX_HOME", "hooks.json", "Stop"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json", "AfterAgent"),
        ("copilot", "COPILOT_HOME", "hooks/claimlint.json", "agentStop"),
    ],
)
def test_an_agents_home_variable_is_honoured(agent, variable, name, event, home, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, str(tmp_path / "other home"))
    claimlint("install", "--agent", agent)
    assert event in hooks_in(tmp_path / "other home" / name)
    assert files_in(home) == {}


def test_without_an_agent_named_it_serves_those_in_use_and_says_that_codex_needs_trust(home):
    (home / ".codex").mkdir()
    assert "until you trust it" in claimlint("install").out
    assert not (home / ".claude").exists()
    assert "trust" not in claimlint("install").out


def test_a_scope_that_the_agent_lacks_is_refused():
    result = claimlint("install", "--agent", "codex", "--scope", "local")
    assert result.status == 2
    assert "Codex has no local scope" in result.err


@pytest.mark.parametrize(
    ("encoding", "end", "indent"), [("utf-8", "\n", 2), ("utf-8-sig", "\r\n", 4), ("utf-16", "\r\n", "\t")]
)
def test_everything_else_is_kept_and_backed_up(settings, encoding, end, indent):
    before = f"{json.dumps(THEIRS, indent=indent, ensure_ascii=False)}\n".replace("\n", end).encode(encoding)
    write(settings, before)
    backup = claimlint("install").out.partition("backup: ")[2].splitlines()[0]
    assert Path(backup).read_bytes() == before
    assert hooks_in(settings)["Stop"][:-1] == THEIRS["hooks"]["Stop"]
    claimlint("uninstall")
    assert settings.read_bytes() == before


@needs_sh
def test_a_linked_settings_file_stays_a_link_and_keeps_its_permissions(settings, tmp_path):
    target = write(tmp_path / "dotfiles" / "claude.json", json.dumps(THEIRS))
    target.chmod(0o600)
    settings.parent.mkdir()
    settings.symlink_to(target)
    claimlint("install")
    assert settings.is_symlink()
    assert "SubagentStop" in hooks_in(target)
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_leaves_the_file_whole(settings, monkeypatch):
    write(settings, json.dumps(THEIRS))
    before, replace = files_in(settings.parent), os.replace

    def full_disk(draft, target):
        if os.path.basename(target) == settings.name:
            raise OSError(28, "No space left on device")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", full_disk)
    result = claimlint("install")
    assert result.status == 2
    assert "No space left" in result.err
    assert files_in(settings.parent) == before


def test_a_file_that_changed_meanwhile_is_not_overwritten(settings):
    change = FileEdit(Document(write(settings, "{}")), "ours")
    write(settings, '{"model": "new"}')
    with pytest.raises(ClaimlintError, match="changed meanwhile"):
        change.apply()
    assert "new" in settings.read_text()


@pytest.mark.parametrize("command", ["install", "uninstall"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"model": ', "not valid JSON"),
        ("// mine\n{}", "not valid JSON"),
        (b'{"model": "\xe9"}', "not valid JSON"),
        ("[]", "not a JSON object"),
        ('{"hooks": []}', "`hooks` is not an object"),
        ('{"a": 1, "a": 2}', "appears twice"),
    ],
)
def test_settings_that_do_not_parse_are_refused_and_the_other_agents_are_served(
    home, command, content, cause
):
    if command == "uninstall":
        claimlint("install", "--agent", "gemini")
    (home / ".gemini").mkdir(exist_ok=True)
    path = write(home / ".codex" / "hooks.json", content)
    before = files_in(path.parent)
    result = claimlint(command)
    assert result.status == 2
    assert f"{path}: " in result.err
    assert cause in result.err
    assert files_in(path.parent) == before
    assert (home / ".gemini" / "settings.json").exists() == (command == "install")


def test_a_dry_run_changes_nothing_and_replays_the_history(home, project):
    write_session(home, project, "one", true_claim("a") + false_claim("b") + true_claim("c"))
    before = files_in(home)
    shown = claimlint("install", "--dry-run").out
    assert "would have blocked 1 of 3 turns" in shown
    assert '"SubagentStop"' in shown
    assert files_in(home) == before
    assert not (home / ".local").exists()
    claimlint("install")
    before = files_in(home)
    assert "would remove" in claimlint("uninstall", "--dry-run").out
    assert files_in(home) == before


@needs_sh
def test_the_command_survives_spaces_and_follows_an_installation_that_moved(settings, tmp_path, monkeypatch):
    for folder in ("old tools", "Robin's $tools"):
        script = write(
            tmp_path / folder / "claimlint", f'#!/bin/sh\nexec "{sys.executable}" -m claimlint "$@"\n'
        )
        script.chmod(0o755)
        monkeypatch.setattr(sys, "argv", [str(script)])
        claimlint("install")
    assert len(hooks_in(settings)["Stop"]) == 1
    assert json.loads(send_false_claim(stop_command(settings)).stdout)["decision"] == "block"
    script.unlink()
    done = send_false_claim(stop_command(settings))
    assert (done.returncode, done.stdout) == (0, "")


def test_parts_are_switched_one_at_a_time(settings):
    claimlint("install")
    assert "(stop, skills)" in claimlint("status").out
    claimlint("install", "--memory-gate", "--no-skills")
    claimlint("install", "--pressure")
    assert "(stop, memory-gate, pressure)" in claimlint("status").out
    assert stop_command(settings).count("--pressure") == 1
    claimlint("install", "--no-pressure", "--no-memory-gate")
    assert list(hooks_in(settings)) == ["Stop", "SubagentStop"]
    assert list(files_in(settings.parent)) == [settings]


def test_the_users_own_instructions_and_skills_are_kept(home):
    notes = write(home / ".claude" / "CLAUDE.md", "Use tabs.\n")
    write(home / ".claude/skills/verify-and-report/SKILL.md", "Mine.")
    before = files_in(home)
    claimlint("install", "--note")
    assert notes.read_text().startswith("Use tabs.\n\n<!-- claimlint")
    assert (home / ".claude/skills/verify-before-reporting/SKILL.md").is_file()
    claimlint("uninstall")
    assert files_in(home) == before
