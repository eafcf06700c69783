"""One deadline over a whole call, since a repository's pattern or glob can take for ever.

A call keeps a file in the cache folder while it runs. At the deadline, its stack goes into that file and the
process ends. The next call, or `claimlint doctor`, turns the file into a fault: see overdue.py.

Two timers can end it. An alarm signal interrupts a pattern or a blocked read, and exits with 0. Windows has
no such signal, and a Python thread cannot run while a pattern holds the interpreter. There it falls to
`faulthandler`, whose thread needs no interpreter. That exits with 1, and the installed command makes it 0.
"""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
import time
from contextlib import contextmanager, suppress

from claimlint.support.folders import cache_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SECONDS = 5
SECONDS_WITH_BUILD = 15  # the agents themselves wait for 20
HAS_ALARM = sys.platform != "win32"


def calls_folder() -> str:
    return os.path.join(cache_folder(), "calls")


def are_calls_left() -> bool:
    """Whether another call is running, or ran out of time."""
    return os.path.isdir(calls_folder()) and len(os.listdir(calls_folder())) > 1


class Deadline:
    """It runs from its making until `cancel`."""

    def __init__(self) -> None:
        self._path = os.path.join(calls_folder(), os.urandom(8).hex())
        try:
            os.makedirs(calls_folder(), 0o700, exist_ok=True)
            self._file = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except OSError:
            self._file = os.open(os.devnull, os.O_WRONLY)
        self._latest_end = time.monotonic() + SECONDS_WITH_BUILD
        self._end_in(SECONDS)

    @contextmanager
    def longer_for_build(self) -> Iterator[None]:
        """Allow more time while the rules are built.

        A build that is cut short saves nothing, so on a slow machine every call would time out.
        """
        self._end_in(SECONDS_WITH_BUILD)
        try:
            yield
        finally:
            self._end_in(SECONDS)

    def note(self, event: str, cwd: str, log: str) -> None:
        """Say what the call is about, while there is time."""
        with suppress(OSError):
            os.write(self._file, json.dumps([event, os.path.abspath(cwd), log]).encode() + b"\n")

    def cancel(self) -> None:
        if sys.platform != "win32":
            signal.alarm(0)
        faulthandler.cancel_dump_traceback_later()
        os.close(self._file)
        with suppress(OSError):
            os.unlink(self._path)

    def _end_in(self, seconds: int) -> None:
        seconds = max(1, min(seconds, round(self._latest_end - time.monotonic())))
        if sys.platform != "win32" and HAS_ALARM:
            signal.signal(signal.SIGALRM, self._give_up)
            signal.alarm(seconds)
        faulthandler.dump_traceback_later(seconds + HAS_ALARM, exit=True, file=self._file)

    def _give_up(self, *_: object) -> None:
        try:
            faulthandler.dump_traceback(self._file)
        finally:
            os._exit(0)
