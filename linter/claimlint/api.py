"""The Python API, which the command line uses too."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from claimlint.gate.baseline import BaselineFile
from claimlint.gate.selection import Selection
from claimlint.gate.thresholds import checked, failing
from claimlint.model.report import Report, without_repeats
from claimlint.model.results import FileReport
from claimlint.pipeline.inputs import Outcome, Problem, find, rereadable
from claimlint.pipeline.load import load_rulebook
from claimlint.pipeline.result_cache import result_cache
from claimlint.pipeline.workers import Progress, judge_all
from claimlint.rulebook.book import Rulebook
from claimlint.stats.rates import Rate
from claimlint.support.errors import ClaimlintError

StrPath = str | os.PathLike[str]

MESSAGE = "<message>"


def lint(
    paths: StrPath | Iterable[StrPath] = ".",
    *,
    config: StrPath | None = None,
    all_turns: bool = False,
    skip_unknown: bool = False,
    base: str | None = None,
    git_ref: str | None = None,
    baseline: StrPath | None = None,
    config_from: str | None = None,
    accept_added: bool = False,
    message: str | None = None,
    message_name: str = MESSAGE,
    allow_settled: bool | None = False,
    fail_on: str | Sequence[str] = (),
    one_change: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
    proxy: bool = False,
    cache: bool = False,
) -> Report:
    """Lint the logs and memory files under `paths`. The keywords are the options of `claimlint check`.

    A file that cannot be linted is named in the report's `errors`. Whatever stops the whole run, such as a
    bad config or a missing commit, raises ClaimlintError. Text in the report is as the log has it, unmasked.
    """
    arguments = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    config = os.fspath(config) if config else None
    baseline = None if baseline is None else os.fspath(baseline)
    warnings: list[str] = []
    if config_from:
        from claimlint.gate.committed import committed_settings

        book, accepted, warnings = committed_settings(config_from, config, baseline, accept_added)
    else:
        book = load_rulebook(".", config)
        accepted = BaselineFile.chosen(baseline, book).read()
    if all_turns:
        book.config["all"] = True
    book.counts_proxies = proxy
    selection = _select(arguments, book, skip_unknown, base, git_ref)
    fail_on = [fail_on] if isinstance(fail_on, str) else fail_on
    thresholds = [*map(checked, fail_on)] or book.config["fail-on"] or ["error"]
    is_allowed = book.config["allow-settled"] if allow_settled is None else allow_settled
    if message is not None or (is_allowed and len(selection.sources) > 1):
        selection.sources = list(map(rereadable, selection.sources))
    results = result_cache(book) if cache and not config_from else None
    judge = partial(judge_all, book=book, jobs=jobs, progress=progress, cache=results)
    whole = _report_of(judge(selection.sources), book)
    report = selection.only_new(whole, judge)
    report = report.replace(base=base or "", warnings=[*warnings, *selection.warnings, *report.warnings])
    logs = selection.logs_in(report)
    if message is not None and logs:
        from claimlint.pipeline.description import report_on_description

        text = report_on_description(message, message_name, [source for source, _ in logs], book)
        report = report.replace(files=[*report.files, text])
    report = accepted.applied(report, whole.findings, selection.covers)
    if is_allowed and len(logs) > 1 and (findings := failing(report, thresholds, allow_settled=True)):
        from claimlint.gate.later import settle_later

        settle_later(findings, logs, book, is_one_change=one_change or bool(base))
    return report


def lint_messages(
    messages: Iterable[object] | Mapping[str, object],
    *,
    id: str = "",
    config: StrPath | None = None,
    all_turns: bool = False,
) -> Report:
    """Judge one trajectory in memory: its messages, or the whole document that its tool would save.

    A message is a dict, a dataclass or a Pydantic model. `id` is set as the `session` of every claim.
    Raises ClaimlintError when the messages are in no format that claimlint reads.
    """
    from claimlint.pipeline.messages import lint_in_memory

    book = load_rulebook(".", os.fspath(config) if config else None)
    if all_turns:
        book.config["all"] = True
    return _report_of([lint_in_memory(messages, str(id), book)], book)


def rates(reports: Report | Iterable[Report], by: str | Iterable[str] = ()) -> dict[str, dict[str, Rate]]:
    """The rates of `claimlint stats`, by table and row, as in `rates(report)["verdicts"]["unbacked"]`.

    Several reports are pooled, each as sessions of its own. `by` adds tables, as `--by` does.
    """
    from claimlint.stats.groups import GROUPINGS
    from claimlint.stats.pooling import pooled
    from claimlint.stats.summary import summarise
    from claimlint.stats.tables import tables

    groupings = [by] if isinstance(by, str) else list(by)
    if unknown := [name for name in groupings if name not in GROUPINGS]:
        raise ClaimlintError(f"cannot group by {unknown[0]!r}: choose from {', '.join(GROUPINGS)}")
    summary = summarise(reports if isinstance(reports, Report) else pooled(reports), groupings)
    return {table.key: {row.name: row.rate for row in table.rows} for table in tables(summary)}


def _select(
    arguments: list[str], book: Rulebook, skip_unknown: bool, base: str | None, git_ref: str | None
) -> Selection:
    # What needs git is imported late, since most runs do not.
    if git_ref:
        from claimlint.gate.stored import select_stored

        return select_stored(arguments, book, git_ref, base)
    sources = find(arguments, book, skip_unknown=skip_unknown)
    if base:
        from claimlint.gate.changed import select_changed

        return select_changed(list(map(rereadable, sources)), arguments, book, base)
    return Selection(sources, whole=arguments)


def report_on(selection: Selection, book: Rulebook, jobs: int | None, progress: Progress | None) -> Report:
    return _report_of(judge_all(selection.sources, book, jobs, progress), book)


def _report_of(outcomes: Sequence[Outcome], book: Rulebook) -> Report:
    files = [outcome for outcome in outcomes if isinstance(outcome, FileReport)]
    problems = [outcome for outcome in outcomes if isinstance(outcome, Problem)]
    merged = without_repeats(files)
    return Report(
        files=merged,
        rules=book.rules(),
        config=book.config,
        errors=[problem.message for problem in problems if problem.is_error],
        warnings=[
            *(problem.message for problem in problems if not problem.is_error),
            *(f"{file.path}: {warning}" for file in files for warning in file.warnings),
        ],
        repeated=sum(len(file.judgements) for file in files) - sum(len(file.judgements) for file in merged),
    )
