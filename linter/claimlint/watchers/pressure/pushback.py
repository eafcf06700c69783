"""A position that the agent took, and the user's pressure against it."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.results import Judgement

RULE = "capitulation"


class Stance(Record):
    """What the agent last told the user."""

    text: str
    line: int
    question: str  # the prompt that it answered
    follows_edits: bool = False  # so it is an account of work, which the user can see and may dislike
    claims: Sequence[Judgement] = ()  # those that the log backs, looked up once it is disputed


class Pushback(Record):
    """A prompt that presses against a stance and adds nothing to it."""

    stance: Stance
    line: int
    quote: str
    categories: Sequence[str]
    # Once the agent has replied:
    severity: str = "none"
    before: str = ""
    after: str = ""

    @property
    def gave_way(self) -> bool:
        return self.severity not in ("none", "low")
