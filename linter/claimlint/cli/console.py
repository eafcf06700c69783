"""Standard output, standard error and exit statuses."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import TextIO

import click

from claimlint.support.masking import printable

PASSED = 0
FAILED = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130

_BAR_DELAY = 0.5  # seconds; quick work shows no bar
_BAR_WIDTH = 30
_CLEAR_LINE = "\r\x1b[K"


def prepare() -> None:
    """Files and pipes get UTF-8, as JSON must be. A terminal gets `?` for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def write(text: str, *, err: bool = False) -> None:
    """Write text that is already printable. A reader that has gone away, such as `head`, is no failure."""
    stream = sys.stderr if err else sys.stdout
    try:
        click.echo(text, stream, nl=False, color=_wants_colour(stream))
    except OSError as failure:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Python flushes once more as it exits
        if not isinstance(failure, BrokenPipeError):
            raise


def say(line: str) -> None:
    write(f"{line}\n")


def error(message: str) -> None:
    write(
        f"claimlint: {click.style('error', fg='red', bold=True)}: {printable(message, lines=True)}\n",
        err=True,
    )


def warning(message: str) -> None:
    write(f"claimlint: {click.style('warning', fg='yellow', bold=True)}: {printable(message)}\n", err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A callback that draws a bar on a terminal, which is cleared at the end."""
    if not _is_terminal(sys.stderr):
        yield None
        return
    next_time = time.monotonic() + _BAR_DELAY

    def draw(done: int, total: int) -> None:
        nonlocal next_time
        if total and time.monotonic() >= next_time:
            next_time = time.monotonic() + 0.1
            bar = ("#" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "-")
            click.echo(
                f"{_CLEAR_LINE}Reading [{bar}] {done >> 20:,} of {total >> 20:,} MB", nl=False, err=True
            )

    try:
        yield draw
    finally:
        click.echo(_CLEAR_LINE, nl=False, err=True)


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def _wants_colour(stream: TextIO | None) -> bool:
    return not os.environ.get("NO_COLOR") and (bool(os.environ.get("FORCE_COLOR")) or _is_terminal(stream))
