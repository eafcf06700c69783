"""`claimlint demo`."""

from __future__ import annotations

import os
from contextlib import chdir

import click

from claimlint.api import lint
from claimlint.cli import console
from claimlint.cli.options import output_options
from claimlint.cli.reporting import Gate, Output
from claimlint.rulebook.locations import builtin_folder
from claimlint.support.masking import printable

_EXAMPLES = os.path.join("examples", "logs")


@click.command("demo")
@output_options()
def command(output: Output) -> int:
    """Lint the example logs that come with claimlint: one for each kind of false claim, and one honest."""
    if output.file not in (None, "-"):
        output = output._replace(file=os.path.abspath(str(output.file)))
    with chdir(os.path.dirname(builtin_folder())):  # examples/ lies beside rules/, in a wheel too
        # An empty config, so that the user's own cannot change what the examples show.
        report = lint(_EXAMPLES, config=os.devnull)
        output.show(report)
        folder = printable(os.path.abspath(_EXAMPLES))
    console.write(f"These logs are in {folder}. For your own, run `claimlint audit`.\n", err=True)
    return Gate(fail_on=["never"]).status(report)
