"""The short sessions that rule files give as examples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from claimlint.model.events import (
    Change,
    Command,
    Context,
    Delegation,
    Event,
    Format,
    Gap,
    Prompt,
    Rewind,
    Text,
    ToolUse,
)
from claimlint.pipeline.one_pass import judge_log
from claimlint.rulebook.book import Rulebook

if TYPE_CHECKING:
    from claimlint.model.results import FileReport
    from claimlint.rulebook.book import Table

ROOT = "/work/project"
STORY = Format(name="story", agent="story")
MEMORY_FILE = "MEMORY.md"
_NOW = "2030-06-15T12:00:00Z"
NO_EXIT = "unknown"


class Verb(NamedTuple):
    """How one kind of step stands for an event."""

    event: type[Event]
    subject: str  # the field that the verb's own value fills
    details: dict[str, str]  # the step's other keys, and their fields
    usual: Table  # the fields of a step that gives no details, where they differ from the event's defaults


def _same(*keys: str) -> dict[str, str]:
    return {key: key.replace("-", "_") for key in keys}


VERBS = {
    "user": Verb(Prompt, "text", _same("source", "starts-turn", "has-image"), {}),
    "say": Verb(Text, "text", {}, {}),
    "run": Verb(
        Command,
        "command",
        {"exit": "exit_code", **_same("state", "cut", "cwd", "shell", "actor", "id", "output")},
        {"cwd": ROOT, "exit_code": 0},
    ),
    "edit": Verb(
        Change,
        "path",
        _same("action", "cwd", "actor", "old", "new"),
        {"cwd": ROOT, "old": "limit = 1", "new": "limit = 2"},
    ),
    "tool": Verb(
        ToolUse,
        "name",
        _same("target", "ok", "reads-file", "total-lines", "arguments", "cwd", "output"),
        {"cwd": ROOT},
    ),
    "delegate": Verb(
        Delegation, "task", {**_same("finished", "seen", "may-run", "may-edit", "id"), "output": "report"}, {}
    ),
    "gap": Verb(Gap, "reason", _same("of"), {}),
    "rewind": Verb(Rewind, "to_line", {}, {}),
}


def events_of(story: Sequence[Table | Event]) -> Iterator[Event]:
    """Each step is one line of the log."""
    yield Context(line=1, cwd=ROOT)
    for line, step in enumerate(story, 1):
        yield step.replace(line=line) if isinstance(step, Event) else _event(step, line)


def _event(step: Table, line: int) -> Event:
    verb = next(verb for verb in VERBS if verb in step)
    shape = VERBS[verb]
    fields = shape.usual | {shape.subject: step[verb]}
    fields |= {shape.details[key]: value for key, value in step.items() if key in shape.details}
    if verb == "say":
        fields["id"] = str(line)
    if step.get("refused"):
        fields |= {"applied": False} if verb == "edit" else {"state": "refused"}
    if verb == "run" and (step.get("exit") == NO_EXIT or step.get("refused")):
        fields["exit_code"] = None
    return shape.event(line=line, **fields)


def with_memory(story: Sequence[Table], path: str = MEMORY_FILE) -> list[Table | Event]:
    """The story on a known day, with a write to the memory file for each `remember` step."""
    steps = (
        Change(line=0, path=path, old="", new=step["remember"]) if "remember" in step else step
        for step in story
    )
    return [Prompt(line=0, text="Go on.", time=_NOW), *steps]


def judge_story(story: Sequence[Table | Event], book: Rulebook) -> FileReport:
    return judge_log(events_of(story), STORY, book, "story")


def with_every_rule(book: Rulebook) -> Rulebook:
    """A rule's examples must hold even where the config switches it off."""
    return Rulebook(book.folders, {**book.config, "select": [], "ignore": []})
