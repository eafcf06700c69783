"""Runs in a text that comes without its command, such as output that the user pasted."""

from __future__ import annotations

from claimlint.ledger.entries import Run
from claimlint.ledger.runs.catalog import Catalog
from claimlint.ledger.runs.outcomes import Ending, with_result
from claimlint.ledger.runs.relayed import names_of, tools_seen
from claimlint.ledger.runs.views import FRAGMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook

_END = 4000  # how much of the end of a text is searched for summaries


def runs_in_text(text: str, line: int, book: Rulebook) -> list[Run]:
    """The checks whose summaries stand in a text that comes without a command."""
    if " " not in text:
        return []
    catalog = book.built(Catalog)
    base = Run(line=line, tool="", kinds=(), command="", outcome="unclear")
    view = FRAGMENT.replace(text=text[-_END:], lacks_start=len(text) > _END)
    return [
        with_result(base, tool.verifier, tool.reading, view, Ending(), catalog).replace(names=names_of(tool))
        for tool in tools_seen(view.text, catalog)
        if tool.reading.outcome not in ("", "likely")
    ]
