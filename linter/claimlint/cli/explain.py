"""`claimlint explain`."""

from __future__ import annotations

import os

import click

from claimlint.cli.options import Linting, lint_options, output_options
from claimlint.cli.reporting import Gate, Output, run_lint
from claimlint.model.report import only
from claimlint.model.results import FileReport, Finding, Judgement
from claimlint.readers.history import history
from claimlint.support.errors import ClaimlintError


@click.command("explain")
@click.argument("logs", nargs=-1, metavar="[LOG]...")
@click.option("--last", is_flag=True, help="Only the latest turn of each log.")
@output_options(["text", "json"])
@lint_options
def command(logs: tuple[str, ...], last: bool, output: Output, linting: Linting) -> int:
    """List every claim in LOG, supported ones too, with its verdict and the evidence behind it.

    Without LOG, take the newest session in the current folder. Findings do not change the exit status.
    """
    paths = logs or history(project=os.getcwd(), limit=1)
    if not paths:
        raise ClaimlintError(f"found no session in {os.getcwd()}: name a log")
    report = run_lint(paths, baseline="", **linting._asdict())
    if last:
        report = report.replace(files=[_latest_turn(file) for file in report.files])
    output.with_text_as("explanation").show(report)
    return Gate(fail_on=["never"]).status(report)


def _latest_turn(file: FileReport) -> FileReport:
    """A turn with no answer and no claim yet does not count: it may be the one that runs this command."""
    results: list[Judgement | Finding] = [*file.judgements, *file.findings]
    latest = max([file.last_answered, *(result.turn for result in results)])
    return only(file, lambda result: result.turn == latest)
