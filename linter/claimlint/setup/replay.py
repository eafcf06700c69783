"""What the hook would have done in past sessions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from claimlint.hook.policy import blocks, open_findings
from claimlint.hook.progress import Progress
from claimlint.model.events import Prompt
from claimlint.model.results import Finding
from claimlint.readers.logs import open_log
from claimlint.rulebook.book import Rulebook
from claimlint.support.errors import ClaimlintError


class Replay(NamedTuple):
    sessions: int
    turns: int
    blocked: list[Finding]  # the first finding of each blocked turn


def replay(paths: Iterable[str], book: Rulebook) -> Replay:
    """A log that cannot be read is left out: `claimlint audit` says why."""
    sessions, turns = 0, []
    for path in paths:
        try:
            own = list(_turns(path, book))
        except ClaimlintError:
            continue
        sessions += bool(own)
        turns += own
    # A resumed session repeats the turns of the one before it.
    blocked = {findings[0].fingerprint: findings[0] for findings in turns if findings}
    return Replay(sessions, len(turns), list(blocked.values()))


def _turns(path: str, book: Rulebook) -> Iterator[list[Finding]]:
    """For each turn that came to a stop, the findings that block."""
    if not (log := open_log(path)):
        return
    progress = Progress.begin(path, log.format)
    for event in log.events():
        if isinstance(event, Prompt) and event.starts_turn and event.source != "interruption":
            yield from _stop(progress, book)
        progress.feed(event, book)
    yield from _stop(progress, book)


def _stop(progress: Progress, book: Rulebook) -> Iterator[list[Finding]]:
    if progress.session.pending_texts:
        progress.end_turn(book)
        standing = open_findings(progress, book)
        yield [one for one, kind in standing if one.level != "note" and blocks(one, kind, progress, book)]
