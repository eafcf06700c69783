"""The checks in a command, and how they came out. What is known of each tool is in `rules/verifiers`."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.calls import calls_of
from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.line import judged, runs_of_line
from claimlint.ledger.runs.outcomes import Ending
from claimlint.ledger.runs.relayed import merged, names_of, tools_seen
from claimlint.ledger.runs.summaries import read
from claimlint.ledger.runs.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

_END = 4000  # how much of the end of a text is searched for summaries
# A text of unknown origin proves nothing by what it lacks.
_FRAGMENT = View(alone=False, filtered=True, hides_failure=True)


def runs_of(command: Command, steps: Sequence[Step], book: Rulebook) -> list[Run]:
    """A run for each check in the command, and for each other step that may have run the project's code."""
    catalog = book.built(Catalog)
    calls = {place: asked for place, step in enumerate(steps) if (asked := calls_of(step, catalog))}
    if command.actor == "hook" and not any(
        call.verifier.get("kinds") for asked in calls.values() for call in asked
    ):
        # Most hooks only keep records, so one counts for no more than the checks that it shows.
        found = runs_in_text(command.output, command.line, book)
        return [
            run.replace(file=command.file, command=command.command, cwd=command.cwd, actor="hook")
            for run in found
        ]
    return runs_of_line(command, steps, calls, catalog) if calls else []


def kind_of_tool(name: str, book: Rulebook) -> str:
    """What the tool checks that prose calls by this name, as in "clippy". Empty unless just one bears it."""
    verifiers = book.built(Catalog).verifiers.values()
    named = [verifier for verifier in verifiers if name in verifier.get("names", ())]
    return "".join(named[0].get("kinds", ())[:1]) if len(named) == 1 else ""


def runs_in_text(text: str, line: int, book: Rulebook) -> list[Run]:
    """The checks whose summaries stand in a text that comes without a command."""
    if " " not in text:
        return []
    catalog = book.built(Catalog)
    base = Run(line=line, tool="", kinds=(), command="", outcome="unclear")
    view = _FRAGMENT.replace(text=text[-_END:], lacks_start=len(text) > _END)
    return [
        judged(base, tool.verifier, tool.reading, view, Ending(), catalog).replace(names=names_of(tool))
        for tool in tools_seen(view.text, catalog)
        if tool.reading.says not in ("", "likely")
    ]


def reread(run: Run, text: str, book: Rulebook) -> Run:
    """The run as its log file shows it. Unchanged when `text`, which may be a part of it, gives no result."""
    catalog = book.built(Catalog)
    verifier = catalog.verifiers.get(run.tool, {"role": "program"})
    if "role" in verifier:
        kinds = run.kinds or ["tests"]
        tools = [tool for tool in tools_seen(text, catalog) if tool.kind in kinds]
        reading = merged(tools) if tools else read(text, verifier, catalog)
        verifier = (tools[0].verifier if tools else {"id": run.tool, **verifier}) | {"kinds": kinds}
    else:
        reading = read(text, verifier, catalog)
    # The exit code's verdict stands against a stray line of the log.
    ending = Ending(code=0 if run.outcome == "passed" else 1 if run.outcome == "failed" else None)
    again = judged(run, verifier, reading, _FRAGMENT.replace(text=text), ending, catalog)
    if not reading.says or again.outcome == "unclear":
        return run
    return again.replace(complete=again.complete and not verifier.get("in-parts"))
