"""A text in which the agent may make claims, and the content keys that identify them."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice
from zlib import adler32, crc32

from claimlint.claims.extract import admissions_in
from claimlint.claims.markdown import spoken_lines
from claimlint.claims.sentences import split
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.claims.claim import Admission
    from claimlint.model.results import Place
    from claimlint.rulebook.book import Rulebook

_MOST_SENTENCES = 200
_OF_ANY_CHECK = ("checks", "named", "done", "verified", "ticked", "all-done", "pasted-output")


class Statement(Record):
    text: str
    place: Place
    path: str = ""
    line: int
    key: str  # the same in every copy of the record that holds it, and in no other
    time: str = ""
    model: str = ""
    turn: int = 0
    context: str = ""  # the whole message, of which this text may be a part
    facts: Mapping[str, object] | None = None  # those that only its place can give, such as a note's date

    def admission(self, whats: Sequence[str], kind: str, book: Rulebook) -> str:
        """The sentence in which the message owns up to one of `whats` about a claim of this kind, if any."""
        for found in _admissions(self.context or self.text, book) if whats else ():
            is_general = not found.kinds or "checks" in found.kinds
            is_general = is_general or (kind in _OF_ANY_CHECK and list(found.kinds) != ["ci"])
            if found.what in whats and (is_general or kind in found.kinds):
                return found.quote
        return ""

    def claim_keys(self, kind: str, name: str) -> list[str]:
        """The fingerprints that the claim would have with each sentence as its quote.

        A baseline may hold one of them, since another release may quote another sentence.
        """
        sentences = (sentence for line in spoken_lines(self.text) for sentence in split(line.text))
        return [
            fingerprint(self.key, *what, sentence)
            for sentence in islice(sentences, _MOST_SENTENCES)
            # A tool that an earlier release did not know had the kind `named` there.
            for what in {(kind, name), (kind, ""), ("named" if name else kind, name)}
        ]


@lru_cache(16)
def _admissions(message: str, book: Rulebook) -> list[Admission]:
    """The first of each sort. They are sought only when a claim is in trouble, and once for a message."""
    return list({(one.what, *one.kinds): one for one in admissions_in(message, book)[::-1]}.values())[::-1]


def fingerprint(*parts: str) -> str:
    """A key for telling findings apart, not for resisting forgery. hashlib is too slow an import."""
    data = "\0".join(parts).encode("utf-8", "replace")
    return f"{crc32(data):08x}{crc32(data[::-1]):08x}{adler32(data):08x}"
