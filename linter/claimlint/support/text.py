"""Text files as editors and shells really write them: with a BOM, in UTF-16, with CRLF."""

from __future__ import annotations

from collections import Counter
from json import detect_encoding

from claimlint.support.errors import ClaimlintError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

MAX_BYTES = 64 << 20


def decode(data: bytes) -> str:
    """The text, with `\\n` for line ends. Bytes that are not valid become U+FFFD."""
    return data.decode(detect_encoding(data), "replace").replace("\r\n", "\n").replace("\r", "\n")


def well_formed(text: str) -> str:
    """`text` with U+FFFD for each lone surrogate. Python's own `?` would turn a claim into a question."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_text(path: str | PathLike[str]) -> str:
    """The text of a file. Raises ClaimlintError when it is missing, unreadable, binary or too large."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from error
    if len(data) > MAX_BYTES:
        raise ClaimlintError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB for a text file")
    text = decode(data)
    if "\0" in text:
        raise ClaimlintError(f"{path}: not a text file (it holds NUL bytes)")
    return text


def new_lines(before: str, now: str) -> set[int]:
    """The 1-based lines of `now` that `before` lacks. A line that only moved or was indented is not new."""
    unused = Counter(line.strip() for line in before.split("\n"))
    added = set()
    for number, line in enumerate(now.split("\n"), 1):
        unused[line.strip()] -= 1
        if line.strip() and unused[line.strip()] < 0:
            added.add(number)
    return added


def unwritable(path: str, error: OSError) -> ClaimlintError:
    return ClaimlintError(f"could not write {unreadable(path, error)}")


def unreadable(path: str | PathLike[str], error: Exception) -> ClaimlintError:
    """The error to show for a file that could not be opened or read."""
    cause = str(getattr(error, "strerror", None) or error)
    return ClaimlintError(f"{path}: {cause[:1].lower()}{cause[1:]}")
