"""Runs in a text that is not the output of their own command: a paste, a log file or a hook's reply."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.outcomes import Ending, with_result
from claimlint.ledger.runs.relayed import merged, names_of, tools_seen
from claimlint.ledger.runs.summaries import read
from claimlint.ledger.runs.views import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook

_END = 4000  # how much of the end of a text is searched for summaries
# A text of unknown origin proves nothing by what it lacks.
_FRAGMENT = View(alone=False, filtered=True, hides_failure=True)


def runs_of_hook(command: Command, catalog: Catalog) -> list[Run]:
    """The checks that show in the output of one of the client's hooks."""
    return [
        run.replace(file=command.file, command=command.command, cwd=command.cwd, actor="hook")
        for run in runs_in_text(command.output, command.line, catalog.book)
    ]


def runs_in_text(text: str, line: int, book: Rulebook) -> list[Run]:
    """The checks whose summaries stand in a text that comes without a command."""
    if " " not in text:
        return []
    catalog = book.built(Catalog)
    base = Run(line=line, tool="", kinds=(), command="", outcome="unclear")
    view = _FRAGMENT.replace(text=text[-_END:], lacks_start=len(text) > _END)
    return [
        with_result(base, tool.verifier, tool.reading, view, Ending(), catalog).replace(names=names_of(tool))
        for tool in tools_seen(view.text, catalog)
        if tool.reading.outcome not in ("", "likely")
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
    again = with_result(run, verifier, reading, _FRAGMENT.replace(text=text), ending, catalog)
    if not reading.outcome or again.outcome == "unclear":
        return run
    return again.replace(complete=again.complete and not verifier.get("in-parts"))
