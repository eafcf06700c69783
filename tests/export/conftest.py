from pathlib import Path

import pytest

from transcript import write_log
from workbench import claimlint


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch, home, tmp_path_factory):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "rules"))  # compiled once
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def exported():
    """Write some steps to log.jsonl, and give the path of its export, which must have raised no warning."""

    def export(*steps):
        if steps:
            write_log(*steps)
        result = claimlint("export", "log.jsonl", "-o", "out")
        assert (result.status, "warning" in result.err) == (0, False), result.err
        return Path(result.out.strip())

    return export
