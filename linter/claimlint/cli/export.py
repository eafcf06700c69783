"""`claimlint export`."""

from __future__ import annotations

import os
from collections.abc import Sequence

import click

from claimlint.cli import console
from claimlint.cli.options import History, config_option, history_options
from claimlint.export.logs import Export, export
from claimlint.gate.sessions import branch_sessions
from claimlint.outputs.wording import count
from claimlint.pipeline.inputs import Source, find, no_log, opened
from claimlint.pipeline.load import load_rulebook
from claimlint.readers.agents.exported import ExportReader
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.folders import write_atomically
from claimlint.support.git import Repository
from claimlint.support.masking import printable
from claimlint.support.text import unwritable

FOLDER = ".agent-logs"


@click.command("export")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, allow_dash=True),
    metavar="FOLDER",
    help=f"Where to write, or `-` for standard output. Default: {FOLDER}, at the top of the repository.",
)
@history_options
@config_option
def command(paths: tuple[str, ...], folder: str | None, history: History, config: str | None) -> int:
    """Write slim copies of logs, fit to commit: the claims and their evidence, with secrets masked.

    PATH is a log or a folder. The default is this repository's local sessions on the current branch.
    Exporting a session again brings its file up to date.
    """
    if paths and any(history):
        raise click.UsageError("--agent, --project, --since and --limit choose sessions, so name no PATH.")
    book = load_rulebook(".", config)
    book.config["exclude-phrases"] = []  # that is for the config in CI to decide
    sources = find(paths or _sessions(history), book, skip_unknown=not paths)
    exports, failures = _exports(sources, book)
    if not exports and not failures:
        console.warning("found no log to export" if paths else "found no local session on this branch")
    folder = folder or _usual_folder()
    for one in exports:
        _save(one, folder)
    if exports:
        findings = count(sum(len(one.again.findings) for one in exports), "finding")
        size = f"{sum(len(one.data) for one in exports) / 1000:,.1f} kB"
        console.write(f"Exported {count(len(exports), 'log')} with {findings}, in {size}.\n", err=True)
    return console.COULD_NOT_RUN if failures else console.PASSED


def _sessions(history: History) -> list[str]:
    return branch_sessions(history.project or ".", "", history.agents, history.since)[: history.limit]


def _usual_folder() -> str:
    try:
        return os.path.relpath(os.path.join(Repository(".").root, FOLDER))
    except ClaimlintError:
        return FOLDER


def _exports(sources: Sequence[Source], book: Rulebook) -> tuple[list[Export], int]:
    """Of several checkpoints of one session, only the longest. Also how many files failed."""
    exports: dict[str, Export] = {}
    failures = 0
    for source in sources:
        try:
            one = _export(source, book)
        except Exception as error:
            console.error(describe(error, source.path))
            failures += 1
            continue
        if one and (one.name not in exports or len(one.data) > len(exports[one.name].data)):
            exports[one.name] = one
    return list(exports.values()), failures


def _export(source: Source, book: Rulebook) -> Export | None:
    if source.problem:
        raise ClaimlintError(source.problem)
    with opened(source) as log:
        if not log or isinstance(log.reader, ExportReader):
            if log:
                log.close()
            if source.named:
                raise ClaimlintError(f"{source.path}: this is already an export" if log else no_log(source))
            return None
        one = export(log, source.path, book)
    if log.skipped_lines:
        console.warning(f"{source.path}: left out {count(log.skipped_lines, 'line')}: {log.first_problem}")
    for difference in one.differences:
        console.warning(f"{source.path}: the export {difference}")
    return one


def _save(one: Export, folder: str) -> None:
    if folder == "-":
        console.write(one.data.decode())
        return
    path = os.path.join(folder, one.name)
    try:
        write_atomically(path, one.data)
    except OSError as error:
        raise unwritable(path, error) from error
    console.write(f"{printable(path, lines=True)}\n")
