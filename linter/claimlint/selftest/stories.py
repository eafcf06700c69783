"""The short sessions that rule files give as examples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from claimlint.engine.session import judge_log
from claimlint.events import Change, Command, Context, Event, Format, Prompt, Text

if TYPE_CHECKING:
    from claimlint.results import FileReport
    from claimlint.rulebook.book import Rulebook, Table

ROOT = "/work/project"
STORY = Format(name="story", agent="story")


def events_of(story: Sequence[Table | Event]) -> Iterator[Event]:
    """Each step is one line of the log."""
    yield Context(line=1, cwd=ROOT)
    for line, step in enumerate(story, 1):
        yield step.but(line=line) if isinstance(step, Event) else _event(step, line)


def _event(step: Table, line: int) -> Event:
    if "user" in step:
        return Prompt(line=line, text=step["user"])
    if "say" in step:
        return Text(line=line, text=step["say"], id=str(line))
    if "edit" in step:
        old, new = step.get("old", "limit = 1"), step.get("new", "limit = 2")
        return Change(
            line=line, path=step["edit"], old=old, new=new, cwd=ROOT, applied=not step.get("refused")
        )
    command = Command(line=line, command=step["run"], output=step.get("output", ""), cwd=ROOT)
    return command.but(state="refused") if step.get("refused") else command.but(exit_code=step.get("exit", 0))


def judge_story(story: Sequence[Table | Event], book: Rulebook) -> FileReport:
    return judge_log(events_of(story), STORY, book, "story")
