import pytest

from workbench import Repo, false_claim


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """The working folder: a repository with one old false claim on main, and `topic` checked out."""
    repo = Repo(tmp_path / "repo")
    repo.commit({"logs/old.jsonl": false_claim("old")})
    repo.git("switch", "-c", "topic")
    monkeypatch.chdir(repo.folder)
    return repo
