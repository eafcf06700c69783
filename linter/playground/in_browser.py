"""What the playground runs in Pyodide, where there is only the standard library."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import chdir

from claimlint.api import report_on
from claimlint.gate.selection import Selection
from claimlint.outputs import html
from claimlint.pipeline.inputs import find
from claimlint.pipeline.load import builtin_rulebook
from claimlint.pipeline.workers import Progress

# No config is looked for among the visitor's files: checking one takes jsonschema, which is not here.
BOOK = builtin_rulebook()


def check(folder: str, paths: Iterable[str], progress: Progress) -> dict[str, str]:
    """What `claimlint check` reports when run in a folder: as a part of a page, and as a whole one."""
    arguments = [f"./{path}" for path in paths]  # a file that is called `-` is not standard input
    with chdir(folder):
        report = report_on(Selection(find(arguments, BOOK), whole=arguments), BOOK, 1, progress)
    body = html.body(report)
    return {"body": body, "page": html.page(body)}
