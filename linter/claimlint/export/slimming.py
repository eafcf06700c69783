"""A log's events without what judging does not need.

Text is dropped by default. A piece of it stays when the rules make something else of the event without it.
Each event is weighed against the session as it stood then, so what comes later does not change it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from claimlint.claims.extract import admissions_in
from claimlint.export.effects import asserted
from claimlint.export.pruning import LINES, pruned
from claimlint.export.redact import redacted
from claimlint.export.trimmer import Trimmer
from claimlint.model.events import Context, Event, Format, Gap, Prompt, Text
from claimlint.pipeline.one_pass import begin_session
from claimlint.readers.agents.exported import LOOK
from claimlint.rulebook.book import Rulebook

E = TypeVar("E", bound=Event)

_SENTENCES = (*LINES, r"(\S.*?(?:[.!?][*_)]{0,3} +|[。！？]|$))")


def slimmed(
    events: Iterable[Event], source: Format, book: Rulebook, cited: Mapping[int, Sequence[str]]
) -> Iterator[Event]:
    """`cited` has the words, by line, that a finding on the conversation itself rests on."""
    session = begin_session("", source)
    said: list[Text] = []
    after_words = False
    context = Context(line=0)
    for raw in events:
        if isinstance(raw, Text):
            raw = raw.replace(id=session.key_of(raw))
        event = _redacted(raw)
        if isinstance(event, Text):
            said.append(event)
        elif isinstance(event, Context):
            if event.is_fresh:
                yield from _message(said, book, cited, closing=True)
                said = []
            if event.replace(line=0) != context or event.is_fresh:
                yield event
            context = event.replace(line=0)
        else:
            kept = Trimmer(event, session, book).trimmed(_quotes(event, cited))
            if not isinstance(event, Gap):
                message = _message(said, book, cited, closing=isinstance(event, Prompt))
                said, after_words = [], after_words or bool(message)
                yield from message
                kept = kept or (LOOK if after_words else None)
                after_words = after_words and isinstance(event, Prompt) and not event.starts_turn
            yield from [kept] if kept else []
        session.feed(event, book)
    yield from _message(said, book, cited, closing=True)


def _redacted(event: E) -> E:
    """Masking comes first: a secret is known by the words around it, which pruning would take away."""
    return event.replace(**{name: redacted(text) for name, text in vars(event).items() if type(text) is str})


def _quotes(event: Event, cited: Mapping[int, Sequence[str]]) -> list[str]:
    text = event.text if isinstance(event, Prompt | Text) else ""
    return [quote for quote in map(redacted, cited.get(event.line, ())) if quote in text]


def _message(
    said: Sequence[Text], book: Rulebook, cited: Mapping[int, Sequence[str]], closing: bool
) -> list[Text]:
    """The sentences that hold claims, and admissions where there is something that they could clear."""
    may_clear = closing or any(asserted(text.text, book, closing=False) for text in said)

    def content(text: str) -> list[Any]:
        return [*asserted(text, book, closing=closing), *(admissions_in(text, book) if may_clear else ())]

    def slim(text: Text) -> Text:
        wanted = content(text.text)
        quotes = _quotes(text, cited)

        def holds(trial: str) -> bool:
            return all(quote in trial for quote in quotes) and content(trial) == wanted

        words = pruned(["", text.text, ""], _SENTENCES, holds, mark="")
        tidy = re.sub(r"\s*\n\s*", "\n", words).strip()
        return text.replace(text=tidy if holds(tidy) else words, id="" if text.id == text.time else text.id)

    return [text for text in map(slim, said) if text.text]
