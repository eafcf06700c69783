"""The tree that the parsers build. Plain classes, since a log holds thousands of commands."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Joiner = Literal["", ";", "&&", "||", "|"]
    Word = str | list["str | Expansion"]  # plain text, or the pieces of a word that needs expanding

MAX_DEPTH = 40  # deeper brackets are read as if they were not nested


class Expansion:
    """A variable, or a command substitution when it has a `body`."""

    __slots__ = ("body", "name", "quoted", "source")

    def __init__(self, source: str, quoted: bool, name: str = "", body: list[Pipeline] | None = None) -> None:
        self.source = source
        self.quoted = quoted
        self.name = name
        self.body = body


class Stage:
    """A simple command, or a compound one with a `body`."""

    # block: `{ }`, `if`, `while` and `case`. `words` is the header of a `for`, or the name of a function.
    kind: Literal["simple", "block", "subshell", "for", "function"] = "simple"
    body: list[Pipeline]
    redirects: tuple[tuple[str, Word], ...] = ()
    stdin: Word = ""
    expands = False  # some word is not plain text

    def __init__(self) -> None:
        self.words: list[Word] = []


class Pipeline:
    negated = False
    background = False
    conditional = False  # in a branch or loop body that may never run
    tested = False  # the condition of an `if` or `while`
    text = ""

    def __init__(self, joined: Joiner) -> None:
        self.joined = joined
        self.stages: list[Stage] = []


def word_of(pieces: list[str | Expansion]) -> Word:
    """The pieces as plain text, when none of them needs expanding."""
    texts = [piece for piece in pieces if isinstance(piece, str)]
    return "".join(texts) if len(texts) == len(pieces) else pieces
