"""The file that holds a baseline. docs/ci.md describes its format."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from claimlint.model.report import BaselineEntry
from claimlint.model.results import Finding
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import read_text

VERSION = 1
USUAL_NAME = "claimlint-baseline.json"

_REQUIRED = ("path", "rule", "fingerprint")
_OPTIONAL = ("quote", "reason")

Row = dict[str, Any]  # an entry as the file has it, with any keys that a team or a later release has added


def keys_of(finding: Finding) -> list[str]:
    """The fingerprints under which a baseline may list a finding."""
    return [finding.fingerprint, *finding.aliases]


def read_entries(path: str) -> list[BaselineEntry]:
    rows = read_document(path)["findings"]
    fields: list[Row] = [{key: str(row.get(key) or "") for key in (*_REQUIRED, *_OPTIONAL)} for row in rows]
    return [BaselineEntry(**one) for one in fields]


def read_document(path: str) -> dict[str, Any]:
    try:
        document = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise ClaimlintError(f"{path}: not a baseline, since it is not JSON: {error}") from error
    if not isinstance(document, dict) or not isinstance(document.get("findings"), list):
        raise ClaimlintError(f"{path}: not a baseline, since it has no list of `findings`")
    if (version := document.get("version")) != VERSION:
        raise ClaimlintError(
            f"{path}: baseline version {version!r}, but this claimlint reads version {VERSION}"
        )
    for number, row in enumerate(document["findings"], 1):
        if not isinstance(row, dict) or not all(isinstance(row.get(key), str) for key in _REQUIRED):
            raise ClaimlintError(f"{path}: entry {number} needs a string for each of {', '.join(_REQUIRED)}")
    return document


def empty_document() -> dict[str, Any]:
    return {"version": VERSION, "findings": []}


def row_of(finding: Finding, known: Mapping[str, Row]) -> Row:
    """The entry for a redacted finding. It keeps the reason of any `known` entry for the same finding."""
    own = {
        "path": finding.path.replace(os.sep, "/"),
        "rule": finding.rule,
        "fingerprint": finding.fingerprint,
    }
    old = next((known[key] for key in keys_of(finding) if key in known), {})
    kept = {key: value for key, value in old.items() if key not in (*own, "quote")}
    return own | ({"quote": finding.quote} if finding.quote else {}) | kept


def document_text(document: dict[str, Any], rows: Iterable[Row]) -> str:
    """The document with these entries: sorted, one to a line and without line numbers, to diff well."""
    head = "".join(
        f"  {_json(key)}: {_json(value)},\n" for key, value in document.items() if key != "findings"
    )
    ordered = sorted(rows, key=lambda row: [row[key] for key in _REQUIRED])
    lines = ",".join(f"\n    {_json(row)}" for row in ordered)
    return f'{{\n{head}  "findings": [{lines}\n  ]\n}}\n'


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
