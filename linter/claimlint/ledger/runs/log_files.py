"""A run whose output went to a file, read again when the agent looks at that file."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.calls import calls_of
from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.jobs import Job
from claimlint.ledger.runs.outcomes import Ending
from claimlint.ledger.runs.results import runs_of_job
from claimlint.ledger.runs.sharing import share_out
from claimlint.ledger.runs.views import FRAGMENT, split_output, view_of_file
from claimlint.ledger.shell_line import ShellLine
from claimlint.model.events import ToolUse
from claimlint.shell.scan import scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from claimlint.ledger.runs.views import View
    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

# The fields that say when, where and how a run began, which no reading of its log changes.
_KEPT = (
    *("step", "tick", "command", "cwd", "home", "actor", "masked"),
    *("log_file", "exit_code", "other_tree", "may_act"),
)


def runs_reread(
    event: Command | ToolUse, steps: Sequence[Step], runs: Sequence[Run], book: Rulebook
) -> list[Run]:
    """New readings of those `runs` whose log file the event shows a result in. A tool call has no `steps`."""
    logs = {_name(run.log_file): run for run in runs if run.log_file}
    if not logs:
        return []
    catalog = book.built(Catalog)
    if isinstance(event, ToolUse):
        shown = {_name(event.target): FRAGMENT.replace(text=event.content, owns_end=True)}
    else:
        shown = dict(_shown_files(ShellLine(event, steps, book), logs, catalog))
    return [
        again.replace(line=event.line, file=event.file)
        for name, view in shown.items()
        if name in logs
        for again in _reread(logs[name], view, catalog)
    ]


def _name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def _shown_files(line: ShellLine, logs: Mapping[str, Run], catalog: Catalog) -> Iterator[tuple[str, View]]:
    """Each log that the line prints and does not write anew, unless a program's output is mixed with it."""
    steps = line.steps
    printed = {
        _name(word): place
        for place, step in enumerate(steps)
        if step.program.lower() in catalog.general["printers"] and not step.silenced
        for word in step.words[1:]
        if _name(word) in logs
    }
    if not printed:
        return
    pieces, _ = split_output(line, {})
    written = {
        _name(word) for step in steps for word in (*step.writes, *step.words[1:] * (step.program == "tee"))
    }
    for name, place in printed.items():
        piece = pieces[place]
        others = [steps[other] for other in piece.steps if other != place]
        if name not in written and not any(step.joined != "|" and calls_of(step, catalog) for step in others):
            yield name, view_of_file(line, place, piece, name)


def _reread(run: Run, view: View, catalog: Catalog) -> list[Run]:
    """The runs of its step, with the log as their output. Empty when the log gives no result."""
    steps = scan(run.command, run.cwd, "posix", catalog.book)
    calls = next(filter(None, (calls_of(step, catalog) for step in steps)), [])
    jobs = [Job(run.step, call, view, stops_rest=False) for call in calls]
    share_out(jobs, run.command, catalog)
    base = Run(
        line=run.line, tool="", kinds=(), outcome="unclear", **{key: getattr(run, key) for key in _KEPT}
    )
    # A run that was not seen to end may have more to say, so its silence shows nothing.
    ending = (
        Ending(state="lost", is_last=False) if run.outcome == "unfinished" else Ending(code=run.exit_code)
    )
    found = [again for job in jobs for again in runs_of_job(job, base, ending, len(jobs) > 1, catalog)]
    has_lines = any(job.reading.outcome or job.extras for job in jobs)
    is_news = any(again.crashed or (has_lines and again.outcome != "unclear") for again in found)
    if not is_news or (run.is_conclusive and found[-1].outcome == "unclear"):
        return []
    if run.outcome == "unfinished":
        found[-1].complete = found[-1].complete and not jobs[-1].verifier.get("in-parts")
    return found
