import os
import sys

import pytest

from claimlint.support.folders import cache_folder, config_folder, data_folder, write_atomically

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("linux", [".cache/claimlint", ".local/share/claimlint", ".config/claimlint"]),
        (
            "darwin",
            ["Library/Caches/claimlint", "Library/Application Support/claimlint", ".config/claimlint"],
        ),
        ("win32", [f"AppData/Local/claimlint/{name}" for name in ("cache", "data", "config")]),
    ],
)
def test_each_system_has_its_usual_folders(system, expected, home, monkeypatch):
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", "")
    monkeypatch.setenv("XDG_CONFIG_HOME", "relative")
    monkeypatch.setattr(sys, "platform", system)
    assert [cache_folder(), data_folder(), config_folder()] == [str(home / path) for path in expected]


def test_an_xdg_variable_wins(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == str(tmp_path / "claimlint")


def test_writing_makes_folders_and_leaves_only_the_file(tmp_path):
    write_atomically(tmp_path / "new" / "file", b"text")
    assert {path.name: path.read_bytes() for path in (tmp_path / "new").iterdir()} == {"file": b"text"}


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    with pytest.raises(TypeError):
        write_atomically(tmp_path / "file", "not bytes")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"old"}


@posix
def test_links_and_permissions_survive(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o640)
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o640)


@posix
def test_a_private_file_is_its_owners_alone(tmp_path):
    (tmp_path / "file").touch(0o644)
    write_atomically(tmp_path / "file", b"", private=True)
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600
