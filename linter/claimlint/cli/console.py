"""Standard output, standard error and exit statuses."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from io import TextIOWrapper
from typing import TextIO

import click

from claimlint.support.masking import printable

PASSED = 0
FAILED = 1
COULD_NOT_RUN = 2
INTERRUPTED = 130

_BAR_DELAY = 0.5  # seconds; quick work shows no bar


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
    """A callback that draws a bar on a terminal, once the work has gone on for a while."""
    if not _is_terminal(sys.stderr):
        yield None
        return
    start, bar = time.monotonic() + _BAR_DELAY, None

    def draw(done: int, total: int) -> None:
        nonlocal bar
        if total and time.monotonic() >= start:
            bar = bar or stack.enter_context(
                click.progressbar(length=total, label="Reading", file=sys.stderr)
            )
            bar.length = total  # `--base` reads a second set of files
            bar.update(done - bar.pos)

    with ExitStack() as stack:
        yield draw


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def _wants_colour(stream: TextIO | None) -> bool:
    return not os.environ.get("NO_COLOR") and (bool(os.environ.get("FORCE_COLOR")) or _is_terminal(stream))
