import os
import stat
import time
from pathlib import Path

import pytest

from claimlint.support.cache import KEPT_DAYS, Cache
from claimlint.support.folders import cache_folder
from workbench import write

CACHE = Cache("things", most_files=3, most_bytes=1000)


def files():
    return set(Path(cache_folder(), "things").iterdir())


def saved(key, data=b"data", days_ago=0):
    """The file of a new key."""
    before = files() if os.path.isdir(cache_folder()) else set()
    CACHE.save(key, data, sweep=False)
    (path,) = files() - before
    os.utime(path, (time.time() - days_ago * 86_400,) * 2)
    return path


def kept(keys):
    return "".join(key for key in keys if CACHE.load(key))


def test_any_key_gets_its_own_bytes_back():
    entries = {"a\nb": b"\n\0\xff", "Größe \ud800": b"two\nlines", "../up": b"3"}
    for key, data in entries.items():
        CACHE.save(key, data)
    assert {key: CACHE.load(key) for key in entries} == entries
    assert (CACHE.load("a"), len(files())) == (b"", 3)


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_only_the_owner_can_read_it():
    path = saved("a")
    assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]


def test_a_damaged_file_or_another_keys_is_a_miss():
    own, other = saved("a"), saved("b")
    sound = own.read_bytes()
    for data in (b"", sound[:-1], sound.replace(b"data", b"date"), sound + b"!", other.read_bytes()):
        own.write_bytes(data)
        assert CACHE.load("a") == b""


def test_a_new_key_sweeps_out_the_least_recently_used():
    for age, key in enumerate("abc", 1):
        saved(key, days_ago=age)
    CACHE.load("c")
    CACHE.save("d", b"data")
    assert kept("abcd") == "acd"


def test_the_size_is_bounded_but_the_newest_file_stays():
    saved("a", b"x" * 600, days_ago=2)
    CACHE.save("b", b"x" * 600)
    assert kept("ab") == "b"
    saved("c", b"x" * 2000, days_ago=-1)
    CACHE.sweep()
    assert kept("abc") == "c"


def test_a_file_that_is_long_unused_is_swept():
    saved("a", days_ago=KEPT_DAYS + 1), saved("b", days_ago=KEPT_DAYS - 1)
    CACHE.sweep()
    assert kept("ab") == "b"


def test_the_files_of_version_1_are_swept_and_a_draft_is_left_to_its_writer():
    for name in ("patterns/0a1b2c3d", "things/0a1b2c3d.jsonl", "things/0a1b2c3d.v1", "things/swept"):
        write(Path(cache_folder(), name), "old")
    draft = write(Path(cache_folder(), "things/.0a1b.tmp"), "half")
    CACHE.save("a", b"data")
    assert os.listdir(cache_folder()) == ["things"]
    assert (len(files()), draft.exists(), kept("a")) == (2, True, "a")
