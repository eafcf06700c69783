import pytest


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """The working folder: a repository with a space and an accent in its path."""
    folder = tmp_path / "café shop"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def settings(home):
    return home / ".claude" / "settings.json"
