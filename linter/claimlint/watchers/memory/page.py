"""A memory file as a change leaves it."""

from __future__ import annotations

from functools import cached_property

from claimlint.claims.markdown import spoken_lines
from claimlint.support.patterns import compiled
from claimlint.support.text import new_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from claimlint.claims.markdown import Line

    Flaw = tuple[int, dict[str, str]]  # a row, and words for the rule's message

_FIELD = r"(name|description):[ \t]*(?:[>|][+-]?$)?(.*)"
_BLOCK_START = r"\s*(?:[-*+•]\s|\d{1,3}[.)]\s|[#>|]|```|~~~|---)"
_SHORTEST_WRAPPED = 50
_MOST_WRAPPED = 40


class Page:
    """Rows count from 0. `path` is resolved, and `before` is the earlier text, if there was any."""

    def __init__(self, path: str, text: str, before: str = "") -> None:
        self.path = path
        self.text = text.replace("\r\n", "\n")
        self.before = before.replace("\r\n", "\n")
        self.rows = self.text.split("\n")

    @cached_property
    def added(self) -> set[int]:
        return {line - 1 for line in new_lines(self.before, self.text)}

    @cached_property
    def body_start(self) -> int:
        """The first row after the front matter."""
        fences = (row for row, line in enumerate(self.rows) if row and line.rstrip() == "---")
        return next(fences, -1) + 1 if self.rows[0].rstrip() == "---" else 0

    @cached_property
    def fields(self) -> dict[int, tuple[str, str]]:
        """The front matter's name and description, by row. Agents write it too loosely for a YAML parser."""
        found = {}
        for row in range(1, self.body_start - 1):
            if field := compiled(_FIELD).match(self.rows[row].rstrip()):
                end = next(at for at in range(row + 1, self.body_start) if not self.rows[at][:1].isspace())
                value = " ".join(part.strip() for part in (field[2], *self.rows[row + 1 : end])).strip()
                found[row] = field[1], value[1:-1] if value[:1] == value[-1:] in ('"', "'") else value
        return found

    @cached_property
    def body(self) -> list[str]:
        """The rows, with the front matter and comments blanked out."""
        parts, at = [], 0
        for start, end in self._comments:
            parts += [self.text[at:start], "\n" * self.text.count("\n", start, end)]
            at = end
        return [""] * self.body_start + "".join([*parts, self.text[at:]]).split("\n")[self.body_start :]

    @cached_property
    def blocks(self) -> dict[int, int]:
        """For each row that begins a line of prose, the row after its last. Memory is often hard-wrapped."""
        blocks, first = {}, 0
        for row, line in enumerate(self.body):
            if not (0 < row - first < _MOST_WRAPPED and _continues(self.body[row - 1], line)):
                first = row
            blocks[first] = row + 1
        return blocks

    @cached_property
    def prose(self) -> list[str]:
        """What the page says, with each wrapped line joined on its first row."""
        rows = [""] * len(self.rows)
        for first, end in self.blocks.items():
            rows[first] = " ".join([self.body[first].rstrip(), *map(str.strip, self.body[first + 1 : end])])
        for row, (key, value) in self.fields.items():
            rows[row] = value if key == "description" else ""
        return rows

    def spoken(self, *, unwrapped: bool = False) -> Iterator[Line]:
        """The lines of the body that are not code or quotation."""
        lines = spoken_lines("\n".join(self.prose if unwrapped else self.body))
        return (line for line in lines if line.row >= self.body_start)

    def rows_of(self, quote: str, first: int) -> range:
        """The rows that hold a part of the line of prose that begins at `first`."""
        start = max(self.prose[first].find(quote), 0)
        rows, at = [], len(self.body[first]) - len(self.body[first].lstrip())
        for row in range(first, self.blocks[first]):
            end = at + len(self.body[row].strip())
            if at < start + len(quote) and start < end:
                rows.append(row)
            at = end + 1
        return range(rows[0], rows[-1] + 1) if rows else range(first, first + 1)

    def suppresses(self, rule_id: str, row: int | None) -> bool:
        """Whether a comment before the row names the rule and a reason. None stands for the whole page."""
        return any(
            rule_id in words and (row is None or row in rows) and _gives_reason(words, rule_id)
            for words, rows in self._remarks
        )

    @cached_property
    def _remarks(self) -> list[tuple[list[str], range]]:
        """The words of each comment, and the rows of the line that follows it."""
        found, row, at = [], 0, 0
        for start, end in self._comments:
            row, at = row + self.text.count("\n", at, end), end
            words = compiled(r"\w[\w-]*").findall(self.text, start + 4, end - 3)
            following = range(row + 1, min(row + 4, len(self.rows)))
            first = next((later for later in following if self.body[later].strip()), row)
            found.append((words, range(first, self.blocks.get(first, first + 1))))
        return found

    @cached_property
    def _comments(self) -> list[tuple[int, int]]:
        spans, at = [], 0
        while (start := self.text.find("<!--", at)) >= 0:
            if self.text[start - 1 : start] == "`":
                at = start + 1
            elif (end := self.text.find("-->", start)) >= 0:
                spans.append((start, at := end + 3))
            else:
                break
        return spans


def _continues(previous: str, line: str) -> bool:
    previous, start = previous.strip(), line.lstrip()
    if len(previous) < _SHORTEST_WRAPPED or previous[0] in "#|" or previous[-1] in ".!?:。" or not start:
        return False
    is_fresh = start == line and (start[0].isupper() or start.startswith("**"))
    return not is_fresh and not compiled(_BLOCK_START).match(line)


def _gives_reason(words: list[str], rule_id: str) -> bool:
    return any(not word.startswith("memory-") for word in words[words.index(rule_id) + 1 :])
