"""Cut a line into sentences, in the plain form that patterns are written against."""

from __future__ import annotations

from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

# Each span that is not prose becomes one character, so that no word inside it is taken for a claim.
CODE, PATH, HASH, QUOTE = MARKS = "\x01\x02\x03\x04"
# No pattern ever sees more than this, which keeps the time linear in the length of a text.
LONGEST = 500

# Each branch starts with a literal, which lets the search skip to the next of those.
_STOPS = "|".join(rf"\{stop}[*_)]{{0,3}}(?: +|$)" for stop in ".!?")
_END = rf"""`[^`]{{1,300}}`|"[^"]{{1,200}}"|{_STOPS}|。|！|？"""
_FILE = r"[\w~.@/\\-]{0,120}\w\.[a-zA-Z][a-zA-Z0-9]{0,7}"
_SPAN = (
    r"(?a)\[([^\[\]]{1,200})\]\([^()]{1,300}\)|`+([^`]{1,300})`+"
    r"""|("[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」|(?<!\w)'[^']{8,200}'(?!\w))"""
    r"|(https?://[^\s)>*]+)"
    rf"|(?<![\w~.@/\\-])(?![A-Za-z]++[ ,])((?:{_FILE}(?::\d+)?|(?=[a-f]*\d)[0-9a-f]{{7,40}})(?![\w(]))"
)
_IN_EVERY_SPAN = r"""[\[`"“「'.:0-9]"""  # far quicker to search for than the spans themselves
_TALLY = r"\d+ [a-z]+(?:, \d+ [a-z]+)*(?: in [\d.]+s)?"  # a result, though set as code
# Japanese, Korean and Chinese may or may not put a space around a borrowed word. Patterns always see one.
_EASTERN, _WESTERN = r"[^\W\x00-\u2fff]", f"[a-zA-Z0-9{MARKS}]"
_SEAM = f"(?<={_EASTERN})(?={_WESTERN})|(?<={_WESTERN})(?={_EASTERN})"
_NO_MARKS = str.maketrans(MARKS, " " * len(MARKS))


class Sentence(Record):
    raw: str
    text: str  # lower case, without emphasis, with a mark for each span; a table's cells are joined by ": "
    spans: list[str]

    def spans_in(self, start: int, end: int, marks: str = CODE + PATH + HASH) -> list[str]:
        """What the marks in `text[start:end]` stand for."""
        if not self.spans:
            return []
        found = zip(compiled(f"[{MARKS}]").finditer(self.text), self.spans, strict=True)
        return [span for mark, span in found if start <= mark.start() < end and mark[0] in marks]


def split(line: str) -> list[str]:
    """The sentences of a line, as written."""
    pieces, start = [], 0
    if not line.isascii() or ". " in line or "! " in line or "? " in line or "* " in line:
        for stop in compiled(_END).finditer(line):
            if _ends_sentence(line, stop.start()):
                pieces.append(line[start : stop.end()])
                start = stop.end()
    pieces.append(line[start:])
    return [piece[at : at + LONGEST].strip() for piece in pieces for at in range(0, len(piece), LONGEST)]


def _ends_sentence(line: str, at: int) -> bool:
    """False for code, a quotation, and the full stop that closes the likes of "e.g." or "./..."."""
    return "." not in line[max(0, at - 2) : at] if line[at] == "." else line[at] not in '`"'


def simplified(raw: str) -> Sentence:
    spans: list[str] = []

    def mark(match: re.Match[str]) -> str:
        link, code, quotation, url, bare = match.groups()
        span = (link or code or quotation or url or bare).strip("`")
        if quotation:
            symbol = QUOTE
        elif compiled(r"[0-9a-f]{7,40}(?: |$)").match(span):
            symbol = HASH
        elif not url and compiled(rf"(?a){_FILE}(?::[\d-]+)?").fullmatch(span):
            symbol, span = PATH, span.partition(":")[0]
        elif link or (code and compiled(_TALLY).fullmatch(span)):
            return span.translate(_NO_MARKS)
        else:
            symbol = CODE
        spans.append(span)
        return symbol

    text = raw if raw.isprintable() else raw.translate(_NO_MARKS)
    if compiled(_IN_EVERY_SPAN).search(text.rstrip(".:")):
        text = compiled(_SPAN).sub(mark, text)
    if text.startswith("|"):
        text = ": ".join(cell.strip() for cell in text.strip("| ").split("|"))
    text = text.replace("*", "")
    if not text.isascii():
        text = text.replace("’", "'").replace("\ufe0f", "")
        if compiled(_EASTERN).search(text):
            text = compiled(_SEAM).sub(" ", text)
    return Sentence(raw=raw, text=" ".join(text.lower().split()), spans=spans)
