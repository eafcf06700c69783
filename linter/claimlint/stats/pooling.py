"""Several reports as one, for rates over trajectories that were judged one by one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from claimlint.model.report import Report


def pooled(reports: Iterable[Report]) -> Report:
    """Sessions are told apart by their paths, so the second file named `a` becomes `a#2`."""
    uses: Counter[str] = Counter()
    files = []
    for file in (file for report in reports for file in report.files):
        uses[file.path] += 1
        path = f"{file.path}#{uses[file.path]}" if uses[file.path] > 1 else file.path
        files.append(file.replace(path=path, judgements=[one.replace(path=path) for one in file.judgements]))
    return Report(files=files, rules={}, config={})
