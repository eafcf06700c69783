"""`claimlint check`."""

from __future__ import annotations

import os
from typing import Any

import click

from claimlint.cli import console
from claimlint.cli.options import (
    Linting,
    baseline_option,
    lint_options,
    named_inputs,
    output_options,
    threshold_options,
)
from claimlint.cli.reporting import Gate, Output, check_target, run_lint, show_problems
from claimlint.gate.baseline import baseline_text
from claimlint.model.report import Report
from claimlint.outputs.wording import count
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@output_options()
@threshold_options
@lint_options
@click.option("--skip-unknown", is_flag=True, help="Pass over named files that are no logs, as in a folder.")
@click.option("--base", metavar="REF", help="Report only what was added since this commit or branch.")
@click.option("--git-ref", metavar="REF", help="Lint the logs stored in this commit or branch.")
@click.option(
    "--config-from", metavar="REF", help="Take config, rules and baseline from this commit or branch."
)
@baseline_option
@click.option("--write-baseline", metavar="FILE", help="List the findings in this file, and do not fail.")
def command(
    paths: tuple[str, ...],
    output: Output,
    gate: Gate,
    linting: Linting,
    write_baseline: str | None,
    **keywords: Any,
) -> int:
    """Lint the logs and memory files under each PATH, recognised by their content.

    PATH is a file, a folder, or `-` for standard input. The default is the current folder.
    Unless --fail-on or the config says otherwise, only an error fails the run.
    """
    if write_baseline and (keywords["base"] or keywords["baseline"]):
        raise click.UsageError(
            "--write-baseline lists every finding, so it cannot go with --base or --baseline."
        )
    if write_baseline and (output.file or output.format != "text"):
        raise click.UsageError("--write-baseline writes no results, so it cannot go with -o or a format.")
    check_target(write_baseline, named_inputs())
    report = run_lint(paths or ["."], **linting._asdict(), **keywords)
    if write_baseline:
        return _write_baseline(write_baseline, report, quotes=not output.no_quotes)
    output.show(report)
    if report.errors:
        _suggest_command(paths)
    return gate.status(report)


def _suggest_command(paths: tuple[str, ...]) -> None:
    """A command that is misspelt, or follows an option, arrives here as a missing path."""
    from difflib import get_close_matches

    root = click.get_current_context().find_root()
    commands = root.command.list_commands(root) if isinstance(root.command, click.Group) else []
    for path in paths[:1]:
        close = get_close_matches(path, [*commands, "--help", "--version"], n=1, cutoff=0.75)
        if close and not os.path.lexists(path):
            console.write(f"Did you mean `claimlint {close[0]}`?\n", err=True)


def _write_baseline(path: str, report: Report, quotes: bool) -> int:
    show_problems(report)
    if report.errors:
        raise ClaimlintError(f"{path} was not written, since it would lack the findings of those files")
    Output(file=path).write(baseline_text(report, quotes=quotes), report)
    found = f"{count(len(report.findings), 'finding')} from {count(len(report.files), 'file')}"
    console.write(f"Wrote {found} to {'standard output' if path == '-' else printable(path)}.\n", err=True)
    return console.PASSED
