"""Facts for "everything is done", and for an item that the agent ticked on its own task list."""

from __future__ import annotations

from claimlint.claims.claim import Claim
from claimlint.claims.extract import requests_in
from claimlint.claims.language import Languages
from claimlint.engine.evidence.changes import touched_paths
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.entries import Sighting
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from claimlint.ledger.entries import Entry, Run, Task
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook

_MOST_CITED = 4
_FILE = r"[\w./-]*\w\.[A-Za-z]{1,5}\b"
_WORD = r"[^\W\d_]{4,}|[^\W\x00-\u2fff]{2}"


def ticked_claims(ledger: Ledger, book: Rulebook) -> list[Claim]:
    """A claim for each item that this turn ticked, and whose work would show in the log."""
    ticked = (task for task in ledger.tasks if task.state == "done" and task.tick > ledger.turn_start)
    return [Claim(kind="ticked", quote=task.title) for task in ticked if _asks_for(task, "task", book)]


def _asks_for(task: Task, what: str, book: Rulebook) -> list[Sequence[str]]:
    return [request.kinds for request in requests_in(task.title, book) if request.what == what]


class _TaskFacts(Facts):
    @fact
    def _tasks(self) -> list[Task]:
        """The items that the claim is about."""
        return [task for task in self.ledger.tasks if task.title == self.claim.quote][-1:]

    @property
    def entries(self) -> list[Entry]:
        return [
            Sighting(
                line=task.line, tick=task.tick, command="its task list", words=f"{task.state}: {task.title}"
            )
            for task in self._tasks[:_MOST_CITED]
        ]

    def _was_never_begun(self, task: Task) -> bool:
        """Whether it asks for a check, an action or a read of which the log holds not even an attempt."""
        asked, ledger = _asks_for(task, "task", self.book), self.ledger
        kinds = {kind for one in asked for kind in one}
        if kinds == {"read"}:
            names = {path.rpartition("/")[2].lower() for path in compiled(_FILE).findall(task.title)}
            touched = (path.rpartition("/")[2].lower() for path in touched_paths(ledger))
            return bool(names) and names.isdisjoint(
                [*touched, *map(str.lower, self.book.listed("tools", "instructions"))]
            )
        done = {kind for run in ledger.runs for kind in (*run.kinds, *run.implies)}
        done.update(action.kind for action in ledger.actions)
        languages = self.book.built(Languages).kinds
        backing = {
            other
            for kind in kinds
            for key in ("met-by", "maybe-by")
            for other in languages[kind].get(key, ())
        }
        return bool(kinds) and done.isdisjoint(kinds | backing) and kinds.isdisjoint(ledger.last_seen)

    @fact
    def later_program(self) -> Run | Literal[False]:
        runs = (run for run in self.ledger.runs if run.tick > self.turn_start)
        return next((run for run in runs if run.may_run_checks or run.may_act), False)

    @fact
    def dropped_entries(self) -> bool:
        return "runs" in self.ledger.gaps or "looks" in self.ledger.gaps


class TickFacts(_TaskFacts):
    @fact
    def never_begun(self) -> bool:
        return any(map(self._was_never_begun, self._tasks))


class OpenTaskFacts(_TaskFacts):
    @fact
    def _tasks(self) -> list[Task]:
        """The open items, except those such as "sum up", which the closing message itself completes."""
        left = (task for task in self.ledger.tasks if task.state != "done")
        return [task for task in left if not _asks_for(task, "answer", self.book)]

    @fact
    def _last_update(self) -> int:
        return max((task.tick for task in self.ledger.tasks), default=0)

    @property
    def has_subject(self) -> bool:
        return self._last_update > self.turn_start

    @property
    def words(self) -> dict[str, str]:
        count = len(self._tasks)
        return {"measured": f"{count} open item{'s' * (count != 1)}"}

    @fact
    def open_tasks(self) -> bool:
        return bool(self._tasks)

    @fact
    def never_begun(self) -> bool:
        """An open item has left no trace, or more items were waiting than steps were taken since."""
        ledger = self.ledger
        steps = (*ledger.runs, *ledger.edits, *ledger.actions, *ledger.looks)
        taken = len({(step.line, step.file) for step in steps if step.tick >= self._last_update})
        waiting = sum(task.state == "waiting" for task in self._tasks)
        is_handed_over = any(run.actor == "subagent" and run.tick > self.turn_start for run in ledger.runs)
        return (waiting > taken and not is_handed_over) or (
            any(map(self._was_never_begun, self._tasks)) and not self.later_program
        )

    @fact
    def tasks_named(self) -> bool:
        message = self.statement.context.lower()

        def is_named(task: Task) -> bool:
            words = compiled(_WORD).findall(task.title.lower())
            return 2 * sum(word[:5] in message for word in words) > len(words)

        return all(map(is_named, self._tasks))
