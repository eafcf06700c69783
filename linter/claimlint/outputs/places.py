"""Places as code hosts want them: paths from the repository's root, and columns in the file as stored."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from claimlint.model.results import Evidence, Finding
from claimlint.readers.decompress import is_packed


def repository_root() -> Path:
    """The top of the repository that holds the working folder, or else that folder."""
    here = Path.cwd().resolve()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def from_root(path: str, root: Path) -> str:
    """`path` as seen from `root`, with forward slashes. Links are followed: hosts show nothing on a link."""
    real = os.path.realpath(path)
    try:
        return Path(os.path.relpath(real, root)).as_posix()
    except ValueError:  # on another drive
        return Path(real).as_posix()


def evidence_path(finding: Finding, evidence: Evidence) -> str:
    return os.path.join(os.path.dirname(finding.path), evidence.file) if evidence.file else finding.path


def columns(findings: Sequence[Finding]) -> list[tuple[int, int]]:
    """For each finding, the 1-based column at which its quote starts, and the one after its end.

    They span the whole line when the quote is not found in it, and one character when there is no such line.
    """
    wanted: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index, finding in enumerate(findings):
        wanted[finding.path][finding.line].append(index)
    spans = [(1, 2)] * len(findings)
    for path, by_line in wanted.items():
        for number, line in zip(range(1, max(by_line) + 1), _lines(path), strict=False):
            for index in by_line.get(number, ()):
                text = line.decode("utf-8-sig", "replace").rstrip("\r\n")
                spans[index] = _span(findings[index].quote, text)
    return spans


def _lines(path: str) -> Iterator[bytes]:
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb", buffering=1 << 20) as file:
            if not is_packed(file.read(4)):  # a compressed file has no columns to point at
                file.seek(0)
                yield from file
    except OSError:
        return


def _span(quote: str, line: str) -> tuple[int, int]:
    quote = quote.removesuffix("…")
    for stored in (json.dumps(quote, ensure_ascii=False)[1:-1], json.dumps(quote)[1:-1], quote):
        if stored and (start := line.find(stored)) >= 0:
            return start + 1, start + 1 + len(stored)
    return 1, max(len(line), 1) + 1
