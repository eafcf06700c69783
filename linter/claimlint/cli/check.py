"""`claimlint check`."""

from __future__ import annotations

from typing import Any

import click

from claimlint.cli import console
from claimlint.cli.options import Linting, baseline_option, lint_options, output_options, threshold_options
from claimlint.cli.reporting import Gate, Output, run_lint, save, show_problems
from claimlint.errors import ClaimlintError
from claimlint.gate.baseline import baseline_text
from claimlint.outputs.wording import count
from claimlint.report import Report
from claimlint.safety import printable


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
    report = run_lint(paths or ["."], **linting._asdict(), **keywords)
    if write_baseline:
        return _write_baseline(write_baseline, report, quotes=not output.no_quotes)
    output.show(report)
    return gate.status(report)


def _write_baseline(path: str, report: Report, quotes: bool) -> int:
    show_problems(report)
    if report.errors:
        raise ClaimlintError(f"{path} was not written, since it would lack the findings of those files")
    save(path, baseline_text(report, quotes=quotes), report)
    found = f"{count(len(report.findings), 'finding')} from {count(len(report.files), 'file')}"
    console.write(f"Wrote {found} to {printable(path)}.\n", err=True)
    return console.PASSED
