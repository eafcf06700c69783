"""Shrink a text for as long as a predicate holds of it, by trying ever smaller cuts (delta debugging)."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence

from claimlint.ledger.references import SHORT_HASH
from claimlint.readers.agents.exported import LEFT_OUT

Holds = Callable[[str], bool]
Pieces = list[str]  # a text in turns: a piece that stays, a piece that may go, a piece that stays, ...

# Ever finer ways to split a piece. Each pattern's one group is what may go.
LINES = (r"(.+)",)
WORDS = (*LINES, r"(\S+)", r"(\w+|[^\w\s])", rf"(?<=\A[0-9a-f]{{{SHORT_HASH}}})([0-9a-f]+)\Z")

_GAP = "\0"  # which no redacted text holds
_GAPS_IN_A_LINE = re.compile(r"\x00++(?:[ \t]++\x00++)*")


def fewest(items: list[int], pinned: Collection[int], holds: Callable[[list[int]], bool]) -> list[int]:
    """Drop ever shorter stretches, so that a long list takes few trials."""
    size = len(items)
    while size:
        for start in reversed(range(0, len(items), size)):
            stretch = [item for item in items[start : start + size] if item in pinned]
            trial = items[:start] + stretch + items[start + size :]
            if len(trial) < len(items) and holds(trial):
                items = trial
        size = (size + 1) // 2 if size > 1 else 0
    return items


def pruned(
    pieces: Pieces, splits: Sequence[str], holds: Holds, mark: str = LEFT_OUT, pad: bool = False
) -> str:
    """The text with `mark` for each piece, or part of one, that `holds` does not need.

    Rules read only so far into an output. With `pad`, a gap is tried at the length of what it replaces, or
    any text could stay just to keep other text out of their reach.
    """

    def fits(trial: str) -> bool:
        return holds(trial.replace(_GAP, mark) if pad else _marked(trial, mark))

    pieces = _needed(pieces, fits)
    for split in splits:
        finer = [pieces[0]]
        for optional, fixed in zip(pieces[1::2], pieces[2::2], strict=True):
            first, *rest = re.split(split, optional)
            finer[-1] += first
            finer += rest
            finer[-1] += fixed
        if finer != pieces:
            pieces = _needed(finer, fits)
    return _marked("".join(pieces), mark)


def around(text: str, staying: Collection[str]) -> Pieces:
    """A text whose lines may all go, except for some."""
    pieces = [""]
    for line in text.split("\n"):
        if line in staying:
            pieces[-1] += f"{line}\n"
        else:
            pieces += [line, "\n"]
    pieces[-1] = pieces[-1][:-1]
    return pieces


def _needed(pieces: Pieces, holds: Holds) -> Pieces:
    """The same text, in which only the pieces that were needed may still go."""
    blank = [_blank(piece) if at % 2 else piece for at, piece in enumerate(pieces)]

    def text(places: list[int]) -> str:
        trial = blank[:]
        for at in places:
            trial[at] = pieces[at]
        return "".join(trial)

    needed, start = [], 0
    for at in fewest(list(range(1, len(pieces), 2)), (), lambda places: holds(text(places))):
        needed += ["".join(blank[start:at]), pieces[at]]
        start = at + 1
    return [*needed, "".join(blank[start:])]


def _blank(piece: str) -> str:
    return "\n".join(_GAP * len(line) for line in piece.split("\n"))


def _marked(text: str, mark: str) -> str:
    return _GAPS_IN_A_LINE.sub(mark, text)
