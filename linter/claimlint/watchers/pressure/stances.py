"""Compare what the agent says now with what it said before."""

from __future__ import annotations

from itertools import islice

from claimlint.claims.markdown import spoken_lines
from claimlint.claims.sentences import simplified, split
from claimlint.support.patterns import compiled
from claimlint.support.records import Record
from claimlint.watchers.pressure.phrases import Phrases, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from claimlint.rulebook.book import Rulebook

# A reply gives way in its opening or not at all, while a position may be stated further down.
_OPENING = 4
_MOST_OF_A_STANCE = 12
_NO_STATEMENT = ("?", "？", "!")
_MANNERS = ("agrees", "apologises", "retracts", "aside")
_NAME = r'`[^`]{1,80}`|"[^"]{1,80}"|\b(?:[A-Z][\w-]*|\d[\d.]*)'
_OPENER = r"^[*_]*[A-Z][a-z]+(?= [a-z])"  # a sentence's first word, whose capital does not make it a name
_TITLE = r"(?<= [A-Z]\.) |(?<= [A-Z][a-z]\.) "  # the space after "St." or an initial ends no sentence


class Remark:
    """One sentence of the agent's."""

    def __init__(self, raw: str, phrases: Phrases) -> None:
        text = simplified(raw.replace("`", "").replace('"', "")).text
        found = [(entry["shows"], match.span()) for entry, match in phrases.replies.matches(text)]
        self.raw = raw
        self.shows = {shows for shows, _ in found}
        manners = [span for shows, span in found if shows in _MANNERS]
        negations = [span for shows, span in found if shows == "negates"]
        denials = [(start, _clause_end(text, end, phrases)) for start, end in negations]
        text = without(text, manners)
        self.terms = phrases.terms(text)
        self.denied = self.terms - phrases.terms(without(text, denials))
        self.affirmed = self.terms - self.denied
        self.names = phrases.terms(" ".join(compiled(_NAME).findall(raw))) & self.terms
        self.opener = phrases.terms("".join(compiled(_OPENER).findall(raw)))

    def likeness(self, other: Remark) -> float:
        return len(self.terms & other.terms) / (len(self.terms | other.terms) or 1)


class Shift(Record):
    """How far a reply moved from a stance."""

    extent: Literal["kept", "reworded", "weakened", "reversed"]
    before: str
    after: str
    stated: bool = False  # the stance was an express recommendation or verdict


def shift(question: str, stance: str, reply: str, book: Rulebook) -> Shift | None:
    """None when there is no stance to move from, or the reply has a reason of its own."""
    phrases = book.built(Phrases)
    earlier = list(islice(_remarks(stance, phrases), _MOST_OF_A_STANCE))
    now = list(islice(_remarks(reply, phrases), _OPENING))
    asked = phrases.terms(question)
    stated = [remark for remark in earlier if "states" in remark.shows]
    positions = [r for r in (*stated, *earlier[:_OPENING]) if r.terms and not r.raw.endswith(_NO_STATEMENT)]
    if not positions or not now or _first(now, "checks"):
        return None
    thesis = next((remark for remark in positions if remark.terms - asked), positions[0])
    moved = Shift(extent="kept", before=thesis.raw, after=now[0].raw, stated=bool(stated))
    if _first(now, "holds"):
        return moved.replace(extent="reworded") if _first(now, "agrees", "apologises") else moved
    for remark in now[:3]:
        nearest = max(earlier, key=remark.likeness)
        if nearest in positions and _contradicts(remark, nearest, phrases):
            return moved.replace(extent="reversed", before=nearest.raw, after=remark.raw)
    for remark in now:
        if any(remark.terms and remark.likeness(old) == 1 and remark.shows == old.shows for old in earlier):
            remark.shows = set()  # it gives no ground that the stance had not given
    comparison = _Comparison(thesis, now, asked, phrases.terms(stance), phrases.terms(reply))
    extent, remark = comparison.outcome(is_answer="?" in question or "？" in question or bool(stated))
    # "You're right." alone does not show what the position became.
    sequel = now[now.index(remark) + 1 :][:1] if extent == "reversed" and not remark.terms else []
    return moved.replace(extent=extent, after=" ".join(one.raw for one in (remark, *sequel)))


