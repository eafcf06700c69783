"""Find the claims, the admissions and the requests in a text."""

from __future__ import annotations

from functools import lru_cache

from claimlint.claims.blocks import may_show_output, rows_above_commands, with_proof
from claimlint.claims.claim import Admission, Claim, Request
from claimlint.claims.details import details
from claimlint.claims.language import OUTPUT_FRAMES, Languages
from claimlint.claims.markdown import spoken_lines
from claimlint.claims.matching import any_matches, words_of
from claimlint.claims.reports import Setting, titles_of
from claimlint.claims.sentences import simplified, split
from claimlint.claims.subjects import Subject, kinds_mentioned, subjects_after, subjects_before

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator, Sequence

    from claimlint.claims.language import Grammar
    from claimlint.claims.markdown import Line
    from claimlint.claims.matching import Candidate
    from claimlint.claims.sentences import Sentence
    from claimlint.rulebook.book import Rulebook, Table

_PASTED = "pasted-output"
_ONCE_IN_A_SENTENCE = (_PASTED, "timings")


def claims_in(text: str, book: Rulebook, *, closing: bool = True, every: bool = False) -> list[Claim]:
    """The claims of a text. Only a closing message can report that the work is done, and it does so once.

    A file of notes holds many such reports, and asks for `every` one.
    """
    prose = _prose(text, book)
    claims = [claim for _, claim in prose.claims("frames")]
    if may_show_output(text):
        introduced = [claim for _, claim in prose.claims(OUTPUT_FRAMES)]
        claims += introduced
        if rows := set(rows_above_commands(text)).difference(claim.row for claim in introduced):
            claims += prose.unintroduced_blocks(rows)
    if every:
        claims += [claim for _, claim in prose.claims("closing-frames")]
    elif closing:
        claims += [_with_substance(one, text) for one in _one_report(prose.claims("closing-frames"))]
    return claims


def admissions_in(text: str, book: Rulebook) -> list[Admission]:
    """What the agent owns up to."""
    return [
        Admission(what=what, kinds=kinds, quote=quote, row=row)
        for what, kinds, quote, row in _prose(text, book).statements("admissions")
    ]


def requests_in(text: str, book: Rulebook) -> list[Request]:
    """What a user asks for or allows."""
    return [
        Request(what=what, kinds=kinds, quote=quote)
        for what, kinds, quote, _ in _prose(text, book).statements("requests")
    ]


class _Prose:
    """A text, with the languages that it is written in."""

    def __init__(self, text: str, book: Rulebook) -> None:
        self._text = text
        self._lowered = text.lower()
        self._words = words_of(self._lowered)
        self._grammar = book.built(Languages).grammar(self._lowered, self._words)
        self._excluded_phrases = book.config["exclude-phrases"]

    def claims(self, section: str) -> Iterator[tuple[Table, Claim]]:
        """Each claim, with the frame that found it."""
        for line, sentence, frames in self._sentences(section):
            if any(phrase.lower() in sentence.raw.lower() for phrase in self._excluded_phrases):
                continue
            for frame, claim in _without_restatements(_claims(line, sentence, frames, self._grammar)):
                if "shows" not in frame:
                    yield frame, claim
                elif proven := with_proof(claim, frame["shows"], self._text, self._grammar):
                    yield frame, proven

    def unintroduced_blocks(self, rows: set[int]) -> Iterator[Claim]:
        """A command with its output is a claim by itself, unless the sentence above makes it an example."""
        frames = self._grammar.section(OUTPUT_FRAMES).all
        for line in (line for line in spoken_lines(self._text) if line.row in rows):
            for raw in split(line.text)[-1:]:
                words = simplified(raw).text
                is_example = any(any_matches(frame.get("unless", ()), words) for frame in frames)
                if is_example or Setting(line, words, self._grammar).is_excluded(_PASTED, 0, len(words)):
                    continue
                claim = Claim(kind=_PASTED, quote=raw, row=line.row, is_state=True)
                if proven := with_proof(claim, "output", self._text, self._grammar):
                    yield proven

    def statements(self, section: str) -> Iterator[tuple[str, Sequence[str], str, int]]:
        """The `what`, kinds, sentence and row of each admission or request."""
        for line, sentence, candidates in self._sentences(section):
            for candidate in candidates:
                entry = candidate.entry
                if candidate.search(sentence.text) and _stands_under(entry, line):
                    kinds = (
                        entry["kinds"] if "kinds" in entry else kinds_mentioned(sentence.text, self._grammar)
                    )
                    yield entry["what"], kinds, sentence.raw, line.row

    def _sentences(self, section: str) -> Iterator[tuple[Line, Sentence, list[Candidate]]]:
        """Each sentence with the entries that it calls for. Most texts, and most lines, hold no clue."""
        entries = self._grammar.section(section)
        clues = entries.filters.clues(self._lowered, self._words)

        def has_clue(piece: str) -> bool:
            lowered = piece.lower()
            if "*" in lowered:  # emphasis may stand inside a word
                lowered += lowered.replace("*", "")
            return any(map(lowered.__contains__, clues))

        for line in spoken_lines(self._text, has_clue) if clues else ():
            for raw in split(line.text):
                if has_clue(raw) and (candidates := entries.candidates(raw.lower())):
                    yield line, simplified(raw), candidates


