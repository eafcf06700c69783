"""GitHub workflow commands, which become annotations."""

from __future__ import annotations

from claimlint.model.report import Report, worst_first
from claimlint.outputs import places, wording

MAX_PER_LEVEL = 10  # GitHub drops a step's annotations beyond this

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    root = places.repository_root()
    # What kept claimlint from its job comes first, so that findings cannot crowd it out.
    by_level: dict[str, list[str]] = {
        "error": [annotation("error", error) for error in report.errors],
        "warning": [] if report.counts["logs"] else [annotation("warning", wording.no_log(report))],
        "note": [],
    }
    for finding in worst_first(report.findings):
        by_level[finding.level].append(
            annotation(
                finding.level,
                wording.paragraph(finding),
                file=places.from_root(finding.path, root),
                line=str(finding.line),
                title=finding.rule,
            )
        )
    by_level["warning"] += [annotation("warning", caution) for caution in wording.cautions(report)]
    lines = [line for level in by_level.values() for line in level[:MAX_PER_LEVEL]]
    if left_out := sum(map(len, by_level.values())) - len(lines):
        lines.append(
            f"Left out {wording.count(left_out, 'annotation')}: GitHub shows {MAX_PER_LEVEL} of each level."
        )
    return "".join(f"{line}\n" for line in lines)


def annotation(level: str, text: str, title: str = "claimlint", **place: str) -> str:
    """One workflow command. `text` must be printable already."""
    properties = ",".join(
        f"{key}={value.translate(_PROPERTY)}" for key, value in {**place, "title": title}.items()
    )
    return f"::{_COMMANDS[level]} {properties}::{text.translate(_DATA)}"
