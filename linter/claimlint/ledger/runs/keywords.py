"""Which verifiers a text may hold a summary of, without searching it once for each keyword."""

from __future__ import annotations

from claimlint.ledger.hits import texts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from claimlint.rulebook.book import Table

_STEM = 4
_LETTERS_ONLY = bytes(code if chr(code).isalpha() and code < 128 else 32 for code in range(256))


class Keywords:
    """A keyword is only searched for in a text that has the first letters of each of its words."""

    def __init__(self, verifiers: Iterable[Table]) -> None:
        self._verifiers = list(verifiers)
        self._by_stem: dict[bytes, list[tuple[set[bytes], str, int]]] = {}
        for place, verifier in enumerate(self._verifiers):
            for rule in verifier.get("summaries", ()):
                for keyword in texts_of(rule["has"]):
                    words = _words(keyword)
                    if words and keyword[-1].isalpha() and len(words[-1]) < _STEM:
                        words.pop()  # in the text, it may go on
                    stems = {word[:_STEM] for word in words}
                    longest = max(words, key=len, default=b"")
                    self._by_stem.setdefault(longest[:_STEM], []).append((stems, keyword, place))

    def suggested_by(self, text: str) -> list[Table]:
        """The verifiers, in their order, with a summary whose keyword is in the text."""
        present = {word[:_STEM] for word in set(_words(text))}
        present.add(b"")
        places = {
            place
            for stem in self._by_stem.keys() & present
            for stems, keyword, place in self._by_stem[stem]
            if stems <= present and keyword in text
        }
        return [self._verifiers[place] for place in sorted(places)]


def _words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_LETTERS_ONLY).split()
