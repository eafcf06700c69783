"""When the hook was first installed, so that `stats` can compare the time before with the time after."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from pathlib import Path

from claimlint.support.folders import data_folder, write_atomically

VERSION = 1


def install_date() -> datetime | None:
    """In UTC. None if the hook was never installed, or the record is damaged."""
    try:
        return datetime.fromisoformat(json.loads(_path().read_bytes())["installed"]).astimezone(UTC)
    except (OSError, ValueError, LookupError, TypeError):
        return None


def record_install() -> None:
    """Only the first install counts: a later one does not undo what the hook has already changed."""
    if not install_date():
        now = datetime.now(UTC).isoformat(timespec="seconds")
        write_atomically(_path(), json.dumps({"version": VERSION, "installed": now}).encode(), private=True)


def _path() -> Path:
    return Path(data_folder(), "install.json")
