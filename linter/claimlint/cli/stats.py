"""`claimlint stats`."""

from __future__ import annotations

from datetime import datetime

import click

from claimlint.cli import console
from claimlint.cli.options import History, Linting, history_options, lint_options, output_options
from claimlint.cli.reporting import Output, run_lint, show_problems
from claimlint.outputs import html, wording
from claimlint.outputs.stats.data import as_csv, as_json
from claimlint.outputs.stats.redaction import masked
from claimlint.outputs.stats.text import as_text
from claimlint.setup.receipt import install_date
from claimlint.stats.groups import GROUPINGS, local_time
from claimlint.stats.summary import summarise
from claimlint.watchers.proxy import FORMAT

_WRITERS = {"text": as_text, "json": as_json, "csv": as_csv}


def _hook_date(_context: click.Context, _parameter: click.Parameter, value: str | None) -> datetime | None:
    if value is None:
        recorded = install_date()
        return recorded and recorded.astimezone()
    if date := local_time(value):
        return date
    raise click.BadParameter("give a date such as 2026-01-31, or a time such as 2026-01-31T14:00")


@click.command("stats")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(GROUPINGS),
    default=GROUPINGS[:1],
    help="Group claims by this. Repeat it for several tables. Default: week.",
)
@click.option(
    "--worst", type=click.IntRange(0), default=5, metavar="N", help="List the N worst sessions. Default: 5."
)
@click.option(
    "--hook-date",
    metavar="DATE",
    callback=_hook_date,
    help="Compare the time before this with the time since. Default: when the hook was installed.",
)
@click.option("--proxy", is_flag=True, help="Add the two keyword rates of claude-fake-work-guard.")
@history_options
@output_options([*_WRITERS, "html"])
@lint_options
def command(
    paths: tuple[str, ...],
    by: tuple[str, ...],
    worst: int,
    hook_date: datetime | None,
    proxy: bool,
    history: History,
    output: Output,
    linting: Linting,
) -> int:
    """Measure how often claims go unbacked, in the logs under each PATH or else in your own history."""
    if paths and any(history):
        raise click.UsageError("--agent, --project, --since and --limit narrow your history, not a PATH.")
    logs = paths or history.logs()
    report = run_lint(logs, skip_unknown=not paths, baseline="", proxy=proxy, **linting._asdict())
    show_problems(report)
    if report.repeated:
        console.warning(
            f"{wording.count(report.repeated, 'claim')} stood in several logs, and counted only once"
        )
    if proxy and not any(file.format == FORMAT for file in report.files):
        console.warning("--proxy counts only in Claude Code's JSONL logs, and none was found")
    summary = masked(summarise(report, by, worst, hook_date), quotes=not output.no_quotes)
    if output.format == "html":
        output.write(html.render(report, summary, quotes=not output.no_quotes), report)
    else:
        output.write(_WRITERS[output.format](summary), report)
    return console.COULD_NOT_RUN if report.errors else console.PASSED
