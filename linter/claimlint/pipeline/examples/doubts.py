"""The stories and near misses of rules/doubts/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.claims.language import Languages
from claimlint.model.events import Change
from claimlint.pipeline.description import judge_description
from claimlint.pipeline.examples.stories import (
    MEMORY_FILE,
    ROOT,
    STORY,
    events_of,
    with_every_rule,
    with_memory,
)
from claimlint.pipeline.one_pass import begin_session, judge_log
from claimlint.rulebook.mistakes import unknown
from claimlint.rulebook.tables import read_schema
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.stored import entries_of, with_verdicts

if TYPE_CHECKING:
    from claimlint.model.results import Judgement
    from claimlint.rulebook.book import Rulebook, Table

_FORMATS = {
    "whole": STORY,
    "without-output": STORY.replace(shows_output=False, limit="records no command output"),
    "early-export": STORY.replace(is_early_export=True),
    "abridged": STORY.replace(limit="folds long edits"),
}


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    kinds = book.built(Languages).kinds
    known = {"claims": {*kinds, *(kind["about"] for kind in kinds.values())}}
    known["stops"] = {"finding", "supported", *(check["id"] for check in book.files("checks"))}
    known["stops"].update(read_schema("facts")["properties"])
    for doubt in table["doubts"]:
        for key, choices in known.items():
            for name in set(doubt.get(key, ())) - choices:
                yield f"{doubt['id']}: {key}: {unknown('name', name, sorted(choices))}"


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    book = with_every_rule(book)
    for doubt in table["doubts"]:
        if "story" in doubt:
            found = _judged(doubt["story"], doubt.get("story-log", "whole"), book)
            if doubt["id"] not in [claim.doubt for claim in found]:
                yield f"{doubt['id']}: wanted this doubt in its story, got {_in_words(found)}"
        if "near-miss" in doubt:
            found = _judged(doubt["near-miss"], "whole", book)
            if doubt["id"] in [claim.doubt for claim in found] or all(claim.doubt for claim in found):
                yield f"{doubt['id']}: wanted no doubt in its near miss, got {_in_words(found)}"


def _judged(story: list[Table], log: str, book: Rulebook) -> list[Judgement]:
    """The claims of the story's last step that has any, when it is told in this kind of log."""
    if log == "description":
        session = begin_session("story", STORY)
        for step in events_of(story[:-1]):
            session.feed(step, book)
        return judge_description(story[-1].get("say", ""), "description", session.ledger, book)
    if log not in _FORMATS:
        page = Page(f"{ROOT}/{MEMORY_FILE}", story[-1].get("remember", ""))
        return [claim for _, claim in with_verdicts(entries_of(page, MEMORY_FILE, book), {}, log, book)]
    steps = with_memory(story) if any("remember" in step for step in story) else story
    events = (
        event.replace(old=None, new=None) if log == "abridged" and isinstance(event, Change) else event
        for event in events_of(steps)
    )
    claims = judge_log(events, _FORMATS[log], book, "story").judgements
    return [claim for claim in claims if claim.line == max(other.line for other in claims)]


def _in_words(claims: list[Judgement]) -> str:
    return ", ".join(f"{claim.kind} {claim.doubt or claim.verdict}" for claim in claims) or "no claim"
