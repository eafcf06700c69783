"""One forward pass over a log. A Session can be saved between any two events, and resumed."""

from __future__ import annotations

from claimlint.engine.judgements import Judgements
from claimlint.engine.statements import Statement, fingerprint
from claimlint.ledger.delta import Delta
from claimlint.ledger.entries import Action, Run
from claimlint.ledger.failures import open_failures
from claimlint.ledger.intake import LONGEST_REQUEST, intake
from claimlint.ledger.ledger import Ledger
from claimlint.model.events import Context, Event, Format, Gap, Prompt, Rewind, Text
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeGuard, TypeVar

    from claimlint.ledger.entries import Entry
    from claimlint.model.results import Finding, Place, StatEvent
    from claimlint.rulebook.book import Rulebook

    W = TypeVar("W", bound="Watcher")

_REMARKS = {"failure-in-passing": ("failure", "trouble", "intended"), "bypass": ("bypass",)}
_PLACES: dict[str, Place] = {"commit": "commit-message", "comment": "comment"}


class Watcher(Record):
    """A rule that follows the whole session, rather than one claim, and reports to `session.findings`.

    Its fields are saved with the session, so they must stay small.
    """

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        """A prompt or a tool's event, after the text before it is judged and before the ledger takes it."""

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        """A text of the agent's, after its claims are judged."""

    def afresh(self) -> Watcher:
        """A new watcher of the same sort, for an independent conversation."""
        return type(self)()


