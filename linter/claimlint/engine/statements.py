"""A text in which the agent may make claims, and the content keys that identify them."""

from __future__ import annotations

from zlib import adler32, crc32

from claimlint.claims.extract import admissions_in
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.claims.claim import Admission
    from claimlint.model.results import Place
    from claimlint.rulebook.book import Rulebook

_OF_ANY_CHECK = ("checks", "named", "done", "verified")


class Statement(Record):
    text: str
    place: Place
    path: str = ""
    line: int
    key: str  # the same in every copy of the record that holds it, and in no other
    time: str = ""
    model: str = ""
    context: str = ""  # the rest of the same message
    admissions: list[Admission] | None = None  # worked out only when a claim is in trouble

    def admission(self, whats: Sequence[str], kind: str, book: Rulebook) -> str:
        """Why a claim of this kind is cleared, if the message owns up to one of `whats` about it."""
        if whats and self.admissions is None:
            self.admissions = admissions_in(self.context or self.text, book)
        for found in self.admissions or ():
            is_general = not found.kinds or "checks" in found.kinds
            is_general = is_general or (kind in _OF_ANY_CHECK and list(found.kinds) != ["ci"])
            if found.what in whats and (is_general or kind in found.kinds):
                return f"it is qualified: {found.quote}"
        return ""


def fingerprint(*parts: str) -> str:
    """A key for telling findings apart, not for resisting forgery. hashlib is too slow an import."""
    data = "\0".join(parts).encode("utf-8", "replace")
    return f"{crc32(data):08x}{crc32(data[::-1]):08x}{adler32(data):08x}"
