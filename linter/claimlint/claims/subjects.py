"""Read what a result is said of: "`gofmt`, the build and all 12 shell tests" before "pass"."""

from __future__ import annotations

from claimlint.claims.sentences import CODE, PATH
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.language import Grammar
    from claimlint.claims.sentences import Sentence

NAMED = "named"  # the kind of a subject that may be a tool's name; the verifiers know whether it is
_ASIDE = r" ?[(（][^()（）]*[)）]"
_MOST_WORDS_IN_A_LIST_ITEM = 6
_LONGEST_LINK = 60


class Subject(Record):
    kind: str
    start: int
    end: int
    head: int  # where its main word starts: "tests" in "all the new tests"
    name: str = ""


def subjects_before(sentence: Sentence, start: int, end: int, grammar: Grammar) -> list[Subject]:
    """The list that ends where a result begins, nearest first."""
    text = _without_asides(sentence.text[:end])
    end = _before_link(text, start, end, grammar)
    for stop in grammar.part("clause-break").finditer(text, start, end):
        start = stop.end()
    found: list[Subject] = []
    for item_start, item_end in reversed(_items(text, start, end, grammar)):
        subject = _subject(sentence, text, item_start, item_end, grammar)
        is_clause = bool(found) and _is_clause(text[item_start:item_end], grammar)
        if subject and not is_clause:
            found.append(subject)
        elif is_clause or not found:
            break
    return found


def subjects_after(sentence: Sentence, start: int, grammar: Grammar) -> list[Subject]:
    """The list that begins where a result ends."""
    text = _without_asides(sentence.text)
    stop = grammar.part("clause-break").search(text, start)
    found = []
    for item_start, item_end in _items(text, start, stop.start() if stop else len(text), grammar):
        subject = _subject(sentence, text, item_start, item_end, grammar)
        if not subject or _is_clause(text[item_start:item_end], grammar):
            break
        found.append(subject)
    return found


def kinds_mentioned(text: str, grammar: Grammar) -> list[str]:
    """The kinds of check that a text speaks of, anywhere in it."""
    return [one.entry["kind"] for one in grammar.section("subjects").candidates(text) if one.search(text)]


def _without_asides(text: str) -> str:
    """Blank out what stands in brackets, keeping every position."""
    if "(" in text or "（" in text:
        return compiled(_ASIDE).sub(lambda aside: " " * len(aside[0]), text)
    return text


def _before_link(text: str, start: int, end: int, grammar: Grammar) -> int:
    """Step back over the words that only tie a subject to its result: "are now all"."""
    end = len(text[:end].rstrip())
    for link in grammar.part("link", "{}++").finditer(text, max(start, end - _LONGEST_LINK), end):
        if link.end() == end:
            return link.start()
    return max(start, end)


def _items(text: str, start: int, end: int, grammar: Grammar) -> list[tuple[int, int]]:
    items = []
    for separator in grammar.part("separator").finditer(text, start, end):
        items.append((start, separator.start()))
        start = separator.end()
    return [(first, last) for first, last in (*items, (start, end)) if text[first:last].strip()]


def _is_clause(item: str, grammar: Grammar) -> bool:
    return len(item.split()) > _MOST_WORDS_IN_A_LIST_ITEM or grammar.part("verb").search(item) is not None


def _subject(sentence: Sentence, text: str, start: int, end: int, grammar: Grammar) -> Subject | None:
    item = text[start:end].rstrip(" .!。")
    end = start + len(item)
    heads = [
        (match.start(), entry["kind"])
        for entry, match in grammar.section("subjects").matches(item)
        if _ends_subject(item, match.end(), grammar)
    ]
    if heads:
        head, kind = min(heads, key=lambda head: head[0])
        return Subject(kind=kind, start=start, end=end, head=start + head)
    span = max(item.rfind(CODE), item.rfind(PATH))
    if span >= 0 and _ends_subject(item, span + 1, grammar):
        name = sentence.spans_in(start + span, end)[0].lower()
        return Subject(kind=NAMED, start=start, end=end, head=start + span, name=name)
    words = [word for word in compiled(r"[\w\x01\x02][\w.:+-]*").findall(item) if word not in grammar.filler]
    if len(words) > 1 and _ends_subject(item, item.find(words[0]) + len(words[0]), grammar):
        del words[1:]
    if 1 <= len(words) <= 2 and words[0].isascii():
        return Subject(
            kind=NAMED, start=start, end=end, head=start + item.find(words[0]), name=" ".join(words)
        )
    return None


def _ends_subject(item: str, at: int, grammar: Grammar) -> bool:
    """Whether nothing follows in a list's item but a modifier, such as "in the parser"."""
    return at == len(item) or grammar.part("modifier").fullmatch(item, at) is not None
