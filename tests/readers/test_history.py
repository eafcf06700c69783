import hashlib
import os

import pytest

from claimlint.readers.history import history
from claimlint.support.errors import ClaimlintError
from readers.stories import CWD, told

STORED = {
    ".cursor/projects/srv-shop/agent-transcripts/s1/s1.jsonl": "cursor",
    ".copilot/session-state/s1/events.jsonl": "copilot",
    f".gemini/tmp/{hashlib.sha256(CWD.encode()).hexdigest()}/chats/session-1.json": "gemini",
    ".codex/sessions/2026/01/02/rollout-1.jsonl": "codex",
    ".claude/projects/-srv-shop/s1.jsonl": "claude",
}


def store(path, name, time=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(told(name))
    os.utime(path, (time, time))
    return str(path)


@pytest.fixture
def newest_first(home):
    for other in (
        ".claude/history.jsonl",
        ".claude/projects/p/agent-1.jsonl",
        ".claude/projects/p/s.jsonl.bak",
    ):
        store(home / other, "claude")
    return [store(home / path, name, 100 - age) for age, (path, name) in enumerate(STORED.items())]


def test_every_agents_logs_come_newest_first(newest_first):
    assert history() == newest_first


def test_narrowing(newest_first):
    assert history(["claude", "copilot"]) == [newest_first[1], newest_first[4]]
    assert history(since=99) == history(limit=2) == newest_first[:2]


def test_a_project_is_a_folder_or_part_of_its_path(newest_first):
    assert history(project=CWD) == newest_first
    assert history(["claude"], project="shop") == newest_first[4:]
    assert history(project="/srv/sho") == []


def test_a_home_variable_moves_the_history(newest_first, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "[work]"))
    moved = store(tmp_path / "[work]/archived_sessions/rollout-2.jsonl", "codex")
    assert history(["codex"]) == [moved]


def test_geminis_sandboxed_sessions_are_found(home):
    path = store(home / ".cache/.gemini/tmp/shop/chats/session-2.json", "gemini")
    assert history() == history(["gemini"], project=CWD) == [path]


def test_aiders_history_is_in_the_project(tmp_path):
    path = store(tmp_path / ".aider.chat.history.md", "aider")
    assert history(["aider"], project=str(tmp_path)) == [path]


def test_an_unknown_agent_is_an_error_that_lists_the_choices():
    with pytest.raises(ClaimlintError, match="claude, codex"):
        history(["nobody"])
