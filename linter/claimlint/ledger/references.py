"""The commit hashes and pull request numbers in a text."""

from __future__ import annotations

from claimlint.support.patterns import compiled

SHORT_HASH = 7
# `re` finds fixed text much faster than a class of characters, so hashes are sought in the text's outline:
# `h` for a hexadecimal digit, `w` for any other character of a word, and a blank for the rest.
_OUTLINE = bytes(
    ord("h" if char in "0123456789abcdef" else "w" if char.isalnum() or char == "_" else " ")
    for char in map(chr, range(256))
)
_HASH = rf" {'h' * SHORT_HASH}h{{0,33}}\b"
_NUMBERS = (r"(?a)#(\d{1,6})\b", r"(?a)/pull/(\d{1,6})\b")


def references_in(text: str) -> list[str]:
    """Hashes are cut to SHORT_HASH characters."""
    outline = f" {text}".encode("ascii", "replace").translate(_OUTLINE).decode()
    found = [text[match.start() : match.start() + SHORT_HASH] for match in compiled(_HASH).finditer(outline)]
    for pattern in _NUMBERS:
        found += compiled(pattern).findall(text)
    return found
