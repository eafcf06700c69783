"""Agents that share their instructions or their skills through links."""

import os
from pathlib import Path

import pytest

from workbench import claimlint, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
PROJECT = ("--scope", "project")
SKILL = Path(".claude/skills/verify-and-report/SKILL.md")


def install(*agents, options=("--note",)):
    result = claimlint("install", *PROJECT, *(f"--agent={agent}" for agent in agents), *options)
    assert (result.status, result.err) == (0, "")
    return result.out


def notes():
    return Path("AGENTS.md").read_text().count("claimlint note: start")


@pytest.fixture
def linked():
    write("CLAUDE.md", "Use tabs.\n")
    Path("AGENTS.md").symlink_to("CLAUDE.md")
    Path(".claude/skills").mkdir(parents=True)
    for folder in (".codex", ".gemini"):
        Path(folder).mkdir()
        Path(folder, "skills").symlink_to("../.claude/skills")


@pytest.mark.parametrize(("real", "link"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
@pytest.mark.parametrize("before", ["Use tabs.\n", ""])
def test_linked_instructions_get_one_note_and_end_as_they_began(real, link, before):
    write(real, before)
    Path(link).symlink_to(real)
    install("claude", "codex")
    assert notes() == 1
    assert claimlint("uninstall", *PROJECT).status == 0
    assert Path(link).is_symlink()
    assert Path(link).read_text() == before
    assert "not installed" in claimlint("status").out


def test_linked_skill_folders_are_written_and_emptied_once(linked):
    assert install("claude", "codex", options=["--dry-run"]).count(f"{SKILL.parent.name}/SKILL.md") == 1
    install("claude", "codex")
    assert claimlint("status").out.count("installed (stop, skills, note)") == 2
    assert claimlint("uninstall", *PROJECT).status == 0
    assert list(Path(".codex/skills").iterdir()) == []


def test_what_another_agent_still_uses_stays(linked):
    install("claude", options=["--note", "--pressure"])
    install("codex", "gemini", options=[])
    assert install("claude", "codex", "gemini", options=[]).count("already up to date") == 3
    assert claimlint("uninstall", *PROJECT, "--agent", "codex").status == 0
    assert (notes(), SKILL.exists(), Path(".claude/skills/calibrate").exists()) == (1, True, True)


def test_a_switch_takes_a_shared_file_from_all(linked):
    install("claude", "codex")
    install("codex", options=["--no-note", "--no-skills"])
    assert (notes(), SKILL.exists()) == (0, False)
