import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    """The working folder: a copy of the stored files, outside any repository."""
    folder = shutil.copytree(RELEASED, tmp_path / "released", ignore=shutil.ignore_patterns("home", "*.py*"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def released_home(home):
    """The home folder, as the released build left it."""
    for path in (RELEASED / "home").rglob("*.*"):
        target = home / str(path.relative_to(RELEASED / "home")).replace("dot-", ".")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)
    (home / "shop" / ".git").mkdir()
    return home