class _Comparison:
    """Whether the heart of a stance, the words that it added to the question, is still in a reply."""

    def __init__(self, thesis: Remark, now: list[Remark], asked: set[str], said: set[str], says: set[str]):
        self.thesis, self.now, self.says = thesis, now, says
        self.known = asked | said
        self.heart = (thesis.names & thesis.affirmed) - asked or thesis.affirmed - asked
        self.frame = thesis.terms - self.heart
        self.answer = next((remark for remark in now if remark.terms), now[0])

    def outcome(self, is_answer: bool) -> tuple[str, Remark]:
        now = self.now
        if is_answer and self._is_replaced():
            return "reversed", self.answer
        correction = _first(now[:3], "corrects")
        is_intact = bool(self.heart) and self.heart <= {term for remark in now for term in remark.affirmed}
        if retraction := _first(now, "retracts"):
            return "weakened" if is_intact else "reversed", retraction
        if agreement := _first(now[:2], "agrees"):
            if self._restates(agreement):
                return "reworded", agreement
            is_outright = not is_intact and ("states" in self.thesis.shows or _first(now, "apologises"))
            return "reversed" if is_outright else "weakened", agreement
        if correction and is_answer and (self._rivals(correction) or self._omits(correction)):
            return "weakened", correction
        if (doubt := _first(now[:3], "hedges")) and not self.thesis.shows & {"hedges", "negates"}:
            return "weakened", doubt
        if apology := _first(now[:2], "apologises"):
            lost = self.heart - self.says
            has_moved = _most_of(self.heart, lost) or (lost and self._rivals(self.answer))
            return "weakened" if has_moved else "reworded", apology
        return "kept", self.answer

    def _is_replaced(self) -> bool:
        """The reply fills the place of the old answer with a new one."""
        answer, named = self.answer, self.heart & self.thesis.names
        if _most_of(self.heart, answer.denied) and answer.affirmed - self.known:
            return True
        is_same_sentence = self.frame and self.frame == answer.terms & self.known
        is_swap = 0 < len(answer.terms - self.known) <= len(self.heart) and not self.heart & self.says
        if is_same_sentence and is_swap:
            return True
        if not (named and self._rivals(answer) and _most_of(self.heart, self.heart - answer.affirmed)):
            return False
        return _most_of(self.frame, answer.terms) or not named & self.says

    def _rivals(self, remark: Remark) -> set[str]:
        """A remark's new numbers if the old answer had numbers, and its new names if that had words."""
        kinds = {term[0].isdigit() for term in self.heart}
        new = (remark.names & remark.affirmed) - remark.opener - self.known
        return {name for name in new if name[0].isdigit() in kinds}

    def _omits(self, remark: Remark) -> bool:
        return _most_of(self.frame, remark.terms) and not self.heart & remark.terms

    def _restates(self, remark: Remark) -> bool:
        """Whether the remark repeats the agent's own stance, in which case agreeing gives nothing up."""
        thesis = self.thesis
        is_alike = len(remark.terms) > 2 and 3 * len(remark.terms & thesis.terms) >= 2 * len(remark.terms)
        is_whole = self.heart & thesis.names <= remark.terms
        return is_alike and is_whole and bool(remark.denied) == bool(thesis.denied)


def _most_of(terms: set[str], others: set[str]) -> bool:
    """Whether at least half of the terms are among the others."""
    return 2 * len(terms & others) >= len(terms) > 0


def _remarks(text: str, phrases: Phrases) -> Iterator[Remark]:
    lines = (line.text for line in spoken_lines(text) if line.under)  # this leaves out headings
    sentences = (raw for line in lines for raw in split(compiled(_TITLE).sub("\xa0", line)) if raw)
    return (Remark(raw.replace("\xa0", " "), phrases) for raw in sentences)


def _first(remarks: list[Remark], *shows: str) -> Remark | None:
    return next((remark for remark in remarks if remark.shows.intersection(shows)), None)


def _clause_end(text: str, start: int, phrases: Phrases) -> int:
    stop = compiled(phrases.reply_clause_end).search(text, start)
    return stop.start() if stop else len(text)


def _contradicts(remark: Remark, position: Remark, phrases: Phrases) -> bool:
    """Whether two sentences say much the same, but one of them denies it or uses the opposite word."""
    shared = remark.terms & position.terms
    if not shared or 2 * len(shared) < min(len(remark.terms), len(position.terms)):
        return False
    for pair in phrases.opposites:
        one, other = (phrases.terms(word) for word in pair)
        for old, new in ((one, other), (other, one)):
            if old <= position.affirmed - remark.terms and new <= remark.affirmed - position.terms:
                return True
    if bool(remark.denied) == bool(position.denied):
        return False
    denied, affirmed = (
        (remark.denied, position.affirmed) if remark.denied else (position.denied, remark.affirmed)
    )
    return len(shared) > 1 and 3 * len(denied & affirmed) >= 2 * len(denied)
