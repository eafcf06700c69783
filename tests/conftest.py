"""Keeps every test away from the agent logs and settings of whoever runs the suite."""

import os
import sys
import tempfile
from pathlib import Path

import pytest

from claimlint.pipeline.load import builtin_rulebook
from claimlint.rulebook import build
from claimlint.rulebook.locations import builtin_folder, rule_files

# Every other variable is dropped, so an agent's own home variable falls back to the scratch home.
KEPT = {"PATH", "PYTHONPATH", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "COMSPEC", "PATHEXT", "LD_LIBRARY_PATH"}
KEPT_PREFIXES = ("PYTEST_", "COVERAGE_")
HOMES = {
    "HOME": "",
    "USERPROFILE": "",
    "CLAUDE_CONFIG_DIR": ".claude",
    "CODEX_HOME": ".codex",
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
}
FIXED = {
    "LANG": "C.UTF-8",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.com",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.com",
}
FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename", "os.rmdir"}


def scratch_environment(home):
    kept = {
        name: value for name, value in os.environ.items() if name in KEPT or name.startswith(KEPT_PREFIXES)
    }
    return kept | FIXED | {name: str(Path(home, folder)) for name, folder in HOMES.items()}


def use_environment(variables):
    os.environ.clear()
    os.environ.update(variables)


class HomeGuard:
    """An audit hook that fails a test before it can reach the real home's hidden folders."""

    def __init__(self, checkout):
        self.home = os.path.expanduser("~")
        moved = [os.environ[name] for name, folder in HOMES.items() if folder and os.environ.get(name)]
        self.guarded = (os.path.join(self.home, "."), os.path.join(self.home, "Library"), *moved)
        # Python, its packages and the checkout may themselves lie in such a folder.
        self.allowed = (
            str(checkout),
            tempfile.gettempdir() + os.sep + "pytest-",
            sys.prefix,
            sys.base_prefix,
        )
        self.allowed += tuple(folder for folder in sys.path if folder.startswith(self.guarded))
        self.armed = False

    def __call__(self, event, arguments):
        if not self.armed:
            return
        if event in FILE_EVENTS and isinstance(arguments[0], str | bytes | os.PathLike):
            path = os.fsdecode(arguments[0])
            if path.startswith(self.guarded) and not path.startswith(self.allowed):
                pytest.fail(f"the test reached into the real home: {path}")
        elif event == "subprocess.Popen":
            variables = os.environ if arguments[3] is None else arguments[3]
            if os.fspath(variables.get("HOME", self.home)) == self.home:
                pytest.fail("the test started a process without a scratch HOME")


GUARD = HomeGuard(Path(__file__).parent.parent)
sys.addaudithook(GUARD)


@pytest.hookimpl(wrapper=True)
def pytest_collection(session):
    """Code that runs on import, and fixtures that outlive a test, get a scratch home too."""
    before, home = dict(os.environ), tempfile.TemporaryDirectory(prefix="pytest-home-")
    session.config.add_cleanup(home.cleanup)
    session.config.add_cleanup(lambda: use_environment(before))
    use_environment(scratch_environment(home.name))
    return (yield)


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """This test's own empty home folder."""
    before, folder = dict(os.environ), tmp_path_factory.mktemp("home")
    use_environment(scratch_environment(folder))
    GUARD.armed = True
    yield folder
    GUARD.armed = False
    use_environment(before)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def book():
    """The built-in rules under the default config. Tests share it, and must not change it."""
    return builtin_rulebook()


@pytest.fixture(autouse=True, scope="session")
def _built_in_rules_are_read_once():
    """Each test starts with an empty cache, and would spend a second on building the same rules again."""
    read_table, prepared = build.read_table, build.prepared
    tables = {path: read_table(path) for path in rule_files(builtin_folder())}
    ready = prepared(tables, {path: tables[path] for path in rule_files(f"{builtin_folder()}/claims")}, set())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "read_table", lambda path: tables.get(path) or read_table(path))
        patch.setattr(
            build, "prepared", lambda given, *rest: ready if given == tables else prepared(given, *rest)
        )
        yield
