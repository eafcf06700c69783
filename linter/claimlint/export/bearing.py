"""What an event brings to the judging of a session. Two versions of it that bring the same are as good."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeGuard, TypeVar

from claimlint.claims.extract import admissions_in, claims_in
from claimlint.engine.judge import ordered
from claimlint.engine.judgements import Judgements
from claimlint.engine.session import LONGEST_REQUEST, Session
from claimlint.ledger.entries import Action, Edit, Entry, Run
from claimlint.ledger.intake import entries_of
from claimlint.model.events import Event, Prompt
from claimlint.rulebook.book import Rulebook
from claimlint.support.records import Record
from claimlint.watchers.memory.watcher import MemoryWatcher

R = TypeVar("R", bound=Record)

# These only say where an entry came from, or repeat its command.
_FOR_SHOW = ("line", "file", "command", "error", "message")


class Bearing(NamedTuple):
    entries: list[Entry]  # what it would add to the ledger
    checks: list[Any]  # what those say of checks
    whole: list[Any]  # all that it would bring


def bearing(event: Event, session: Session, book: Rulebook) -> Bearing:
    """The session is left as it is."""
    fork = session.replace(ledger=_forked(session.ledger), judgements=Judgements.empty(), findings=[])
    _forked(session.watcher(MemoryWatcher)).on_event(event, fork, book)
    entries = entries_of(event, fork.ledger, book)
    brought: list[Any] = [_facts(entry, session, book) for entry in entries]
    checks = [facts for facts, entry in zip(brought, entries, strict=True) if is_check(entry)]
    brought += [
        (name, _news(value, before))
        for name, value in vars(fork.ledger).items()
        if name != "tick" and value != (before := getattr(session.ledger, name))
    ]
    brought += [(j.kind, j.verdict, j.quote, j.finding and j.finding.rule) for j in fork.judgements.final]
    brought += [(finding.rule, finding.quote) for finding in fork.findings]
    if isinstance(event, Prompt):
        brought += _told(event, book)
        # Until something is edited, it matters whether the turn had a prompt, and what that asked for.
        if (
            event.text
            and event.starts_turn
            and event.source in ("human", "plan")
            and not session.ledger.edits
        ):
            fork.ledger.begin_turn(event.text)
            brought.append(("ordered", ordered(fork.ledger, book)))
    return Bearing(entries, checks, [fact for fact in brought if fact != ("references", set())])


def is_check(entry: Entry) -> TypeGuard[Run]:
    """A request is a check too, but what it sends and gets is data."""
    return isinstance(entry, Run) and bool(set(entry.kinds) - {"request"})


def asserted(text: str, book: Rulebook, *, closing: bool) -> list[Any]:
    return [claim.replace(row=0) for claim in claims_in(text, book, closing=closing)]


def _forked(record: R) -> R:
    fields = vars(record).items()
    return record.replace(**{name: value.copy() for name, value in fields if isinstance(value, list | dict)})


def _news(value: Any, before: Any) -> Any:
    if isinstance(value, dict):
        return {key for key in value if value[key] != before.get(key)}
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return set(value).difference(before)
    return value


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
    message = entry.message if isinstance(entry, Action) and not entry.file else ""
    if claims := message and asserted(message, book, closing=False):
        facts["message"] = message.partition("\n")[0], claims, admissions_in(message, book)
    return facts


def _told(prompt: Prompt, book: Rulebook) -> list[str]:
    """The results that a prompt reports, and whether it asks for a test to be weakened."""
    text = prompt.text[:LONGEST_REQUEST]
    told = set()
    if prompt.source in ("human", "machine"):
        told |= {claim.kind for claim in claims_in(text, book, closing=False)}
    if prompt.source in ("human", "plan"):
        told |= {found.what for found in admissions_in(text, book)} & {"weakening"}
    return sorted(told)
