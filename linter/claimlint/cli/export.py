"""`claimlint export`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import click

from claimlint.cli import console
from claimlint.cli.options import History, config_option, history_options
from claimlint.export.logs import Export, export
from claimlint.gate.contents import EXPORT_FOLDER
from claimlint.gate.notebook import Notebook
from claimlint.gate.sessions import branch_sessions
from claimlint.gate.staging import is_put_aside, stage
from claimlint.outputs.wording import count
from claimlint.pipeline.inputs import Source, find, no_log, on_disk, opened
from claimlint.pipeline.load import load_rulebook
from claimlint.readers.agents.exported import ExportReader
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.folders import write_atomically
from claimlint.support.git import Repository
from claimlint.support.masking import printable
from claimlint.support.text import unwritable


@click.command("export")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, allow_dash=True),
    metavar="FOLDER",
    help=f"Where to write, or `-` for standard output. Default: {EXPORT_FOLDER} at the repository's top.",
)
@click.option(
    "--stage",
    "staging",
    is_flag=True,
    help="For a commit hook: redo only the sessions that grew, stage the files, and never fail.",
)
@history_options
@config_option
def command(
    paths: tuple[str, ...], folder: str | None, staging: bool, history: History, config: str | None
) -> int:
    """Write slim copies of logs, fit to commit: the claims and their evidence, with secrets masked.

    PATH is a log or a folder. The default is this repository's local sessions on the current branch.
    Exporting a session again brings its file up to date.
    """
    if paths and any(history):
        raise click.UsageError("--agent, --project, --since and --limit choose sessions, so name no PATH.")
    if staging and (paths or folder == "-"):
        raise click.UsageError("--stage writes the branch's sessions to a folder, so give no PATH or `-o -`.")
    folder = folder or _usual_folder()
    if staging:
        try:
            _update_and_stage(_sessions(history), folder, config)
        except Exception as error:
            console.warning(f"the logs were not added to this commit: {describe(error)}")
        return console.PASSED
    book = _rulebook(config)
    exports, failures = _exports(find(paths or _sessions(history), book, skip_unknown=not paths), book)
    for failure in failures:
        console.error(failure)
    if not exports and not failures:
        console.warning("found no log to export" if paths else "found no local session on this branch")
    _save_all(list(exports.values()), folder)
    return console.COULD_NOT_RUN if failures else console.PASSED


def _update_and_stage(logs: list[str], folder: str, config: str | None) -> None:
    if not logs:
        return
    repository, book = Repository(), _rulebook(config)
    # The note on a log holds the name and the checksum of the export that it gave.
    notebook = Notebook(f"exports in {os.path.abspath(folder)}")
    notes = {source.path: notebook.get(source.path) for source in find(logs, book, skip_unknown=True)}
    current = {path: note[0] for path, note in notes.items() if note and _holds(folder, *note)}
    exports, failures = _exports([on_disk(path) for path in notes if path not in current], book)
    for failure in failures:
        console.warning(failure)
    for path, one in list(exports.items()):
        if is_put_aside(repository, file := os.path.join(folder, one.name)):
            console.warning(f"{file} has unstaged changes, so it was not brought up to date: `git add` it")
            del exports[path]
        else:
            notebook.put(path, [one.name, crc32(one.data)])
    _save_all(list(exports.values()), folder)
    notebook.save()
    if names := [*current.values(), *(one.name for one in exports.values())]:
        stage(repository, [os.path.join(folder, name) for name in names])


def _holds(folder: str, name: str, checksum: int) -> bool:
    path = Path(folder, name)
    return path.is_file() and crc32(path.read_bytes()) == checksum


def _rulebook(config: str | None) -> Rulebook:
    book = load_rulebook(".", config)
    book.config["exclude-phrases"] = []  # that is for the config in CI to decide
    return book


def _sessions(history: History) -> list[str]:
    return branch_sessions(history.project or ".", "", history.agents, history.since)[: history.limit]


def _usual_folder() -> str:
    try:
        return os.path.relpath(os.path.join(Repository(".").root, EXPORT_FOLDER))
    except ClaimlintError:
        return EXPORT_FOLDER


def _exports(sources: Sequence[Source], book: Rulebook) -> tuple[dict[str, Export], list[str]]:
    """Each log's export, and why any failed. Of several checkpoints of one session, only the longest."""
    longest: dict[str, tuple[str, Export]] = {}
    failures = []
    for source in sources:
        try:
            one = _export(source, book)
        except Exception as error:
            failures.append(describe(error, source.path))
            continue
        if one and (one.name not in longest or len(one.data) > len(longest[one.name][1].data)):
            longest[one.name] = source.path, one
    return dict(longest.values()), failures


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


def _save_all(exports: list[Export], folder: str) -> None:
    for one in exports:
        _save(one, folder)
    if exports:
        findings = count(sum(len(one.again.findings) for one in exports), "finding")
        size = f"{sum(len(one.data) for one in exports) / 1000:,.1f} kB"
        console.write(f"Exported {count(len(exports), 'log')} with {findings}, in {size}.\n", err=True)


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
