"""The hook fails in silence, so it leaves the cause here for `claimlint doctor`."""

from __future__ import annotations

import json
import os
import time

from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import data_folder, write_atomically
from claimlint.support.masking import printable

VERSION = 1
_MOST = 20
_FIELDS = ("time", "event", "cause")


def faults_path() -> str:
    return os.path.join(data_folder(), "hook-faults.json")


def record_fault(error: Exception, event: str) -> None:
    record_cause(_cause(error), event, time.time())


def record_cause(cause: str, event: str, when: float) -> None:
    """Keep the latest time of each cause. Where nothing can be written, nothing is."""
    cause = printable(cause, 500)
    fault = {"time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(when)), "event": event, "cause": cause}
    faults = [*(old for old in recorded_faults() if old["cause"] != cause), fault][-_MOST:]
    try:
        write_atomically(
            faults_path(), json.dumps({"version": VERSION, "faults": faults}, indent=1).encode(), private=True
        )
    except OSError:
        return


def recorded_faults() -> list[dict[str, str]]:
    """Oldest first, each with its `time`, `event` and `cause`."""
    try:
        with open(faults_path(), "rb") as file:
            return [{key: str(fault[key]) for key in _FIELDS} for fault in json.load(file)["faults"]]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _cause(error: Exception) -> str:
    if isinstance(error, ClaimlintError | OSError):
        return str(error)
    place, frame = "", error.__traceback__
    while frame:
        place = f"{os.path.basename(frame.tb_frame.f_code.co_filename)}:{frame.tb_lineno}"
        frame = frame.tb_next
    return f"a fault in claimlint itself, at {place}: {error!r}"
