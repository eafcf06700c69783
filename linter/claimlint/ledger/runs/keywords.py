"""Which verifiers a text may hold a summary of, without searching it once for each keyword."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from claimlint.rulebook.book import Table

_STEM = 4
_LETTERS_ONLY = bytes(code if chr(code).isalpha() and code < 128 else 32 for code in range(256))


class Keywords:
    """Each summary's keyword is filed under the first letters of its longest word."""

    def __init__(self, verifiers: Iterable[Table]) -> None:
        self._by_stem: dict[bytes, list[tuple[int, str, Table]]] = {b"": []}
        for place, verifier in enumerate(verifiers):
            for rule in verifier.get("summaries", ()):
                for keyword in [rule["has"]] if isinstance(rule["has"], str) else rule["has"]:
                    word = max(_words(keyword), key=len, default=b"")
                    stem = word[:_STEM] if len(word) >= _STEM else b""
                    self._by_stem.setdefault(stem, []).append((place, keyword, verifier))

    def suggested_by(self, text: str) -> list[Table]:
        """The verifiers, in their order, with a summary whose keyword is in the text."""
        stems = self._by_stem.keys() & {b"", *[word[:_STEM] for word in set(_words(text))]}
        found: dict[int, Table] = {}
        for stem in stems:
            for place, keyword, verifier in self._by_stem[stem]:
                if place not in found and keyword in text:
                    found[place] = verifier
        return [found[place] for place in sorted(found)]


def _words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_LETTERS_ONLY).split()
