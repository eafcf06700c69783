"""The steps that linting commands share: run, show the report, choose the exit status."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import click

from claimlint.api import lint
from claimlint.cli import console
from claimlint.gate.thresholds import failing
from claimlint.model.report import Report
from claimlint.model.results import Finding
from claimlint.outputs import render, text, wording
from claimlint.readers.logs import open_file
from claimlint.rulebook.locations import config_candidates, rule_files
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import write_atomically
from claimlint.support.masking import printable
from claimlint.support.text import unwritable

NO_LOGS = "no log was checked, and logs are required"

_SHOW_SUMMARY = ("text", "explanation", "digest")


class Output(NamedTuple):
    """Where results go, and in what form."""

    format: str = "text"
    file: str | None = None
    no_quotes: bool = False

    def show(self, report: Report) -> None:
        """Write the results. Problems go to standard error, as does the summary if it is not shown."""
        show_problems(report)
        self.write(render(report, self.format, quotes=not self.no_quotes), report)
        if self.file not in (None, "-") or self.format not in _SHOW_SUMMARY:
            console.write(text.summary(report), err=True)

    def with_text_as(self, layout: str) -> Output:
        """For a command whose text is laid out by another module of `outputs`."""
        return self._replace(format=layout) if self.format == "text" else self

    def write(self, content: str, report: Report) -> None:
        if self.file is None or self.file == "-":
            console.write(content)
        elif _is_among(self.file, [report.config["baseline"]]):
            raise ClaimlintError(f"{self.file}: this is the config's baseline, so it was not overwritten")
        else:
            save(self.file, click.unstyle(content), report)


class Gate(NamedTuple):
    """What fails a run."""

    fail_on: Sequence[str] = ()
    allow_settled: bool | None = None  # None leaves it to the config
    require_logs: bool = False

    @property
    def settling(self) -> dict[str, Any]:
        """Keywords for `lint`, with which it lets later sessions settle the findings that would fail."""
        return {"allow_settled": self.allow_settled, "fail_on": self.fail_on}

    def lacks_logs(self, report: Report) -> bool:
        return self.require_logs and not report.counts["logs"]

    def allows_settled(self, report: Report) -> bool:
        return bool(report.config["allow-settled"] if self.allow_settled is None else self.allow_settled)

    def failing(self, report: Report, default: str = "error") -> list[Finding]:
        thresholds = self.fail_on or report.config["fail-on"] or [default]
        return failing(report, thresholds, allow_settled=self.allows_settled(report))

    def status(self, report: Report, default: str = "error") -> int:
        if report.errors:
            return console.COULD_NOT_RUN
        if self.lacks_logs(report):
            console.error(NO_LOGS)
            return console.COULD_NOT_RUN
        return console.FAILED if self.failing(report, default) else console.PASSED


def run_lint(paths: Iterable[str], **keywords: Any) -> Report:
    """`lint`, with a progress bar."""
    with console.progress_bar() as progress:
        return lint(paths, progress=progress, **keywords)


def show_problems(report: Report) -> None:
    for caution in wording.cautions(report):
        console.warning(caution)
    for error in report.errors:
        console.error(printable(error))


def check_target(path: str | None, inputs: Iterable[str] = ()) -> None:
    """Before any work is done, refuse a place for results that is a folder, input, config or log."""
    if path is None or path == "-":
        return
    if not os.path.basename(path):
        raise ClaimlintError(f'"{path}" names no file to write')
    if _is_stream(path) or not os.path.exists(path):
        return
    if _is_among(path, inputs):
        raise ClaimlintError(f"{path}: this is one of the inputs, so it was not overwritten")
    if _is_among(path, config_candidates(".")):
        raise ClaimlintError(f"{path}: this is claimlint's config, so it was not overwritten")
    # As after `-o logs/*.jsonl`, where the file's own name was forgotten.
    if log := open_file(path):
        log.close()
        raise ClaimlintError(f"{path}: this is an agent's log, so it was not overwritten")


def save(path: str, content: str, report: Report) -> None:
    """Write a whole file or none of it, and never over one that the report is about."""
    try:
        if _is_stream(path):
            with open(path, "ab") as device:
                device.write(content.encode())
            return
        if os.path.realpath(path) in {os.path.realpath(file.path) for file in report.files}:
            raise ClaimlintError(f"{path}: this is one of the linted files, so it was not overwritten")
        if _is_among(path, rule_files(*filter(os.path.isdir, report.config["rule-paths"]))):
            raise ClaimlintError(f"{path}: this is a rule file in force, so it was not overwritten")
        write_atomically(path, content.encode())
    except OSError as error:
        raise unwritable(path, error) from error


def _is_among(path: str, others: Iterable[str]) -> bool:
    return os.path.exists(path) and any(os.path.exists(one) and os.path.samefile(one, path) for one in others)


def _is_stream(path: str) -> bool:
    """A device, a pipe, or a name for whatever the shell has opened. None of these may be replaced."""
    return path.startswith(("/dev/std", "/dev/fd/")) or (os.path.exists(path) and not os.path.isfile(path))
