"""`claimlint audit`."""

from __future__ import annotations

from collections.abc import Iterator
from shlex import quote

import click

from claimlint.cli import console
from claimlint.cli.branch import branch_logs, missing_exports
from claimlint.cli.options import (
    History,
    Linting,
    baseline_option,
    history_options,
    lint_options,
    output_options,
    threshold_options,
)
from claimlint.cli.reporting import Gate, Output, run_lint
from claimlint.cli.way_out import advice
from claimlint.model.report import Report
from claimlint.outputs.order import worst_and_newest_first
from claimlint.setup.receipt import install_date
from claimlint.support.masking import printable


@click.command("audit")
@history_options
@click.option("--this-branch", is_flag=True, help="Only this repository's sessions on the current branch.")
@output_options()
@threshold_options
@lint_options
@baseline_option
def command(
    history: History, this_branch: bool, output: Output, gate: Gate, linting: Linting, baseline: str | None
) -> int:
    """Lint your own history, in each agent's usual folder. Nothing leaves this machine."""
    logs = branch_logs(history) if this_branch else history.logs()
    keywords = linting._asdict() | ({"one_change": True, **gate.settling} if this_branch else {})
    # Formats that go by file, such as JSON, list the oldest log first.
    report = run_lint(reversed(logs[: history.limit]), skip_unknown=True, baseline=baseline, **keywords)
    if this_branch and not history.project:
        report = report.replace(warnings=[*report.warnings, *missing_exports(report, linting)])
    output.with_text_as("digest").show(report)
    if this_branch:
        console.write(advice(gate.failing(report), click.get_current_context().params), err=True)
    elif output.format == "text":
        steps = "".join(f"  {step}\n" for step in _next_steps(report))
        console.write(f"\nNext:\n{steps}", err=not report.files or output.file not in (None, "-"))
    return gate.status(report)


def _next_steps(report: Report) -> Iterator[str]:
    if not report.files:
        yield "Lint logs that are kept elsewhere: claimlint check PATH"
        yield "See what a finding looks like: claimlint demo"
    elif findings := worst_and_newest_first(report.findings):
        path, line = printable(findings[0].path, lines=True), findings[0].line
        yield f"Read every claim of the worst session: claimlint explain {quote(path)}"
        yield f"Report a finding that is wrong: claimlint fixture add {quote(f'{path}:{line}')}"
        yield "Browse the findings: run this again with --format html -o report.html"
    else:
        yield "See the rates and their trend: claimlint stats"
    if not install_date():
        yield "Stop an unbacked claim as the agent makes it: claimlint install"
