"""Find the claims and the admissions in a text."""

from __future__ import annotations

from itertools import islice

from claimlint.claims.claim import Admission, Claim
from claimlint.claims.details import details
from claimlint.claims.language import Languages, words_of
from claimlint.claims.markdown import spoken_lines
from claimlint.claims.sentences import simplified, split
from claimlint.claims.subjects import NAMED, Subject, kinds_mentioned, subjects_after, subjects_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

    from claimlint.claims.language import Cues, Grammar
    from claimlint.claims.markdown import Line
    from claimlint.claims.sentences import Sentence
    from claimlint.rulebook.book import Rulebook, Table

    Candidate = tuple[Line, Sentence, list[Table]]


def claims_in(text: str, book: Rulebook, *, closing: bool = True, every: bool = False) -> list[Claim]:
    """The claims of a text. Only a closing message can report that the work is done."""
    lowered = text.lower()
    words = words_of(lowered)
    grammar = book.built(Languages).grammar(lowered, words)
    excluded = book.config["exclude-phrases"]
    claims = list(_claims(_candidates(text, grammar.frames, lowered, words), grammar, excluded))
    if closing or every:
        # A message reports once that the work is done, however many of its sentences tell it. A file of notes
        # holds many reports, and asks for `every` one.
        reports = _claims(_candidates(text, grammar.closing_frames, lowered, words), grammar, excluded)
        claims += islice(reports, None if every else 1)
    return claims


def admissions_in(text: str, book: Rulebook) -> list[Admission]:
    lowered = text.lower()
    words = words_of(lowered)
    grammar = book.built(Languages).grammar(lowered, words)
    found = []
    for line, sentence, entries in _candidates(text, grammar.admissions, lowered, words):
        for entry in entries:
            match = grammar.pattern(entry).search(sentence.text)
            if match and not ("unless" in entry and grammar.pattern(entry, "unless").search(sentence.text)):
                kinds = entry.get("kinds") or kinds_mentioned(sentence.text, grammar)
                found.append(Admission(what=entry["what"], kinds=kinds, quote=sentence.raw, row=line.row))
    return found


def _candidates(text: str, cues: Cues, lowered: str, words: set[str]) -> Iterator[Candidate]:
    """Each sentence that holds a cue, with the entries that it calls for."""
    live = cues.live(lowered, words)
    for line in spoken_lines(text, live) if live else ():
        for raw in split(line.text):
            lowered = raw.lower()
            if any(map(lowered.__contains__, live)) and (entries := cues.find(lowered, words_of(lowered))):
                yield line, simplified(raw), entries


def _claims(candidates: Iterator[Candidate], grammar: Grammar, excluded: list[str]) -> Iterator[Claim]:
    for line, sentence, entries in candidates:
        if excluded and any(phrase.lower() in sentence.raw.lower() for phrase in excluded):
            continue
        taken: list[tuple[str, int, int]] = []
        for frame in entries:
            for match, subject in _matches(frame, sentence, grammar):
                start, end = min(subject.start, match.start()), max(subject.end, match.end())
                family = "" if "subjects" in frame else subject.kind
                if any(kind in (family, subject.kind) and start < b and a < end for kind, a, b in taken):
                    continue
                if not _is_set_aside(line, sentence.text, match.start(), match.end(), grammar):
                    taken.append((subject.kind, start, end) if subject.kind != NAMED else (NAMED, 0, 0))
                    yield Claim(
                        kind=subject.kind,
                        quote=sentence.raw,
                        row=line.row,
                        name=subject.name,
                        is_state=frame.get("standing", False),
                        **details(sentence, subject, match, grammar),
                    )


def _matches(frame: Table, sentence: Sentence, grammar: Grammar) -> Iterator[tuple[re.Match[str], Subject]]:
    matches = list(grammar.pattern(frame).finditer(sentence.text))
    if matches and "unless" in frame and grammar.pattern(frame, "unless").search(sentence.text):
        return
    start = 0
    for match in matches:
        if "subjects" not in frame:
            subjects = [Subject(kind=frame["kind"], start=match.start(), end=match.end())]
        elif frame["subjects"] == "before":
            subjects = subjects_before(sentence, start, match.start(), grammar)
        else:
            subjects = subjects_after(sentence, match.end(), grammar)
        start = match.end()
        yield from ((match, subject) for subject in subjects)


def _is_set_aside(line: Line, text: str, start: int, end: int, grammar: Grammar) -> bool:
    """Whether a question, plan, condition, negation or quotation governs `text[start:end]`."""
    opening = max((stop.end() for stop in grammar.part("fresh-start").finditer(text, 0, start)), default=0)
    close = grammar.part("fresh-start").search(text, end)
    places = {
        "before": text[opening:end],
        "after": text[start : close.start() if close else len(text)],
        "sentence": text,
        "heading": "\n".join(line.under).lower().replace("*", ""),
    }
    everything = f"{text}\n{places['heading']}"
    return any(
        grammar.pattern(exclusion).search(places[exclusion["where"]][-1000:])
        for exclusion in grammar.exclusions.find(everything, words_of(everything))
    )
