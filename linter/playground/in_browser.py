"""What the playground runs in Pyodide, where there is only the standard library and markupsafe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import chdir
from pathlib import Path

from claimlint.api import report_on
from claimlint.gate.selection import Selection
from claimlint.model.report import Report
from claimlint.outputs import html
from claimlint.outputs.wording import count
from claimlint.pipeline.inputs import find
from claimlint.pipeline.load import builtin_rulebook
from claimlint.pipeline.workers import Progress
from claimlint.rulebook.locations import CONFIG, PYPROJECT
from claimlint.support.masking import printable

# The visitor's own config is not used: checking one takes jsonschema, which is not here.
BOOK = builtin_rulebook()


def check(folder: str, paths: Iterable[str], files: Iterable[str], progress: Progress) -> dict[str, object]:
    """What `claimlint check PATHS` reports when run in a folder: as a part of a page, and as a whole one.

    `files` are all the files at or below those paths. The `notes` say what became of any that were not read.
    """
    files = list(files)
    with chdir(folder):
        configs = [file for file in files if _is_config(Path(file))]
        # With `./`, a file that is called `-` is not standard input.
        arguments = [f"./{path}" for path in paths if path not in configs]
        report = report_on(Selection(find(arguments, BOOK), whole=arguments), BOOK, 1, progress)
    body = html.body(report)
    notes = [printable(note) for note in _notes(report, len(files), configs)]
    return {"body": str(body), "page": html.page(body), "notes": notes}


def _is_config(file: Path) -> bool:
    return file.name == CONFIG or (file.name == PYPROJECT and b"[tool.claimlint" in file.read_bytes())


def _notes(report: Report, files: int, configs: list[str]) -> Iterator[str]:
    if not report.files and not report.errors:
        yield f"Found no agent's log among {count(files, 'file')}. Logs are kept in the folders named below."
    for config in configs:
        yield f"{config} was ignored: the playground uses the default config. The command line would read it."
