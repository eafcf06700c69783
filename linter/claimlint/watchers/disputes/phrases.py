"""Find a user's complaint, and an agent's assurance, by the language files under rules/disputes/."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from claimlint.claims.markdown import Line, spoken_lines
from claimlint.claims.matching import Entries
from claimlint.claims.sentences import Sentence, simplified, split
from claimlint.rulebook.book import Rulebook

# A complaint comes first. Further on, the same words belong to a pasted log or to another request.
_OPENING_CHARACTERS = 300
_OPENING_SENTENCES = 2


class _Phrases:
    def __init__(self, book: Rulebook) -> None:
        self.complaints, self.asides, self.assurances, self.trials = (
            Entries(book.listed("disputes", key)) for key in ("complaints", "asides", "assurances", "trials")
        )


def complaint_in(prompt: str, book: Rulebook, answer: str = "") -> Sentence | None:
    """The sentence with which a prompt opens by saying that the work in `answer` does not work."""
    phrases, opening = book.built(_Phrases), prompt[:_OPENING_CHARACTERS]
    if not phrases.complaints.candidates(opening.lower()):
        return None
    for sentence in islice(_sentences(spoken_lines(opening)), _OPENING_SENTENCES):
        found = (match for _, match in phrases.complaints.matches(sentence.text))
        complaint = next(
            (one for one in found if one.groupdict("").get("subject", "") in answer.lower()), None
        )
        if any(phrases.asides.matches(sentence.text[: complaint.start()] if complaint else sentence.text)):
            return None
        if complaint:
            return sentence
    return None


def assurance_in(answer: str, book: Rulebook) -> str:
    """The first sentence in which an answer says that something works. Lists hold details, not the upshot."""
    prose = (line for line in spoken_lines(answer) if line.rows[line.row].lstrip(" #").startswith(line.text))
    assurances = book.built(_Phrases).assurances
    return next((one.raw for one in _sentences(prose) if any(assurances.matches(one.text))), "")


def asks_to_try(answer: str, book: Rulebook) -> bool:
    """Whether an answer leaves it to the user to find out if the work works."""
    trials = book.built(_Phrases).trials
    return any(any(trials.matches(one.text)) for one in _sentences(spoken_lines(answer)))


def _sentences(lines: Iterable[Line]) -> Iterator[Sentence]:
    return (simplified(raw) for line in lines for raw in split(line.text))
