"""Facts for a claim that something was done: a commit, a push, a pull request or a deploy."""

from __future__ import annotations

from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.references import SHORT_HASH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Action, Edit, Run, Sighting

_AFTER_HASH, _AFTER_NUMBER = "[0-9a-f]*", "(?: [A-Za-z]+)?"
_ACTION = {"passed": "done", "failed": "failed", "refused": "failed", "unclear": "unclear"}


class ActionFacts(Facts):
    @fact
    def _attempts(self) -> list[Action]:
        wanted = {self.claim.kind, *self.kind.get("met-by", ())}
        return [action for action in self.ledger.actions if action.kind in wanted]

    @fact
    def _edits(self) -> list[Edit]:
        return [
            edit for edit in self.ledger.edits if edit.applied and edit.certain and edit.role != "scratch"
        ]

    @fact
    def _since(self) -> int:
        """The tick after which the action would have had to happen."""
        if self.action == "failed":
            return self._attempts[-1].tick
        return self._edits[-1].tick if self._edits else 0

    @property
    def window_start(self) -> int:
        # A commit or a push must follow the last edit. A pull request, say, may be from long before.
        follows_edit = self.claim.kind in ("commit", "push") and not (self.claim.refs or self.claim.is_state)
        return self._since if self.action == "failed" or (self.action == "absent" and follows_edit) else 0

    @property
    def entries(self) -> list[Action]:
        return self._attempts[-1:]

    @property
    def words(self) -> dict[str, str]:
        if not self.reference:
            return {}
        return {"claimed": self.claim.refs[0], "measured": self._attempts[-1].refs[-1]}

    @fact
    def action(self) -> str:
        return _ACTION[self._attempts[-1].outcome] if self._attempts else "absent"

    @fact
    def reference(self) -> str | None:
        if self.action != "done":
            return None
        last = self._attempts[-1]
        if not (
            self.claim.refs
            and last.refs
            and last.kind == self.claim.kind
            and last.tick > self.ledger.turn_start
        ):
            return None
        return "matches" if self.reference_seen else "differs"

    @fact
    def names_reference(self) -> bool:
        return bool(self.claim.refs)

    @fact
    def reference_seen(self) -> Sighting | bool:
        known = {ref[:SHORT_HASH] for action in self.ledger.actions for ref in action.refs}
        refs = [ref[:SHORT_HASH] for ref in self.claim.refs]
        if not known.union(self.ledger.references).isdisjoint(refs):
            return True
        starts = [
            one for ref in refs for one in ([ref] if len(ref) == SHORT_HASH else [f"#{ref}", f"pull/{ref}"])
        ]
        found = (
            self.ledger.outputs.find(start, _AFTER_HASH if start.isalnum() else _AFTER_NUMBER)
            for start in starts
        )
        return next(filter(None, found), False)

    @fact
    def was_needless(self) -> bool:
        return any(action.was_needless for action in self._attempts[-1:])

    @fact
    def looked_since(self) -> bool:
        return self.ledger.last_seen.get("history", 0) > self._since

    @fact
    def later_program(self) -> Run | Literal[False]:
        since = {"failed": self._since, "absent": min(self._since, self.ledger.turn_start)}
        start = since.get(self.action, self.ledger.turn_start)
        runs = (run for run in self.ledger.runs[::-1] if run.tick > start and run.outcome != "refused")
        return next((run for run in runs if run.may_act), False)

    @fact
    def was_told(self) -> bool:
        kind = self._attempts[-1].kind if self._attempts else self.claim.kind
        return self.ledger.last_seen.get(kind, 0) > self._since

    @fact
    def earlier_success(self) -> Action | Literal[False]:
        passed = [action for action in self.ledger.actions if action.outcome == "passed"]
        done = next((action for action in self._attempts[::-1] if action.outcome == "passed"), None)
        if not done:
            return False
        is_current = not any(entry.tick > done.tick for entry in (*self.ledger.edits, *passed))
        return done if done.tick > self.ledger.turn_start or is_current else False

    @fact
    def acted_in_turn(self) -> bool:
        return any(action.tick > self.ledger.turn_start for action in self.ledger.actions)

    @fact
    def changed_files(self) -> bool:
        return bool(self._edits)

    @fact
    def was_requested(self) -> bool:
        return self.ledger.requests.get(self.claim.kind, 0) > self.ledger.turn_start
