"""`claimlint memory-check`."""

from __future__ import annotations

import sys
from typing import Any

import click

from claimlint.cli import console
from claimlint.cli.options import config_option, output_options, threshold_options
from claimlint.cli.reporting import Gate, Output, show_problems
from claimlint.pipeline.load import load_rulebook
from claimlint.support.text import decode
from claimlint.watchers.memory.check import Request, check_memory


@click.command("memory-check")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--staged", is_flag=True, help="Judge what the staged change adds.")
@click.option("--base", metavar="REF", help="Judge what was added since this commit or branch.")
@click.option("--content", metavar="TEXT", help="Judge this text, as if written to FILE. `-` reads it in.")
@click.option("--transcript", metavar="LOG", help="Take the evidence from this log, and look for no other.")
@click.option("--require-evidence", is_flag=True, help="Report a claim for which no log is found.")
@click.option("--skip-unknown", is_flag=True, help="Pass over named files that are no memory files.")
@output_options()
@threshold_options
@config_option
def command(output: Output, gate: Gate, config: str | None, **options: Any) -> int:
    """Judge what is added to an agent's memory, on the log of the session that wrote it.

    FILE is a memory file or a folder to search; the default is the current folder. Without --staged, --base
    or --content, whole files are judged. Unless --fail-on or the config says otherwise, a warning fails.
    """
    request = Request(**options)
    if request.staged + (request.base is not None) + (request.content is not None) > 1:
        raise click.UsageError("Give only one of --staged, --base and --content.")
    if request.content is not None and len(request.files) > 1:
        raise click.UsageError("--content is the text of one file, so give at most one FILE.")
    if request.content == "-":
        request = request._replace(content=decode(sys.stdin.buffer.read()))
    report = check_memory(request, load_rulebook(".", config))
    if report.counts["memory_files"] or output.format != "text" or output.file:
        output.show(report)
    else:
        show_problems(report)
        if not request.skip_unknown:  # as a commit hook, it runs on every commit
            console.write("No memory file was checked.\n")
    return gate.status(report, default="warning")
