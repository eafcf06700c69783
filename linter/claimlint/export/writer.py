"""Events as the lines of an export."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from claimlint.model.events import Change, Context, Event, Format, Rewind
from claimlint.readers.agents.exported import KEEPS, KINDS, LEFT_OUT, LOOK, MARK, VERSION

_KIND_OF = {event: kind for kind, (event, _) in KINDS.items()}


def written(events: Iterable[Event], source: Format) -> str:
    """It names neither a time nor a release, so that the same log always gives the same text."""
    header: dict[str, Any] = {MARK: VERSION, "agent": source.agent}
    if not source.is_early_export:
        header[KEEPS] = 2
    if not (source.shows_calls and source.shows_output):
        header |= {"shows-calls": source.shows_calls, "shows-output": source.shows_output}
    elif source.limit:
        header["abridged"] = True
    records = (header, *_records(events))
    return "".join(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records)


def _records(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    cwd = ""
    lines: list[int] = []  # for each record, the line of the log at which it stands
    for event in events:
        if isinstance(event, Rewind):
            abandoned = len(lines) - bisect_right(lines, event.to_line)
            yield {"gap": "the user went back to an earlier turn", "rewind": abandoned}
        else:
            yield {"look": True} if event is LOOK else _record(event, cwd)
        lines.append(max(lines[-1] if lines else 0, 0 if event.file else event.line))
        cwd = event.cwd if isinstance(event, Context) else cwd


def _record(event: Event, cwd: str) -> dict[str, Any]:
    kind = _KIND_OF[type(event)]
    record = {}
    for key, (field, allowed) in KINDS[kind][1].items():
        value, usual = getattr(event, field), cwd if key == "cwd" else getattr(type(event), field, "")
        if key == kind or value != usual:
            record[key] = _lines(value) if allowed is list else value
    if isinstance(event, Change) and event.old == event.new == LEFT_OUT:
        del record["old"], record["new"]
        record["cosmetic"] = True
    if isinstance(event, Change) and event.checksums:
        record["sums"] = " ".join(f"{checksum:x}" for checksum in event.checksums)
    return record


def _lines(output: str) -> list[str | int]:
    parts: list[str | int] = []
    for _, group in groupby(output.split("\n"), lambda line: line.strip() in ("", LEFT_OUT)):
        lines = list(group)
        parts += [len(lines)] if LEFT_OUT in map(str.strip, lines) else lines
    return parts
