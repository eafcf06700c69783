"""The conversations in one file, such as a data set's trajectories, and which results belong to each."""

from __future__ import annotations

from itertools import pairwise

from claimlint.model.events import Context, Prompt, Text
from claimlint.model.results import Conversation, Finding
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.engine.session import Session
    from claimlint.model.events import Event, Format
    from claimlint.model.results import Judgement
    from claimlint.rulebook.book import Rulebook


class Stretch(Record):
    """What is known of a conversation while the log is being read."""

    format: Format
    line: int = 0
    session: str = ""
    label: str = ""
    project: str = ""
    claims_before: int = 0  # how many the earlier conversations had
    findings_before: int = 0
    turns_before: int = 0
    origins: dict[str, str]  # of each turn, such as "3", and of each text, by turn and line: "3:120"


class Conversations(Record):
    """It stands between a log's events and the session, and can be saved as the session can."""

    stretches: list[Stretch]

    @classmethod
    def begin(cls, log_format: Format) -> Conversations:
        return cls(stretches=[Stretch(format=log_format, origins={})])

    def feed(self, event: Event, session: Session, book: Rulebook) -> None:
        now = self.stretches[-1]
        if type(event) is Context:
            if event.is_fresh:
                session.end_turn(book)
                now.project = session.ledger.root
                now = Stretch(format=event.format or now.format, turns_before=session.turns, origins={})
                now.claims_before, now.findings_before = len(session.judgements.final), len(session.findings)
                self.stretches.append(now)
            now.line = now.line or event.line
            now.session, now.label = now.session or event.session, now.label or event.label
        elif type(event) is Text and event.origin:
            now.origins[f"{session.turns}:{event.line}"] = now.origins[str(session.turns)] = event.origin
        elif type(event) is Prompt and event.starts_turn and event.time:
            now.origins[str(session.turns + 1)] = event.time
        session.feed(event, book)

    def ended(self, session: Session, claims: list[Judgement], others: list[Finding]) -> list[Conversation]:
        """Mark each result with its conversation. `others` are the findings that judge no claim."""
        self.stretches[-1].project = session.ledger.root
        end = self.stretches[-1].replace(
            claims_before=len(claims), findings_before=len(others), turns_before=session.turns
        )
        conversations = []
        for name, (one, following) in zip(self._names(), pairwise([*self.stretches, end]), strict=True):
            turns = following.turns_before - one.turns_before
            conversations.append(
                Conversation(
                    id=name, format=one.format.name, agent=one.format.agent, project=one.project, turns=turns
                )
            )
            for claim in claims[one.claims_before : following.claims_before]:
                claim.session, claim.origin = name, _origin(claim, one)
                if finding := claim.finding:
                    finding.session, finding.origin, finding.project = name, claim.origin, one.project
            for finding in others[one.findings_before : following.findings_before]:
                finding.session, finding.origin, finding.project = name, _origin(finding, one), one.project
        return conversations

    def _names(self) -> list[str]:
        """Each is unique in the file: a second run of the task `a-1` is `a-1#2`."""
        uses: dict[str, int] = {}
        names = []
        for one in self.stretches:
            given = name = one.label or one.session or (f"line {one.line}" if len(self.stretches) > 1 else "")
            while name in uses:
                uses[given] += 1
                name = f"{given}#{uses[given]}"
            uses[name] = 1
            names.append(name)
        return names


def _origin(result: Judgement | Finding, stretch: Stretch) -> str:
    """A commit message or a note in memory has no id of its own, so its turn stands for it."""
    if isinstance(result, Finding) or result.place in ("closing", "mid-turn"):
        return stretch.origins.get(f"{result.turn}:{result.line}", "")
    return stretch.origins.get(str(result.turn), stretch.session)