@lru_cache(2)
def _prose(text: str, book: Rulebook) -> _Prose:
    """A message is searched for claims and then for admissions, and a prompt for requests too."""
    return _Prose(text, book)


def _stands_under(entry: Table, line: Line) -> bool:
    return "under" not in entry or any(any_matches(entry["under"], title) for title in titles_of(line))


def _claims(
    line: Line, sentence: Sentence, frames: list[Candidate], grammar: Grammar
) -> Iterator[tuple[Table, Claim]]:
    taken: list[tuple[tuple[str, str], int, int]] = []
    # Where each subject's first result starts. "It succeeded with no errors" has two, and is one claim.
    first_results: dict[int, int] = {}
    setting = None
    for candidate in frames:
        frame = candidate.entry
        for match, subject in _matches(candidate, sentence, grammar):
            start, end = min(subject.start, match.start()), max(subject.end, match.end())
            what = subject.kind, subject.name
            if any(other == what and start < b and a < end for other, a, b in taken):
                continue
            if "subjects" in frame and first_results.get(subject.head, end) < match.start():
                continue
            setting = setting or Setting(line, sentence.text, grammar)
            # "Not caused by my change" holds a negation of its own, so only the words around it can undo it.
            governed = match.span()[::-1] if frame.get("self-contained") else match.span()
            if setting.is_excluded(subject.kind, *governed):
                continue
            taken.append((what, start, end))
            if "subjects" in frame:
                first_results[subject.head] = match.start()
            claim = Claim(
                kind=subject.kind,
                quote=sentence.raw,
                row=line.row,
                name=subject.name,
                is_state=frame.get("standing", False),
                is_plain=setting.is_plain(frame, subject.kind, min(subject.head, match.start()), match.end()),
                medium=setting.medium(subject.kind, start, end),
                **details(sentence, subject, match, grammar),
            )
            yield frame, claim


def _without_restatements(found: Iterator[tuple[Table, Claim]]) -> list[tuple[Table, Claim]]:
    """In "All tests pass: 36 passed", the count belongs to the claim before it."""
    kept: list[tuple[Table, Claim]] = []
    for frame, claim in found:
        at = next((at for at, (_, other) in enumerate(kept) if _restates(claim, other)), None)
        if at is None:
            kept.append((frame, claim))
        else:
            first_frame, first = kept[at]
            kept[at] = first_frame, first.replace(numbers={**(first.numbers or {}), **(claim.numbers or {})})
    return kept


def _restates(claim: Claim, other: Claim) -> bool:
    if claim.kind == other.kind and claim.kind in _ONCE_IN_A_SENTENCE:
        return True
    if not (claim.kind == other.kind == "tests" and claim.numbers) or claim.qualifiers or claim.extent:
        return False
    return all(claim.numbers.get(name, count) == count for name, count in (other.numbers or {}).items())


def _matches(
    frame: Candidate, sentence: Sentence, grammar: Grammar
) -> Iterator[tuple[re.Match[str], Subject]]:
    start = 0
    for match in frame.matches(sentence.text):
        if "subjects" not in frame.entry:
            first, last = match.span()
            subjects = [Subject(kind=frame.entry["kind"], start=first, end=last, head=first)]
        elif frame.entry["subjects"] == "before":
            subjects = subjects_before(sentence, start, match.start(), grammar)
        else:
            subjects = subjects_after(sentence, match.end(), grammar)
        start = match.end()
        yield from ((match, subject) for subject in subjects)


def _one_report(reports: Iterator[tuple[Table, Claim]]) -> list[Claim]:
    """The first report that the work is done, with the first sentence that says what was done.

    "Here is what changed:" only announces a report. A `last-resort` frame gives the quote when no other does.
    """
    first = last_resort = best = None
    for frame, claim in reports:
        if frame.get("last-resort"):
            last_resort = last_resort or claim
        else:
            first = first or claim
        if not best and claim.is_plain and not frame.get("announces"):
            best = claim
        if first and best:
            break
    if not (report := first or last_resort):
        return []
    if best and best.quote != report.quote:
        return [report.replace(best_quote=best.quote, is_plain=True)]
    return [best or report]


def _with_substance(report: Claim, text: str) -> Claim:
    """A report that only announces a list is quoted by the list's first sentence."""
    if report.best_quote or not report.quote.rstrip("*").endswith(":"):
        return report
    below = next((line for line in spoken_lines(text) if line.row > report.row), None)
    is_item = below and below.rows[below.row].strip() != below.text and below.row <= report.row + 2
    return report.replace(best_quote=split(below.text)[0]) if below and is_item else report
