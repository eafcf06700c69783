import os
import shutil
import subprocess
import sys
from pathlib import Path

INNER = """
import os, subprocess, sys

def test_environment_is_clean(home):
    assert os.path.expanduser("~") == str(home)
    assert os.environ["CLAUDE_CONFIG_DIR"] == str(home / ".claude")
    assert "GEMINI_CLI_HOME" not in os.environ

def test_reads_the_outer_home():
    os.listdir({settings!r})

def test_starts_a_process_with_no_home():
    subprocess.run([sys.executable, "-c", "pass"], env={{}})
"""


def test_a_test_cannot_reach_the_home_of_whoever_runs_it(tmp_path):
    decoy, suite = tmp_path / "decoy", tmp_path / "checkout" / "tests"
    for folder in (decoy / ".claude", suite, tmp_path / "tmp"):
        folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), suite)
    (suite / "test_inner.py").write_text(INNER.format(settings=str(decoy / ".claude")))
    outer = {"HOME": decoy, "USERPROFILE": decoy, "GEMINI_CLI_HOME": decoy, "TMPDIR": tmp_path / "tmp"}

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=line"],
        cwd=suite,
        env=os.environ | {name: str(value) for name, value in outer.items()},
        capture_output=True,
        text=True,
    )

    assert "2 failed, 1 passed" in run.stdout
    assert "reached into the real home" in run.stdout
    assert "without a scratch HOME" in run.stdout
