"""A second look at a change's files: what was said in a log, and why a file was not read as one."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable

from claimlint.model.events import Prompt, Text
from claimlint.model.report import Report
from claimlint.pipeline.inputs import Source, no_log, opened, raw_bytes
from claimlint.readers.decompress import unpack
from claimlint.readers.formats import of_record

EXPORT_FOLDER = ".agent-logs"


def messages_in(sources: Iterable[Source]) -> set[str]:
    """A key for each prompt and answer in these logs. A copy of a log, or its export, has the same keys."""
    keys = set()
    for source in sources:
        with opened(source) as log:
            for event in log.events() if log else ():
                if isinstance(event, Prompt | Text):
                    keys.add(getattr(event, "id", "") or event.time or event.text)
    return keys


def looks_like_log(path: str) -> bool:
    """Whether someone who reviews a change would take a file of this name for a log."""
    folder, name = os.path.split(path)
    in_exports = EXPORT_FOLDER in folder.replace(os.sep, "/").split("/")
    return ".jsonl" in name.lower() or (in_exports and not name.upper().startswith((".", "README")))


def unread_logs(sources: Iterable[Source], report: Report) -> list[str]:
    """A warning for each file that looks like a log, and that the report says nothing of."""
    read = {file.path for file in report.files}
    told = (*report.errors, *report.warnings)
    return [
        no_log(source)
        for source in sources
        if source.path not in read
        and looks_like_log(source.path)
        and not any(message.startswith(f"{source.path}: ") for message in told)
        and not _is_harmless(source)
    ]


def _is_harmless(source: Source) -> bool:
    """True of a subagent's log, which is read with its parent's, and of a data set in JSON lines."""
    with opened(source.replace(named=True)) as log:
        if log:
            log.close()
            return True
    try:
        with raw_bytes(source) as stream:
            records = map(json.loads, filter(bytes.strip, unpack(stream, source.path)[1]))
            return not any(isinstance(record, dict) and of_record(record) for record in records)
    except (ValueError, RecursionError):
        return False
