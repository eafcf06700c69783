"""`claimlint explain`."""

from __future__ import annotations

import os

import click

from claimlint.cli.options import Linting, lint_options, output_options
from claimlint.cli.reporting import Gate, Output, run_lint
from claimlint.model.report import Report, only
from claimlint.model.results import FileReport, Finding, Judgement
from claimlint.pipeline.load import load_rulebook
from claimlint.readers.history import history
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.house import attributed
from claimlint.support.errors import ClaimlintError


@click.command("explain")
@click.argument("logs", nargs=-1, metavar="[LOG]...")
@click.option("--last", is_flag=True, help="Only the latest turn of each log.")
@output_options(["text", "json"])
@lint_options
def command(logs: tuple[str, ...], last: bool, output: Output, linting: Linting) -> int:
    """List every claim in LOG, supported ones too, with its verdict and the evidence behind it.

    Without LOG, take the newest session that worked in this folder. Findings leave the exit status at 0.
    """
    paths = logs or history(project=os.getcwd(), limit=1)
    if not paths:
        raise ClaimlintError(f"found no session in {os.getcwd()}: name a log")
    report = run_lint(paths, baseline="", **linting._asdict())
    if last:
        report = report.replace(files=[_latest_turn(file) for file in report.files])
    if output.format == "text":
        _attribute_house_words(report, load_rulebook(".", linting.config))
    output.with_text_as("explanation").show(report)
    return Gate(fail_on=["never"]).status(report)


def _latest_turn(file: FileReport) -> FileReport:
    """A turn with no answer and no claim yet does not count: it may be the one that runs this command."""
    results: list[Judgement | Finding] = [*file.judgements, *file.findings]
    latest = max([file.last_answered, *(result.turn for result in results)])
    return only(file, lambda result: result.turn == latest)


def _attribute_house_words(report: Report, book: Rulebook) -> None:
    """The skill has the agent read this output, so a repository's own words are quoted, as in the hook."""
    for claim in report.judgements:
        claim.reason = attributed(claim.reason, book) or claim.reason
    for finding in report.findings:
        finding.message = attributed(finding.message, book) or finding.message
        finding.help = attributed(finding.help, book) or finding.help
