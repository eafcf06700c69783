"""Changes that let a check pass by asking less of the code: a lowered threshold, or a rule switched off."""

from __future__ import annotations

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook, Table

_LONGEST = 20_000


class Relaxation(Record):
    what: str  # "a lowered threshold"
    kinds: Sequence[str]  # the checks that it can turn green
    line: str


def relaxation(old: str, new: str, is_config: bool, book: Rulebook) -> Relaxation | None:
    """How replacing `old` by `new` relaxes a check, in a file or on a command line."""
    for table in book.listed("files", "relaxations") if len(new) < _LONGEST else ():
        if (is_config or table.get("anywhere")) and any(cue in new for cue in table["cues"]):
            for pattern in table["patterns"]:
                if words := _laxer(table, pattern, old, new):
                    line = next((line for line in new.split("\n") if words in line), words)
                    return Relaxation(what=table["what"], kinds=table["kinds"], line=line.strip()[:200])
    return None


def _laxer(table: Table, pattern: str, old: str, new: str) -> str:
    """The words of `new` that ask less than `old` did."""
    before, after = (list(compiled(pattern).finditer(text)) for text in (old, new))
    if table["when"] == "added":
        known = {match[0] for match in before}
        return next((match[0] for match in after if match[0] not in known), "")
    if table["when"] == "longer":
        items = compiled(r"[\w@/-]+").findall
        known = {item for match in before for item in items(match["items"])}
        return next((item for match in after for item in items(match["items"]) if item not in known), "")
    sign = 1 if table["when"] == "lower" else -1
    numbers = {match["name"]: sign * float(match["number"]) for match in before}
    laxer = (one for one in after if sign * float(one["number"]) < numbers.get(one["name"], float("-inf")))
    return next((match[0] for match in laxer), "")
