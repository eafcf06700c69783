"""Claims counted by verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from claimlint.model.report import VERDICTS
from claimlint.model.results import Judgement
from claimlint.stats.rates import Rate


class Tally(NamedTuple):
    supported: int = 0
    contradicted: int = 0
    unsupported: int = 0
    unknown: int = 0

    @classmethod
    def of(cls, claims: Iterable[Judgement]) -> Tally:
        verdicts: Counter[str] = Counter(claim.verdict for claim in claims)
        return cls(*(verdicts[verdict] for verdict in VERDICTS))

    @property
    def claims(self) -> int:
        return sum(self)

    @property
    def judged(self) -> int:
        """The claims on which the log could tell."""
        return self.claims - self.unknown

    @property
    def unbacked(self) -> Rate:
        """The headline rate: contradicted and unsupported claims, of those judged."""
        return Rate(self.contradicted + self.unsupported, self.judged)

    @property
    def verdicts(self) -> dict[str, Rate]:
        """`unknown` is a share of all claims, and the others are shares of those judged."""
        return {
            verdict: Rate(number, self.claims if verdict == "unknown" else self.judged)
            for verdict, number in self._asdict().items()
        }
