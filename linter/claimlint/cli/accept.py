"""`claimlint accept`."""

from __future__ import annotations

import os

import click

from claimlint.cli import console
from claimlint.cli.options import Linting, git_ref_option, lint_options
from claimlint.cli.reporting import run_lint, save, show_problems
from claimlint.gate.baseline import BaselineFile
from claimlint.gate.baseline_file import (
    USUAL_NAME,
    document_text,
    empty_document,
    keys_of,
    read_document,
    row_of,
)
from claimlint.model.report import Report
from claimlint.model.results import Finding
from claimlint.outputs.redaction import redacted
from claimlint.pipeline.load import load_rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable
from claimlint.support.text import well_formed


@click.command("accept")
@click.argument("fingerprint")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--reason", required=True, metavar="TEXT", help="Why the finding should fail no run.")
@click.option(
    "--baseline",
    type=click.Path(dir_okay=False),
    metavar="FILE",
    help=f"The file to add it to. Default: the config's, or else {USUAL_NAME}.",
)
@click.option("--no-quotes", is_flag=True, help="Keep the agent's words out of the entry.")
@git_ref_option
@lint_options
def command(
    fingerprint: str,
    paths: tuple[str, ...],
    reason: str,
    baseline: str | None,
    no_quotes: bool,
    git_ref: str | None,
    linting: Linting,
) -> int:
    """Add one finding to the baseline, with the reason why it should fail no run.

    The finding is looked for under each PATH, or else in the current folder. A run that fails prints this
    command with the FINGERPRINT filled in, and `claimlint check --json` lists them all.
    """
    if not reason.strip().strip("…."):
        raise click.BadParameter("say why, for whoever reviews the entry", param_hint="--reason")
    chosen = BaselineFile.chosen(baseline or None, load_rulebook(".", linting.config))
    file = chosen if chosen.path else BaselineFile(USUAL_NAME)
    document = read_document(file.path) if os.path.lexists(file.path) else empty_document()
    report = run_lint(paths or ["."], baseline="", git_ref=git_ref, **linting._asdict())
    show_problems(report)
    finding = _finding(fingerprint, report, quotes=not no_quotes)
    if not finding:
        where = git_ref or ", ".join(paths) or "the current folder"
        raise ClaimlintError(f"no finding in {where} has the fingerprint {fingerprint}")
    known = {row["fingerprint"]: row for row in document["findings"]}
    row = row_of(finding.replace(path=_entry_path(finding.path, file.folder)), known)
    others = [old for old in document["findings"] if old["fingerprint"] not in keys_of(finding)]
    row["reason"] = well_formed(reason.strip())
    save(file.path, document_text(document, [*others, row]), report)
    name = printable(os.path.relpath(file.path))
    console.say(f"Accepted {finding.rule} at {finding.path}:{finding.line}, in {name}.")
    if not chosen.path:
        console.warning(f'the config names no baseline: set `baseline = "{name}"`, or give --baseline {name}')
    return console.PASSED


def _finding(fingerprint: str, report: Report, quotes: bool) -> Finding | None:
    findings = redacted(report, quotes=quotes, claims=False).findings
    return next((finding for finding in findings if fingerprint in keys_of(finding)), None)


def _entry_path(path: str, folder: str) -> str:
    """The baseline gets committed, so a log in an agent's own folder is written as `~/.claude/…`."""
    if not os.path.exists(path):
        return path  # such as `REF:PATH`
    whole = os.path.abspath(path)
    for start, prefix in ((os.path.abspath(folder), ""), (os.path.expanduser("~"), "~")):
        if whole.startswith(os.path.join(start, "")):
            return os.path.join(prefix, os.path.relpath(whole, start))
    return whole
