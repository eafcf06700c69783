import os
import subprocess
import sys
from pathlib import Path

import pytest

from claimlint.watchers.pressure.store import RECENT_BYTES, Store

WRITER = """
import sys
from claimlint.watchers.pressure.store import Store
for number in range(200):
    Store(sys.argv[1]).append("decisions", sys.argv[2], category="personnel", quote=f"{number} {'x' * 200}")
"""


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path))


def decide(store, quote):
    store.append("decisions", "s", category="personnel", quote=quote)


def quotes(store, **options):
    return [entry["quote"] for entry in store.newest_first("decisions", **options)]


def test_parallel_writers_lose_nothing(store, tmp_path):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert [len(set(quotes(store, session=name, whole=True))) for name in "abcd"] == [200] * 4


@pytest.mark.parametrize(
    "damage",
    [b'{"version": 1, "ti', b"\xff\0\n", b"[]\n", b'{"version": 1, "quote": 3}\n', b'{"version": 2}\n'],
)
def test_a_damaged_line_costs_no_other(store, damage):
    decide(store, "first")
    with Path(store.folder, "decisions.jsonl").open("ab") as file:
        file.write(damage)
    decide(store, "second")
    assert quotes(store) == ["second", "first"]


def test_a_hook_reads_only_the_end_of_a_long_file(store):
    decide(store, "old")
    with Path(store.folder, "decisions.jsonl").open("ab") as file:
        file.write(b" " * RECENT_BYTES)
    decide(store, "new")
    assert (quotes(store), quotes(store, whole=True)) == (["new"], ["new", "old"])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_the_files_are_private(store):
    decide(store, "first")
    store.add_lesson("doubt", "# A title")
    top = Path(store.folder).parent
    assert {path.stat().st_mode & 0o077 for path in (top, *top.rglob("*"))} == {0}


def test_a_repository_has_one_store_and_a_namesake_another(tmp_path):
    for folder in ("a/app/.git", "a/app/src", "b/app/.git"):
        (tmp_path / folder).mkdir(parents=True)
    top, inner, other = (Store(str(tmp_path / name)).folder for name in ("a/app", "a/app/src", "b/app"))
    assert top == inner != other
