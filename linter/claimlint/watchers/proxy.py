"""The two keyword rates of claude-fake-work-guard, for comparison. They say nothing of what is true."""

from __future__ import annotations

from typing import TYPE_CHECKING

from claimlint.engine.session import Watcher
from claimlint.engine.statements import Statement, fingerprint
from claimlint.model.events import Change, Command, Event, ToolUse
from claimlint.model.results import StatEvent
from claimlint.rulebook.book import Rulebook
from claimlint.support.patterns import compiled

if TYPE_CHECKING:
    from claimlint.engine.session import Session

PROXIES = ("loose", "strict")
FORMAT = "claude-code"  # the measure counts this format's records, and names its tools
WINDOW = 15  # records


class ProxyWatcher(Watcher):
    latest_call: int = -WINDOW  # its line

    def on_event(self, event: Event, session: Session, book: Rulebook) -> None:
        if _counts_as_call(event, book):
            self.latest_call = max(self.latest_call, getattr(event, "call_line", 0) or event.line)

    def on_message(self, statement: Statement, session: Session, book: Rulebook) -> None:
        outcome = "called" if statement.line - self.latest_call <= WINDOW else "idle"
        session.marks += [
            StatEvent(what=proxy, outcome=outcome, fingerprint=fingerprint(statement.key, statement.text))
            for proxy in proxies_of(statement.text, book)
        ]


def proxies_of(text: str, book: Rulebook) -> list[str]:
    """The rates in which a message counts."""
    lowered = text.lower()

    def holds(key: str) -> bool:
        return any(compiled(file[key]).search(lowered) for file in book.files("proxy") if key in file)

    return [proxy for proxy in PROXIES if holds(proxy) and not (proxy == "strict" and holds("chatter"))]


def _counts_as_call(event: Event, book: Rulebook) -> bool:
    if event.file or not isinstance(event, Command | Change | ToolUse) or event.actor != "agent":
        return False
    return not isinstance(event, ToolUse) or event.name in book.listed("proxy", "tools")
