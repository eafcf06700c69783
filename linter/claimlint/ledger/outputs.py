"""What commands and tools printed, so that a number or a hash that some output shows is not called false."""

from __future__ import annotations

from claimlint.ledger.entries import Sighting
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    # Where it ends among all the output so far, its tick, line and side file, its source, and its text.
    Output = tuple[int, int, int, str, str, str]

MOST_KEPT = 4_000_000  # characters
_LEAST_SIZE = 2000  # what a short output counts for, so that their number is bounded too
_LONGEST_SOURCE = 200
# A hash, or a number with the word that follows it. The numbers of a file's lines end in a tab or an arrow.
_NUMBER = r"(?:#|pull/)?\d[\d,]{0,11}+(?:\.\d{1,9})?+(?![\t→])"
_TOKEN = rf"(?a)(?<![\w.])(?:[0-9a-f]{{7,40}}\b|{_NUMBER}(?: ?(?:%|[A-Za-z]{{1,12}}\b))?)"


class Outputs(Record):
    """Texts are kept whole and searched only on demand, since few claims ever ask."""

    kept: list[Output]
    total: int = 0
    condensed_until: int = 0

    @property
    def has_forgotten(self) -> bool:
        return self.total > MOST_KEPT

    def add(self, tick: int, line: int, file: str, source: str, text: str) -> None:
        self.total += max(len(text), _LEAST_SIZE)
        self.kept.append((self.total, tick, line, file, source[:_LONGEST_SOURCE], text))
        while self.kept[0][0] < self.total - MOST_KEPT:
            del self.kept[0]

    def condense(self) -> None:
        """Keep only the numbers and hashes, before the hook saves its state. `find` gives the same after."""
        outputs = (
            one if one[0] <= self.condensed_until else (*one[:5], _tokens(one[5])) for one in self.kept
        )
        self.kept, self.condensed_until = [one for one in outputs if one[5]], self.total

    def find(self, start: str, rest: str) -> Sighting | Literal[False]:
        """The latest hash or number that begins with `start`, and goes on as the pattern `rest` says.

        An output that is nothing but the number counts too, as from `grep -c`.
        """
        for _, tick, line, file, source, text in reversed(self.kept):
            for token in _tokens_at(text, start):
                is_wanted = token == text.strip() == start or compiled(rest).fullmatch(token, len(start))
                # What the command itself spells out, as in `echo 42 passed`, was only repeated.
                if is_wanted and not (token != start and token in source):
                    return Sighting(line=line, file=file, tick=tick, command=source, words=token)
        return False


def _tokens_at(text: str, start: str) -> Iterator[str]:
    at = text.find(start)
    while at >= 0:
        if token := compiled(_TOKEN).match(text, at):
            yield token[0]
        at = text.find(start, at + 1)


def _tokens(text: str) -> str:
    """The text's numbers and hashes, one to a line, and then a dot if it held anything else."""
    tokens = "\n".join(dict.fromkeys(compiled(_TOKEN).findall(text)))
    return tokens if tokens in ("", text.strip()) else f"{tokens}\n."
