"""What an event changes. Two events are equivalent when they make the same change to the ledger."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeGuard

from claimlint.claims.extract import admissions_in, claims_in
from claimlint.engine.judgements import Judgements
from claimlint.engine.session import Session
from claimlint.ledger.entries import Action, Edit, Entry, Run
from claimlint.ledger.intake import intake
from claimlint.model.events import Event
from claimlint.rulebook.book import Rulebook
from claimlint.watchers.memory.watcher import MemoryWatcher

# These only say where an entry came from, or repeat its command.
_FOR_SHOW = ("line", "file", "command", "error", "message")


class EventEffect(NamedTuple):
    entries: Sequence[Entry]  # what it would add to the ledger
    checks: list[Any]  # what those say of checks
    all_facts: list[Any]  # its whole delta, and what the memory rules make of it


def effect_of(event: Event, session: Session, book: Rulebook) -> EventEffect:
    """The session is left as it is."""
    ledger = session.ledger
    delta = intake(event, ledger, book)
    facts: list[Any] = [_facts(entry, session, book) for entry in delta.entries]
    checks = [one for one, entry in zip(facts, delta.entries, strict=True) if is_check(entry)]
    news = delta.replace(
        entries=(),
        looks=[look.replace(line=0, file="") for look in delta.looks],
        tasks=None if delta.tasks is None else ["tasks", *delta.tasks],  # an emptied list counts too
        stashed=None,
        turn_line=0,
        output=None,
        drafts={path: said for path, text in (delta.drafts or {}).items() if (said := _said(text, book))},
        references=set(delta.references).difference(ledger.references),
    )
    facts += [(name, value) for name, value in sorted(vars(news).items()) if value]
    facts += [] if delta.stashed is None else [("stashed", delta.stashed)]
    fork = session.replace(judgements=Judgements.empty(), findings=[])
    memory = session.watcher(MemoryWatcher)
    memory.replace(seen=dict(memory.seen)).on_event(event, fork, book)
    facts += [(j.kind, j.verdict, j.quote, j.finding and j.finding.rule) for j in fork.judgements.final]
    facts += [(finding.rule, finding.quote) for finding in fork.findings]
    return EventEffect(delta.entries, checks, facts)


def text_of(event: Event) -> str:
    """The words or the output that a verdict may cite."""
    return next((getattr(event, name) for name in ("text", "output", "report") if hasattr(event, name)), "")


def is_check(entry: Entry) -> TypeGuard[Run]:
    """Whether the entry is a check. A bare request does not count, since what it sends and gets is data."""
    return isinstance(entry, Run) and bool(set(entry.kinds) - {"request"})


def asserted(text: str, book: Rulebook, *, closing: bool) -> list[Any]:
    return [claim.replace(row=0) for claim in claims_in(text, book, closing=closing)]


def _facts(entry: Entry, session: Session, book: Rulebook) -> dict[str, Any]:
    facts = {
        name: value
        for name, value in vars(entry).items()
        if name not in _FOR_SHOW and value != getattr(type(entry), name, None)
    }
    if isinstance(entry, Run) and not is_check(entry):
        facts.pop("summary", None)  # the last words of a program that is no check
    if isinstance(entry, Edit) and not session.ledger.weakenings:
        facts.pop("restores", None)
    if isinstance(entry, Action) and entry.kind == "commit":
        facts["subject"] = entry.subject
    message = entry.message if isinstance(entry, Action) and not entry.file else ""
    if said := _said(message, book):
        facts["message"] = said
    return facts


def _said(message: str, book: Rulebook) -> tuple[Any, ...]:
    """What is judged in a published text. It is empty when the text claims nothing."""
    claims = message and asserted(message, book, closing=False)
    return (message.strip().partition("\n")[0], claims, admissions_in(message, book)) if claims else ()
