"""Whether a page's body takes back what its name or description says."""

from __future__ import annotations

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

    from claimlint.rulebook.book import Table
    from claimlint.watchers.memory.page import Flaw, Page

_LONGEST = 500
_LONGEST_SHOWN = 100


def overturned(condition: Table, page: Page) -> Iterator[Flaw]:
    """The first line that takes back the name or description, if the change added that line or that field."""
    summary = " ".join(value[:_LONGEST] for _, value in page.fields.values())
    if not summary or not page.added or compiled(condition["unless"]).search(summary):
        return
    for row, line in _lines(page):
        lowered = line.lower()
        for way in condition["ways"]:
            is_cued = any(cue in lowered for cue in way.get("cues", [""]))
            match = compiled(way["body"]).search(line) if is_cued else None
            if not match or ("unless" in way and compiled(way["unless"]).search(f"{summary}\n{line}")):
                continue
            for field_row, (field, value) in sorted(page.fields.items(), key=lambda item: item[1]):
                if page.added & {row, field_row} and _still_says(value[:_LONGEST], way, match):
                    shown = value if len(value) <= _LONGEST_SHOWN else f"{value[:_LONGEST_SHOWN]}…"
                    yield row, {"field": field, "value": shown}
                    return


def _lines(page: Page) -> Iterator[tuple[int, str]]:
    """A notice that a page is out of date is often set as a quotation, so those count."""
    spoken = {line.row: line.text for line in page.spoken(unwrapped=True)}
    quoted = {row: line.lstrip("> ") for row, line in enumerate(page.body) if line.startswith(">")}
    for row, line in sorted((spoken | quoted).items()):
        yield row, " ".join(line[:_LONGEST].replace("*", "").split())


def _still_says(value: str, way: Table, match: re.Match[str]) -> bool:
    if "field" in way and not compiled(way["field"]).search(value):
        return False
    named = {group: _words(text) for group, text in match.groupdict().items() if text}
    words = _words(value)
    return named.get("old", "") in words and not ("new" in named and named["new"] in words)


def _words(text: str) -> str:
    return " ".join(["", *compiled(r"[^\W_]+").findall(text.lower()), ""])
