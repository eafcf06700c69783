"""Find the lines of a Markdown text in which its author speaks: not code, quotations or open tasks."""

from __future__ import annotations

from itertools import pairwise

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_FENCES = ("```", "~~~")
_PLAIN_FENCES = ("", "text", "yaml", "yml", "json")
_BULLET = r"(?:[-*+•]|\d{1,3}[.)])\s+"
_CALLOUT = (
    r"(?i)> ?[* ]*(?:⚠|(?:note|warning|caveat|important|heads.up)\**:)"  # not a quotation, despite the `>`
)
_BARE_TITLE = r"\w+(?: \w+){0,2}"  # "Next Steps", with neither heading marks nor a colon
_MOST_ITEMS = 8
_MOST_PROSE_AROUND_A_REPORT = 80
_REACH = 60  # how many rows a heading governs


class Line(Record):
    row: int
    text: str  # without its bullet or heading marks
    rows: list[str]  # the whole text, with its code blanked out

    @property
    def under(self) -> tuple[str, ...]:
        """The heading that governs it, and for an item or a table's row the lead-in or the header."""
        if self.rows[self.row].lstrip().startswith("#"):
            return ()
        above = [row for row in self.rows[max(0, self.row - _REACH) : self.row][::-1] if row.strip()]
        heading = next((row.strip("# ") for row in above if row.lstrip().startswith("#")), "")
        if not _is_item(self.rows[self.row]):
            return (heading,)
        for below, row in pairwise(["", *above]):
            if _is_rule(below) or not _is_item(row):
                return heading, row.strip() if row.lstrip().startswith("|") or _is_lead_in(row) else ""
        return (heading,)

    @property
    def titles(self) -> list[str]:
        """Its heading, which may be empty, and then what introduces it, nearest first.

        An item is introduced by each item that it is nested in, and by the line or header above its list or
        table. Any other line is introduced only by a line right above it that ends in a colon.
        """
        own = self.rows[self.row]
        if own.lstrip().startswith("#"):
            return [""]
        above = [row for row in self.rows[max(0, self.row - _REACH) : self.row][::-1] if row.strip()]
        titles = [next((row.strip("# ") for row in above if row.lstrip().startswith("#")), "")]
        if not _is_item(own):
            is_introduced = self.row and _is_lead_in(row := self.rows[self.row - 1]) and not _is_item(row)
            return [*titles, row.strip()] if is_introduced else titles
        depth = _depth(own)
        for below, row in pairwise(["", *above]):
            if _is_rule(below) or not _is_item(row):
                is_title = _is_rule(below) or _is_lead_in(row) or compiled(_BARE_TITLE).fullmatch(row.strip())
                return [*titles, row.strip()] if is_title else titles
            if _depth(row) < depth and (bullet := compiled(_BULLET).match(row, _depth(row))):
                depth = _depth(row)
                titles += [row[bullet.end() :].strip()] if _is_lead_in(row[bullet.end() :]) else []
        return titles

    @property
    def earlier_items(self) -> list[str]:
        """The items right above it in its list, nearest first and without their bullets."""
        items: list[str] = []
        for row in self.rows[max(0, self.row - _MOST_ITEMS) : self.row + 1][::-1]:
            if not (bullet := compiled(_BULLET).match(row, _depth(row))):
                break
            items.append(row[bullet.end() :])
        return items[1:]


def spoken_lines(text: str, is_wanted: Callable[[str], object] = bool) -> Iterator[Line]:
    """The lines of prose, or only those that pass a quick test."""
    rows = text.split("\n")
    if _FENCES[0] in text or _FENCES[1] in text:
        prose = set(_outside_code(rows))
        rows = [line if row in prose else "" for row, line in enumerate(rows)]
    for row, written in enumerate(rows):
        if not written or not is_wanted(written):
            continue
        line = written.strip()
        is_header = line.startswith("|") and row + 1 < len(rows) and _is_rule(rows[row + 1])
        if line[:1] == ">" and (compiled(_CALLOUT).match(line) or rows[row - 1].startswith("> [!")):
            line = line[1:].lstrip()
        bullet = compiled(_BULLET).match(line)
        line = line[bullet.end() :] if bullet else line.lstrip("# ")
        if line and not is_header and not line.startswith((">", "<!--", "[ ]")):
            yield Line(row=row, text=line, rows=rows)


def _is_item(row: str) -> bool:
    return row[0] in "| \t" or compiled(_BULLET).match(row) is not None


def _is_lead_in(row: str) -> bool:
    text = row.strip()
    return text.rstrip("*").endswith((":", "：")) or (text.startswith("**") and text.endswith("**"))


def _depth(row: str) -> int:
    return len(row) - len(row.lstrip())


def _is_rule(line: str) -> bool:
    return "|" in line and "-" in line and not line.strip("|-: \t")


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
