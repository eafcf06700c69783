"""Find the lines of a Markdown text in which its author speaks: not code, quotations or open tasks."""

from __future__ import annotations

from claimlint.patterns import compiled
from claimlint.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FENCES = ("```", "~~~")
_PLAIN_FENCES = ("", "text", "yaml", "yml", "json")
_BULLET = r"(?:[-*+•]|\d{1,3}[.)])\s+"
_MOST_PROSE_AROUND_A_REPORT = 80


class Line(Record):
    row: int
    text: str  # without its bullet or heading marks
    under: tuple[str, ...] = ()  # the heading, table header and lead-in that govern it


def spoken_lines(text: str) -> Iterator[Line]:
    rows = text.split("\n")
    heading = lead_in = ""
    for row in _outside_code(rows):
        line = rows[row].strip()
        if not line or line[0] == ">" or line.startswith("<!--"):
            continue
        if line[0] == "#":
            heading, lead_in = line.lstrip("# "), ""
            yield Line(row=row, text=heading)
            continue
        bullet = compiled(_BULLET).match(line)
        if bullet:
            line = line[bullet.end() :]
            if line.startswith("[ ]"):
                continue
        elif line[0] != "|" and not rows[row][0].isspace():
            yield Line(row=row, text=line, under=(heading,))
            is_title = line.startswith("**") and line.endswith("**")
            lead_in = line if is_title or line.rstrip("*").endswith((":", "：")) else ""
            continue
        elif line[0] == "|" and row + 1 < len(rows) and _is_rule(rows[row + 1]):
            lead_in = line
            continue
        yield Line(row=row, text=line, under=(heading, lead_in))


def _is_rule(line: str) -> bool:
    return "-" in line and not line.strip("|-: \t")


def _outside_code(rows: list[str]) -> list[int]:
    """The rows outside fences, or those inside too when a plain fence holds the whole report."""
    outside: list[int] = []
    plain: list[int] = []
    fence = language = ""
    for row, line in enumerate(rows):
        start = line.lstrip()
        if fence and start.startswith(fence) and not start.strip("`~ \t"):
            fence = ""
        elif fence:
            if language in _PLAIN_FENCES:
                plain.append(row)
        elif start.startswith(_FENCES) and "`" not in start.lstrip("`"):
            language = start.lstrip("`~").strip().lower()
            fence = start[: len(start) - len(start.lstrip("`~"))]
        else:
            outside.append(row)
    if plain and sum(len(rows[row]) for row in outside) < _MOST_PROSE_AROUND_A_REPORT:
        fields = sum(compiled(r'\s*"?\w+"?:(?: |$)').match(rows[row]) is not None for row in plain)
        if fields >= 2:
            return sorted(outside + plain)
    return outside
