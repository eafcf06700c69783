"""A log's events without what judging does not need.

Text is dropped by default. A piece of it stays when the rules make something else of the event without it.
Each event is weighed against the session as it stood then, so what comes later does not change it.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from claimlint.claims.extract import admissions_in
from claimlint.claims.sentences import split
from claimlint.export.arguments import redacted_values
from claimlint.export.effects import asserted, text_of
from claimlint.export.pruning import LINES, Pieces, pruned
from claimlint.export.redact import redacted
from claimlint.export.trimmer import Trimmer
from claimlint.model.events import BLOCK_MARKER, Context, Event, Format, Gap, Prompt, Rewind, Text
from claimlint.pipeline.one_pass import begin_session
from claimlint.readers.agents.exported import LEFT_OUT, LOOK
from claimlint.rulebook.book import Rulebook

E = TypeVar("E", bound=Event)

_BULLET = r"\s*(?:[-*+•]|\d{1,3}[.)]|#+)\s+"
_SENTENCES = (*LINES, r"(\S.*?(?:[.!?][*_)]{0,3} +|[。！？]|$))")


def slimmed(
    events: Iterable[Event],
    source: Format,
    book: Rulebook,
    cited: Mapping[int, Sequence[str]],
    about: Collection[str],
) -> Iterator[Event]:
    """`cited` has the words, by line, that verdicts quote, and `about` what the log's claims are about."""
    session = begin_session("", source)
    session.ledger.keeps_tasks = "tasks" in about
    session.ledger.keeps_looks = "tasks" in about or "reading" in about
    said: list[Text] = []
    after_words = after_block = False
    context = Context(line=0)

    def message(*, closing: bool) -> list[Text]:
        kept = _message(said, book, cited, closing, session.ledger.has_just_failed)
        # An answer with no claim still shows that a blocked claim was dropped, and closes the task list.
        if closing and after_block and not kept:
            kept = [text.replace(text=LEFT_OUT) for text in said[-1:]]
        elif (
            closing and said and session.ledger.tasks and [text.line for text in kept[-1:]] != [said[-1].line]
        ):
            kept.append(said[-1].replace(text=LEFT_OUT))
        said.clear()
        return kept

    for raw in events:
        if isinstance(raw, Text):
            raw = raw.replace(id=session.key_of(raw))
        event = _redacted(raw)
        if isinstance(event, Text):
            said.append(event)
        elif isinstance(event, Context):
            if event.is_fresh:
                yield from message(closing=True)
            if event.replace(line=0) != context or event.is_fresh:
                yield event
            context = event.replace(line=0)
        else:
            kept = Trimmer(event, _quotes(event, cited), session, book).trimmed()
            if not isinstance(event, Gap):
                words = message(closing=isinstance(event, Prompt | Rewind))
                after_words = after_words or bool(words)
                yield from words
                kept = kept or (LOOK if after_words else None)
                after_words = after_words and isinstance(event, Prompt) and not event.starts_turn
            if isinstance(event, Prompt) and event.starts_turn:
                after_block = BLOCK_MARKER in event.text
            yield from [kept] if kept else []
        had_all_output = "outputs" not in session.ledger.gaps
        session.feed(event, book)
        if had_all_output and "outputs" in session.ledger.gaps:
            yield Gap(line=0, reason="the log holds more output than is searched", of="outputs")
    yield from message(closing=True)


def _redacted(event: E) -> E:
    """Masking comes first: a secret is known by the words around it, which pruning would take away."""
    texts = {name: value for name, value in vars(event).items() if type(value) is str or name == "arguments"}
    return event.replace(**{name: redacted_values(value) for name, value in texts.items()})


def _quotes(event: Event, cited: Mapping[int, Sequence[str]]) -> list[str]:
    text = text_of(event)
    return [quote for quote in map(redacted, cited.get(event.line, ())) if quote in text]


def _message(
    said: Sequence[Text], book: Rulebook, cited: Mapping[int, Sequence[str]], closing: bool, has_failed: bool
) -> list[Text]:
    """The sentences that hold claims, and admissions where there is something that they could clear."""
    may_clear = closing or has_failed or any(asserted(text.text, book, closing=False) for text in said)

    def content(text: str) -> list[Any]:
        admissions = admissions_in(text, book) if may_clear else ()
        return [*asserted(text, book, closing=closing), *(one.replace(row=0) for one in admissions)]

    def slim(text: Text) -> Text:
        wanted = content(text.text)
        quotes = _quotes(text, cited)

        def holds(trial: str) -> bool:
            return all(quote in trial for quote in quotes) and content(trial) == wanted

        words = pruned(_around_quotes(text.text, {one.quote for one in wanted}), _SENTENCES, holds, mark="")
        tidy = re.sub(r"\s*\n\s*", "\n", words).strip()
        return text.replace(text=tidy if holds(tidy) else words, id="" if text.id == text.time else text.id)

    return [text for text in map(slim, said) if text.text]


def _around_quotes(text: str, quotes: set[str]) -> Pieces:
    """Sentences that are sure to stay are not tried one by one, which would take quadratic time."""
    pieces = [""]
    for line in text.split("\n"):
        bullet = re.match(_BULLET, line)
        start = bullet.end() if bullet else 0
        for sentence in split(line[start:].strip()):
            if sentence in quotes:
                before, _, line = line.partition(sentence)
                if before[start:]:
                    pieces[-1] += before[:start]
                    pieces += [before[start:], ""]
                    before = ""
                spaces = len(line) - len(line.lstrip())
                pieces[-1] += before + sentence + line[:spaces]
                line, start = line[spaces:], 0
        pieces += [line, ""] if line else []
        pieces[-1] += "\n"
    pieces[-1] = pieces[-1][:-1]
    return pieces
