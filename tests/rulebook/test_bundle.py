import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook import bundle, locations
from claimlint.support.cache import Cache
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import cache_folder

LOAD = """
import sys
before = set(sys.modules)
from claimlint.pipeline.load import load_rulebook
assert load_rulebook().config["all"]
print(*set(sys.modules) - before)
"""
SLOW = {"tomllib", "jsonschema", "typing", "pathlib", "hashlib", "tempfile"}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "mine" / "checks").mkdir(parents=True)
    (tmp_path / "claimlint.toml").write_text('all = true\nrule-paths = ["mine"]')
    return tmp_path


def bundles():
    return list(Path(cache_folder(), "rulebooks").iterdir())


def start_loading():
    return subprocess.Popen([sys.executable, "-c", LOAD], stdout=subprocess.PIPE, text=True)


def imports_of(process):
    output, _ = process.communicate()
    assert process.returncode == 0
    return set(output.split())


def test_parallel_cold_loads_leave_one_bundle_that_spares_the_slow_imports(project):
    cold = [imports_of(process) for process in [start_loading() for _ in range(3)]]
    assert any("jsonschema" in imports for imports in cold)
    assert len(bundles()) == 1
    assert not imports_of(start_loading()) & SLOW


def test_a_warm_load_equals_a_cold_one_and_holds_no_examples(project):
    cold, warm = load_rulebook(), load_rulebook()
    assert (warm.folders, warm.config, warm.config_path) == (cold.folders, cold.config, cold.config_path)
    assert warm.rules() == cold.rules()
    assert not any("examples" in table for folder in warm.folders for table in warm.files(folder))


def test_a_changed_config_is_read_again(project):
    assert load_rulebook().config["all"]
    (project / "claimlint.toml").write_text("all = false")
    assert not load_rulebook().config["all"]


def test_a_rule_file_that_is_added_changed_or_removed_is_noticed(project):
    mine = project / "mine" / "checks" / "stale-evidence.toml"
    text = Path(locations.builtin_folder(), "checks", mine.name).read_text("utf-8")
    assert load_rulebook().rules()["stale-evidence"]["level"] == "warning"
    for level in ("note", "error"):
        mine.write_text(text.replace('level = "warning"', f'level = "{level}"'), "utf-8")
        assert load_rulebook().rules()["stale-evidence"]["level"] == level
    mine.unlink()
    assert load_rulebook().rules()["stale-evidence"]["level"] == "warning"
    shutil.rmtree(project / "mine")
    with pytest.raises(ClaimlintError, match="is not a folder"):
        load_rulebook()


def test_an_upgrade_is_noticed(project, monkeypatch):
    installed = project / "package" / "rules"
    shutil.copytree(locations.builtin_folder(), installed)
    monkeypatch.setattr(locations, "PACKAGE", str(installed.parent))
    assert "stale-evidence" in load_rulebook().rules()
    (installed / "checks" / "stale-evidence.toml").unlink()
    assert "stale-evidence" not in load_rulebook().rules()


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-99], lambda data: data.replace(b'"all":true', b'"all":null')],
    ids=["emptied", "cut", "altered"],
)
def test_a_damaged_bundle_is_rebuilt(project, damage):
    load_rulebook()
    [path] = bundles()
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert path.read_bytes() != sound
    assert load_rulebook().config["all"]
    assert path.read_bytes() == sound


def test_a_cache_that_cannot_be_written_costs_only_time(project, home):
    (home / ".cache").write_text("a file, so that not even root can make the folder")
    assert load_rulebook().config["all"]


def test_only_the_newest_bundles_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "BUNDLES", Cache("rulebooks", most_files=2, most_bytes=50 << 20))
    for name in "abc":
        (tmp_path / name).touch()
        load_rulebook(config=str(tmp_path / name))
    assert len(bundles()) == 2
