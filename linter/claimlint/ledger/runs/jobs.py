"""A job is one thing that a step asked for, with the lines of output that are its own."""

from __future__ import annotations

from claimlint.ledger.runs.summaries import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.runs.calls import CheckCall
    from claimlint.ledger.runs.relayed import Seen
    from claimlint.ledger.runs.views import View


class Job:
    """Its `reading` is filled in when the output is shared out."""

    def __init__(self, place: int, call: CheckCall, view: View, stops_rest: bool) -> None:
        self.place, self.call, self.view = place, call, view
        self.stops_rest = stops_rest  # `&&` follows it, with no pipe between
        self.verifier = call.verifier
        self.role: str = call.verifier.get("role", "")
        self.kind = "".join(call.verifier.get("kinds", ())[:1])
        self.reading = NOTHING
        self.tools: Sequence[Seen] = ()  # the tools that did a task's job
        self.extras: Sequence[Seen] = ()  # other checks that it ran

    @property
    def failed_elsewhere(self) -> bool:
        """Whether another check than the one that its name promises explains a task's failure."""
        return bool(self.kind) and any(tool.reading.outcome == "failed" for tool in self.extras)

    @property
    def step_outcome(self) -> str:
        """What its output shows of the whole step; empty when nothing shows that it started."""
        if any(tool.reading.outcome == "failed" for tool in self.extras):
            return "failed"
        if self.reading.outcome and self.verifier.get("exit-code", "trusted") != "trusted":
            return "started"  # it may report a failure and still let the line go on
        return self.reading.outcome or ("started" if self.extras else "")

    def give_up(self) -> None:
        """Drop lines that may be another job's. Its silence then shows nothing either."""
        self.reading = NOTHING
        self.verifier = self.verifier | {"silent": False, "tells-failure": False}