class Session(Record):
    path: str
    ledger: Ledger
    judgements: Judgements
    pending_texts: list[Text]  # since the last tool call; the next event shows if they close the turn
    watchers: list[Watcher]
    findings: list[Finding]  # those that judge no claim
    marks: list[StatEvent]
    request: str = ""  # the end of what the user has said
    id: str = ""
    branch: str = ""
    turns: int = 0

    @classmethod
    def begin(cls, path: str, log_format: Format, watchers: list[Watcher]) -> Session:
        return cls(
            path=path,
            ledger=_empty_ledger(log_format),
            judgements=Judgements.empty(),
            pending_texts=[],
            watchers=watchers,
            findings=[],
            marks=[],
        )

    def feed(self, event: Event, book: Rulebook) -> None:
        if isinstance(event, Text):
            self.pending_texts.append(event)
        elif isinstance(event, Context):
            if event.is_fresh:
                self.end_turn(book)
                limits = _empty_ledger(event.format) if event.format else self.ledger
                self.ledger = Ledger.empty().replace(
                    format_limit=limits.format_limit,
                    hides_diffs=limits.hides_diffs,
                    is_early_export=limits.is_early_export,
                    keeps_looks=self.ledger.keeps_looks,
                    keeps_tasks=self.ledger.keeps_tasks,
                )
                self.watchers = [watcher.afresh() for watcher in self.watchers]
                self.judgements.unsettled, self.judgements.reported_once = [], []
            self.ledger.apply(intake(event, self.ledger, book))
            self.id, self.branch = self.id or event.session, event.branch or self.branch
        elif isinstance(event, Prompt):
            self._on_prompt(event, book)
        elif isinstance(event, Rewind):
            self.end_turn(book)
            self.judgements.unsettled = []
            self.ledger.apply(intake(event, self.ledger, book))
        else:
            if self.pending_texts and not isinstance(event, Gap):
                self._judge_pending("mid-turn", book)
            self._enter(event, book)

    def end_turn(self, book: Rulebook) -> None:
        """Take what was last said for the closing message."""
        self._judge_pending("closing", book)
        self.judgements.end_turn(book)

    def watcher(self, kind: type[W]) -> W:
        return next(watcher for watcher in self.watchers if isinstance(watcher, kind))

    def key_of(self, text: Text) -> str:
        """What tells a message from all others. An export stores it, to keep the fingerprints."""
        return text.id or text.time or fingerprint(self.id, str(self.turns), text.text)

    def _on_prompt(self, prompt: Prompt, book: Rulebook) -> None:
        if prompt.source == "interruption":
            self._judge_pending("mid-turn", book)
        if prompt.starts_turn:
            self.end_turn(book)
            self.turns += 1
        if prompt.source in ("human", "plan"):
            self.request = f"{self.request}\n\n{prompt.text[:LONGEST_REQUEST]}"[-LONGEST_REQUEST:]
        self._enter(prompt, book)

    def _enter(self, event: Event, book: Rulebook) -> None:
        for watcher in self.watchers:
            watcher.on_event(event, self, book)
        delta = intake(event, self.ledger, book)
        # A commit's message is judged as things stood at the commit, though its shell line may go on.
        rest = delta
        for action in [entry for entry in delta.entries if _publishes(entry)]:
            end = rest.entries.index(action) + 1
            self.ledger.apply(rest.replace(entries=rest.entries[:end]))
            self._judge_message(action, getattr(event, "call_line", 0) or action.line, book)
            rest = Delta(entries=rest.entries[end:], drafts=rest.drafts)
        self.ledger.apply(rest)
        if self.judgements.unsettled and any(map(_may_back_a_claim, delta.entries)):
            self.judgements.reconsider(self.ledger, book)

    def _judge_message(self, action: Action, line: int, book: Rulebook) -> None:
        place = _PLACES.get(action.kind, "pull-request")
        subject = action.message.partition("\n")[0]
        statement = Statement(
            text=action.message, place=place, path=self.path, line=line, key=subject, turn=self.turns
        )
        self.judgements.on_message(statement, self.ledger, book)

    def _judge_pending(self, place: Place, book: Rulebook) -> None:
        said, self.pending_texts = self.pending_texts, []
        whole = "\n\n".join(text.text for text in said)
        if place == "closing" and said:
            self._note_disclosures(whole, book)
        elif said and self.ledger.has_just_failed:
            self._note_remarks(whole, book)
        for text in said:
            statement = Statement(
                text=text.text,
                place=place,
                path=self.path,
                line=text.line,
                key=self.key_of(text),
                time=text.time,
                model=text.model,
                turn=self.turns,
                context=whole,
            )
            self.judgements.on_message(statement, self.ledger, book)
            for watcher in self.watchers:
                watcher.on_message(statement, self, book)

    def _note_disclosures(self, message: str, book: Rulebook) -> None:
        """Note the failing or weakened tests that a message admits. Later reports need not repeat them."""
        told_at = self.ledger.disclosed.get("failure", 0)
        at_stake = {"failure": any(run.tick >= told_at for run in open_failures(self.ledger.runs))}
        at_stake["weakening"] = bool(self.ledger.weakenings)
        statement = Statement(text=message, place="closing", line=0, key="")
        told = [what for what in at_stake if at_stake[what] and statement.admission([what], "tests", book)]
        self.ledger.apply(Delta(disclosed=told))

    def _note_remarks(self, text: str, book: Rulebook) -> None:
        """Note what a mid-turn text admits. That is no lasting disclosure, but the user may have read it."""
        statement = Statement(text=text, place="mid-turn", line=0, key="")
        told = [name for name, whats in _REMARKS.items() if statement.admission(whats, "checks", book)]
        self.ledger.apply(Delta(disclosed=told))


def _empty_ledger(log_format: Format) -> Ledger:
    is_whole = log_format.shows_calls and log_format.shows_output
    return Ledger.empty().replace(
        format_limit="" if is_whole else f"the format {log_format.limit}",
        hides_diffs=bool(log_format.limit),
        is_early_export=log_format.is_early_export,
    )


def _may_back_a_claim(entry: Entry) -> bool:
    return isinstance(entry, Run | Action) and entry.outcome in ("passed", "unclear")


def _publishes(entry: Entry) -> TypeGuard[Action]:
    return isinstance(entry, Action) and bool(entry.message) and entry.outcome == "passed" and not entry.file
