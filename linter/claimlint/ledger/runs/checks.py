"""The runs of one shell line, whose steps share an output and an exit code."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.calls import calls_of
from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.client_hooks import runs_of_hook
from claimlint.ledger.runs.jobs import Job
from claimlint.ledger.runs.outcomes import Ending
from claimlint.ledger.runs.results import runs_of_job
from claimlint.ledger.runs.sharing import share_out
from claimlint.ledger.runs.views import split_output, view_of, view_of_file
from claimlint.ledger.statuses import SKIPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.runs.calls import CheckCall
    from claimlint.ledger.runs.views import Piece
    from claimlint.ledger.shell_line import ShellLine
    from claimlint.ledger.statuses import Statuses
    from claimlint.model.events import Command
    from claimlint.shell.steps import Step

_NEARBY = 8
_MOST_JOBS = 50  # more checks than this in one output go by their exit codes, which keeps the time linear


class Checks:
    """Reads each check in a line, and each other step that may have run the project's code, into a run."""

    def __init__(self, line: ShellLine) -> None:
        self.line = line
        self.jobs: Sequence[Job] = ()
        self.outcomes: dict[int, str] = {}  # what each step's own output shows
        self.catalog = catalog = line.book.built(Catalog)
        self.calls = {at: asked for at, step in enumerate(line.steps) if (asked := calls_of(step, catalog))}
        if self.calls and not self._is_unknown_hook():
            pieces, announced = split_output(line, _tasks(self.calls))
            self.jobs = _jobs(line, self.calls, pieces, catalog)
            self.outcomes = dict.fromkeys(announced, "started")
            for job in self.jobs:
                if job.step_outcome and self.outcomes.get(job.place) != "failed":
                    self.outcomes[job.place] = job.step_outcome

    def _is_unknown_hook(self) -> bool:
        """Most of a client's hooks only keep records, so one that calls no known check is read apart."""
        return self.line.command.actor == "hook" and not any(
            call.verifier.get("kinds") for asked in self.calls.values() for call in asked
        )

    def entries(self, statuses: Statuses) -> list[Run]:
        command = self.line.command
        if self._is_unknown_hook():
            return runs_of_hook(command, [self.line.steps[at] for at in self.calls], self.catalog)
        runs: list[Run] = []
        for job in self.jobs:
            step = self.line.steps[job.place]
            ending = Ending(
                state="running" if step.background and command.state == "finished" else command.state,
                code=None if step.background else statuses.codes.get(job.place),
                doubtful=job.place in statuses.doubtful,
                is_last=job.place == self.jobs[-1].place or step.background,
                words=step.text,
            )
            if not (ending.code == SKIPPED and step.joined == "||"):
                base = _base(command, step, job, ending)
                runs += runs_of_job(job, base, ending, len(self.calls[job.place]) > 1, self.catalog)
        return runs


def _tasks(calls: Mapping[int, Sequence[CheckCall]]) -> dict[int, str]:
    """The names of the tasks, where there are several calls to tell apart."""
    if not 1 < len(calls) <= _MOST_JOBS:
        return {}
    return {
        p: call.names[0]
        for p, (call, *_) in calls.items()
        if call.verifier.get("role") == "task" and call.names
    }


def _jobs(
    line: ShellLine, calls: Mapping[int, Sequence[CheckCall]], pieces: Sequence[Piece], catalog: Catalog
) -> list[Job]:
    """The calls in order, each with the lines of output that are its own."""
    command, steps = line.command, line.steps
    jobs: list[Job] = []
    groups: dict[int, list[Job]] = {}
    for place, asked in calls.items():
        piece = pieces[place]
        view = view_of(line, place, piece, calls)
        if steps[place].silenced and view.log_file and (shown := _shown_later(place, steps, catalog)):
            piece, name = pieces[shown], steps[place].writes[0]
            view = view_of_file(line, shown, piece, name).replace(log_file=view.log_file)
        stops_rest = place + 1 < len(steps) and steps[place + 1].joined == "&&"
        for call in asked:
            jobs.append(Job(place, call, view, stops_rest))
            groups.setdefault(piece.steps.start, []).append(jobs[-1])
    for group in groups.values():
        if len(group) <= _MOST_JOBS:
            share_out(group, command.command, catalog)
        else:
            for job in group:
                job.give_up()
    return jobs


def _shown_later(place: int, steps: Sequence[Step], catalog: Catalog) -> int | None:
    """The step that prints the file into which this one wrote: `pytest > log; echo $?; tail log`."""
    for later in range(place + 1, min(len(steps), place + _NEARBY)):
        step = steps[later]
        is_printer = step.program.lower() in catalog.general["printers"] and not step.silenced
        if is_printer and not set(steps[place].writes).isdisjoint(step.words):
            return later
    return None


def _base(command: Command, step: Step, job: Job, ending: Ending) -> Run:
    return Run(
        line=command.line,
        file=command.file,
        step=job.place,
        tool="",
        kinds=(),
        command=step.text,
        cwd=step.cwd,
        outcome="unclear",
        masked=not step.decides and not (command.exit_code and ending.code == command.exit_code),
        exit_code=None if ending.code == SKIPPED else ending.code,
        log_file=job.view.log_file,
        actor="hook" if job.call.verifier.get("role") == "hooks" else command.actor,
    )
