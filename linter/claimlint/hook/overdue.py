"""Calls that ran out of time: what each left in the cache folder becomes a fault with its likely cause."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress

from claimlint.hook.deadline import SECONDS, SECONDS_WITH_BUILD, calls_folder
from claimlint.hook.faults import record_cause
from claimlint.hook.state import load_state, save_state
from claimlint.rulebook.bundle import Bundle
from claimlint.rulebook.house import house_files
from claimlint.rulebook.locations import config_candidates
from claimlint.support.patterns import compiled

_FRAME = r'File ".*[/\\]claimlint[/\\](.+\.py)", line (\d+) in (\S+)'
_ABANDONED_AFTER = 3600  # seconds; a call that its client killed leaves a file with no stack
_MOST_NAMED = 3


def collect_overdue() -> None:
    """Files of calls that are still running stay."""
    with suppress(OSError), os.scandir(calls_folder()) as entries:
        for entry in entries:
            with suppress(OSError, ValueError):
                _collect(entry.path)


def _collect(path: str) -> None:
    with open(path, encoding="utf-8", errors="replace") as file:
        text, ended = file.read(), os.path.getmtime(path)
    frames = compiled(_FRAME).findall(text)  # the innermost comes first
    if frames or time.time() - ended > _ABANDONED_AFTER:
        os.unlink(path)
    if not frames:
        return
    if not text.startswith("["):
        record_cause(f"gave up after {SECONDS} seconds of waiting for the agent's input", "", ended)
        return
    event, cwd, log = json.loads(text.partition("\n")[0])
    module, line, function = next((frame for frame in frames if frame[2] != "_give_up"), frames[0])
    folders = {os.path.dirname(frame[0]) for frame in frames}
    was_building = any(frame[0].endswith("load.py") and frame[2] == "_build" for frame in frames)
    spent = f"{SECONDS_WITH_BUILD} seconds of building the rules" if was_building else f"{SECONDS} seconds"
    cause = f"gave up after {spent}, in `{function}` at {module}:{line}.{_suspects(cwd, folders)}"
    record_cause(cause, event, ended)
    if log:  # catching up on this log may be what was slow, and a cold start reads less
        save_state(log, load_state(log)[0], b"")


def _suspects(cwd: str, folders: set[str]) -> str:
    """The config and house rule files. Those in `claims/` come first when the stack was in `claims/`."""
    if not (candidates := config_candidates(cwd)):
        return ""
    book = Bundle(candidates).load()
    config = (book and book.config_path) or candidates[0]
    files = sorted(house_files(book) if book else [], key=lambda file: file.split("/")[-2:][0] not in folders)
    more = f" and {len(files) - _MOST_NAMED} more" if len(files) > _MOST_NAMED else ""
    named = f": {', '.join(files[:_MOST_NAMED])}{more}" if files else ""
    return f" Look for a slow pattern or glob in {config} or its rule files{named}"
