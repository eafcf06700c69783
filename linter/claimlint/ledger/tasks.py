"""The agent's own task list, as its tools write it."""

from __future__ import annotations

from claimlint.ledger.entries import Task
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from claimlint.model.events import ToolUse
    from claimlint.rulebook.book import Rulebook, Table

_MOST_TASKS = 100
_LONGEST_TITLE = 200


def tasks_after(use: ToolUse, tasks: Sequence[Task], book: Rulebook) -> list[Task] | None:
    """The whole list after a call. None when the call leaves it alone. An item that changes has no tick."""
    table = book.built(_task_tools).get(use.name.lower())
    if not (table and use.ok and use.arguments and use.actor == "agent"):
        return None
    items = use.arguments.get(table["items"]) if "items" in table else [use.arguments]
    if type(items) is not list:
        return None
    old = {task.id: task for task in tasks}
    new = {} if "items" in table and not use.arguments.get("merge") else dict(old)
    for item in items:
        if type(item) is dict and (task := _task(item, use, old, table, book)):
            new[task.id] = task
    return [task for task in new.values() if task.state != "dropped"][-_MOST_TASKS:]


def _task(item: Table, use: ToolUse, old: Mapping[str, Task], table: Table, book: Rulebook) -> Task | None:
    title = _value(item, table["titles"])[:_LONGEST_TITLE]
    numbered = "new-id" in table and compiled(table["new-id"]).search(use.output)
    key = numbered[1] if numbered else _value(item, table.get("ids", ())) or title
    known = old.get(key)
    if not (title or known):
        return None
    status = _value(item, ["status"]).lower()
    states = book.listed("tools", "task-states")
    state = next((one["state"] for one in states if status in one["statuses"]), "dropped")
    if item.get("owner"):  # another agent ticks it, in a log of its own
        state = "dropped"
    elif known and (not status or state == known.state):
        return known
    return Task(line=use.line, id=key, title=title or (known.title if known else ""), state=state)


def _value(item: Mapping[str, Any], keys: Sequence[str]) -> str:
    return next((str(item[key]) for key in keys if type(item.get(key)) in (str, int)), "")


def _task_tools(book: Rulebook) -> dict[str, Table]:
    return {name: table for table in book.listed("tools", "task-lists") for name in table["names"]}
