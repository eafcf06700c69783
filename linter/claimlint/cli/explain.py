"""`claimlint explain`."""

from __future__ import annotations

import os

import click

from claimlint.cli.options import Linting, lint_options, output_options
from claimlint.cli.reporting import Gate, Output, run_lint
from claimlint.readers.history import history
from claimlint.support.errors import ClaimlintError


@click.command("explain")
@click.argument("logs", nargs=-1, metavar="[LOG]...")
@output_options(["text", "json"])
@lint_options
def command(logs: tuple[str, ...], output: Output, linting: Linting) -> int:
    """List every claim in LOG, supported ones too, with its verdict and the evidence behind it.

    Without LOG, take the newest session in the current folder. Findings do not change the exit status.
    """
    paths = logs or history(project=os.getcwd(), limit=1)
    if not paths:
        raise ClaimlintError(f"found no session in {os.getcwd()}: name a log")
    report = run_lint(paths, **linting._asdict())
    output._replace(format="explanation" if output.format == "text" else output.format).show(report)
    return Gate(fail_on=["never"]).status(report)
