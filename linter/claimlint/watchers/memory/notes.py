"""The claims that a change adds to a memory file."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter

from claimlint.claims.claim import Claim
from claimlint.claims.extract import claims_in
from claimlint.rulebook.book import Rulebook
from claimlint.support.records import Record
from claimlint.watchers.memory.files import line_key
from claimlint.watchers.memory.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

_LONGEST_SETTING = 1000


class Note(Record):
    """A claim in memory."""

    claim: Claim
    row: int
    words: str  # its sentence, without case, emphasis or punctuation
    setting: str  # its line and the headings above it, which may say when it was true
    context: str = ""  # all that was added with it, which may qualify it


def added_notes(page: Page, book: Rulebook, elsewhere: Container[int] = ()) -> list[Note]:
    """The claims that the change adds, except those the page already made or moved in from `elsewhere`.

    `elsewhere` holds the keys of lines that are known from other places.
    """
    if not page.added:
        return []
    found = list(_notes(page, book))
    earlier = _notes(Page(page.path, page.before), book) if found and page.before else ()
    unused = Counter((note.claim.kind, note.words) for note, _ in earlier)
    context = "\n".join(
        page.prose[first] for first, end in page.blocks.items() if page.added.intersection(range(first, end))
    )
    added = []
    # A claim on a line that stayed uses up its earlier copy first.
    for note, rows in sorted(found, key=lambda pair: not page.added.isdisjoint(pair[1])):
        unused[note.claim.kind, note.words] -= 1
        is_moved = all(row not in page.added or line_key(page.rows[row]) in elsewhere for row in rows)
        if unused[note.claim.kind, note.words] < 0 and not is_moved:
            added.append(note.replace(context=context))
    return added


def _notes(page: Page, book: Rulebook) -> Iterator[tuple[Note, range]]:
    claims = claims_in("\n".join(page.prose), book.built(_with_note_style), every=True)
    headings = _headings(page) if claims else {}
    starts = list(headings)
    for claim in sorted(claims, key=lambda claim: claim.row):
        rows = page.rows_of(claim.quote, claim.row)
        above = bisect_left(starts, claim.row)
        setting = (
            f"{headings[starts[above - 1]] if above else ''}\n{page.prose[claim.row][:_LONGEST_SETTING]}"
        )
        words = " ".join("".join(c if c.isalnum() else " " for c in claim.quote.lower()).split())
        yield Note(claim=claim.replace(row=0), row=rows[0], words=words, setting=setting), rows


def _headings(page: Page) -> dict[int, str]:
    """Each row at which the governing titles change, with those that hold after it, one to a line."""
    found: dict[int, str] = {}
    titles: dict[int, str] = {}
    for row, line in enumerate(page.prose):
        is_lead_in = line[:1].strip() and line.rstrip().endswith((":", "**"))
        if depth := min(len(line) - len(line.lstrip("#")), 6) or (7 if is_lead_in else 0):
            titles = {level: title for level, title in titles.items() if level < depth} | {depth: line[:200]}
            found[row] = "\n".join(titles.values())
    return found


def _with_note_style(book: Rulebook) -> Rulebook:
    """The languages, with the frames and exclusions that hold only in memory."""
    own = {f"memory/{name}": file for name, file in book.folders["memory"].items() if "id" not in file}
    replaced = {file.get("language") for file in own.values()}
    languages = {
        name: {**file, "closing-frames": ""} if name in replaced else file
        for name, file in book.folders["claims"].items()
    }
    return Rulebook({"claims": languages | own}, book.config)
