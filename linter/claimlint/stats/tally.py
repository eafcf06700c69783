"""Claims counted by verdict."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from claimlint.model.report import VERDICTS
from claimlint.model.results import Judgement
from claimlint.stats.rates import Rate


def session_of(claim: Judgement) -> tuple[str, str]:
    """A session's id is unique only within its file."""
    return claim.path, claim.session


class Tally(NamedTuple):
    supported: int = 0
    contradicted: int = 0
    unsupported: int = 0
    unknown: int = 0
    sessions: tuple[Counter[str], ...] = ()  # the verdicts of each session, for the intervals

    @classmethod
    def of(cls, claims: Iterable[Judgement]) -> Tally:
        sessions: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for claim in claims:
            sessions[session_of(claim)][claim.verdict] += 1
        totals = {verdict: sum(session[verdict] for session in sessions.values()) for verdict in VERDICTS}
        return cls(**totals, sessions=tuple(sessions.values()))

    @property
    def claims(self) -> int:
        return self.judged + self.unknown

    @property
    def judged(self) -> int:
        """The claims on which the log could tell."""
        return self.supported + self.contradicted + self.unsupported

    @property
    def unbacked(self) -> Rate:
        """The headline rate: contradicted and unsupported claims, of those judged."""
        return self._of_judged("contradicted", "unsupported")

    @property
    def verdicts(self) -> dict[str, Rate]:
        """`unknown` is a share of all claims, and the others are shares of those judged."""
        unknown = Rate.across((session["unknown"], session.total()) for session in self.sessions)
        return {
            verdict: unknown if verdict == "unknown" else self._of_judged(verdict) for verdict in VERDICTS
        }

    def _of_judged(self, *verdicts: str) -> Rate:
        return Rate.across(
            (sum(session[verdict] for verdict in verdicts), session.total() - session["unknown"])
            for session in self.sessions
        )
