"""Where claimlint keeps its own files, and how it writes them."""

from __future__ import annotations

import os
import sys


def cache_folder() -> str:
    """The folder for files that can be rebuilt. Like the other folders, it may not exist yet."""
    return _folder("XDG_CACHE_HOME", unix=".cache", mac="Library/Caches", windows="cache")


def data_folder() -> str:
    """The folder for files that cannot be rebuilt."""
    return _folder("XDG_DATA_HOME", unix=".local/share", mac="Library/Application Support", windows="data")


def config_folder() -> str:
    """For the user's own claimlint.toml."""
    return _folder("XDG_CONFIG_HOME", unix=".config", mac=".config", windows="config")


def project_root(cwd: str = ".") -> str:
    """The top of the repository that holds a folder, or else the folder. The home folder is no project."""
    start = folder = os.path.realpath(cwd)
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, below = os.path.dirname(folder), folder
        if folder in (below, os.path.realpath(os.path.expanduser("~"))):
            return start
    return folder


def _folder(variable: str, *, unix: str, mac: str, windows: str) -> str:
    chosen = os.environ.get(variable, "")
    if os.path.isabs(chosen):  # the XDG specification has relative values ignored
        return os.path.join(chosen, "claimlint")
    home, system = os.path.expanduser("~"), sys.platform
    if system == "win32":
        local = os.environ.get("LOCALAPPDATA") or os.path.join(home, "AppData", "Local")
        return os.path.join(local, "claimlint", windows)
    return os.path.join(home, mac if system == "darwin" else unix, "claimlint")


def write_atomically(path: str | os.PathLike[str], data: bytes, private: bool = False) -> None:
    """Write all of `data` or leave the file as it was, making missing folders. Raises OSError.

    A symbolic link is written through. A file keeps its permissions unless it is `private`,
    which makes it its owner's alone.
    """
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    os.makedirs(folder, 0o700 if private else 0o777, exist_ok=True)
    kept = None if private or not os.path.exists(target) else os.stat(target).st_mode & 0o777
    mode = 0o600 if private or kept is not None else 0o666
    draft = os.path.join(folder, f".{name[:60]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda file, flags: os.open(file, flags, mode)) as stream:
            stream.write(data)
        if kept is not None:
            os.chmod(draft, kept)
        os.replace(draft, target)
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)
