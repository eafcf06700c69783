"""`claimlint check`."""

from __future__ import annotations

import os
import sys
from typing import Any

import click

from claimlint.cli import console
from claimlint.cli.options import (
    Linting,
    baseline_option,
    git_ref_option,
    lint_options,
    named_inputs,
    output_options,
    threshold_options,
)
from claimlint.cli.reporting import Gate, Output, check_target, run_lint, save, show_problems
from claimlint.cli.way_out import advice, in_logs
from claimlint.gate.baseline_file import document_text, empty_document, read_document, row_of
from claimlint.model.report import Report
from claimlint.outputs.redaction import redacted
from claimlint.outputs.wording import count
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable
from claimlint.support.text import decode, read_text


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@output_options()
@threshold_options
@lint_options
@click.option("--skip-unknown", is_flag=True, help="Pass over named files that are no logs, as in a folder.")
@click.option(
    "--message",
    metavar="FILE",
    help="Also judge this text, such as a pull request's description, against where the logs end.",
)
@click.option("--base", metavar="REF", help="Report only what was added since this commit or branch.")
@git_ref_option
@click.option(
    "--config-from", metavar="REF", help="Take config, rules and baseline from this commit or branch."
)
@baseline_option
@click.option(
    "--accept-added", is_flag=True, help="With --config-from, let the entries that the change adds count."
)
@click.option("--write-baseline", metavar="FILE", help="List the findings in this file, and do not fail.")
def command(
    paths: tuple[str, ...],
    output: Output,
    gate: Gate,
    linting: Linting,
    message: str | None,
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
    if keywords["accept_added"] and not keywords["config_from"]:
        raise click.UsageError("--accept-added goes with --config-from. Without that, every entry counts.")
    check_target(write_baseline, named_inputs())
    keywords |= {"baseline": ""} if write_baseline else {}
    keywords |= {} if message is None else _message(message, paths)
    report = run_lint(paths or ["."], **linting._asdict(), **gate.settling, **keywords)
    if write_baseline:
        return _write_baseline(write_baseline, report, quotes=not output.no_quotes)
    output.show(report)
    if report.errors:
        _suggest_command(paths)
    console.write(advice(in_logs(gate.failing(report), report), click.get_current_context().params), err=True)
    return gate.status(report)


def _message(file: str, paths: tuple[str, ...]) -> dict[str, str]:
    if file != "-":
        return {"message": read_text(file), "message_name": file}
    if "-" in paths:
        raise click.UsageError("Standard input can give the message or a log, but not both.")
    return {"message": decode(sys.stdin.buffer.read())}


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
    document = _earlier_baseline(path)
    findings = redacted(report, quotes=quotes, claims=False).findings
    known = {row["fingerprint"]: row for row in document["findings"]}
    text = document_text(document, [row_of(one, known) for one in findings])
    if path == "-":
        console.write(text)
    else:
        save(path, text, report)
    found = f"{count(len(report.findings), 'finding')} from {count(len(report.files), 'file')}"
    console.write(f"Wrote {found} to {'standard output' if path == '-' else printable(path)}.\n", err=True)
    return console.PASSED


def _earlier_baseline(path: str) -> dict[str, Any]:
    """What the file holds, so that the reasons in it are kept."""
    try:
        return read_document(path) if os.path.isfile(path) and os.path.getsize(path) else empty_document()
    except ClaimlintError as error:
        console.warning(f"{error}. Any reasons in it are not carried over")
        return empty_document()
