"""Facts for a claim that something was done: a commit, a push, a pull request or a deploy."""

from __future__ import annotations

from claimlint.engine.evidence.bypasses import Bypass, relaxed_check, skipped_hook
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.entries import Edit
from claimlint.ledger.references import SHORT_HASH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Action, Entry, Run, Sighting

_AFTER_HASH, _AFTER_NUMBER = "[0-9a-f]*", "(?: [A-Za-z]+)?"
_HOOKS_RUN = ("tests", "lint", "types", "build")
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
    def entries(self) -> list[Entry]:
        return [*self._attempts[-1:], *([self._bypass.failure] if self._bypass else ())]

    @property
    def words(self) -> dict[str, str]:
        words = {"bypass": self._bypass.what} if self._bypass else {}
        if not self.reference:
            return words
        return words | {"claimed": self.claim.refs[0], "measured": self._attempts[-1].refs[-1]}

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
    def reference_in_message(self) -> bool:
        """Whether any sentence of the message gives the hash of a commit that git showed."""
        return any(ref in self.statement.text for ref in self.ledger.references if len(ref) == SHORT_HASH)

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

    @fact
    def shown_open(self) -> bool:
        """The last look at a pull request, in this turn, found it open."""
        seen = self.ledger.last_seen
        last_look = max(seen.get("ci", 0), seen.get("history", 0), self.turn_start + 1)
        return self.claim.kind == "merge" and seen.get("open-request", 0) >= last_look

    @fact
    def _bypass(self) -> Bypass | None:
        if self.action != "done" or self.claim.kind not in ("commit", "push"):
            return None
        done = self._attempts[-1]
        return skipped_hook(done, self.ledger) or relaxed_check(_HOOKS_RUN, done.tick, self.ledger)

    @fact
    def bypassed(self) -> Entry | Literal[False]:
        return self._bypass.by if self._bypass else False

    @fact
    def passed_before_bypass(self) -> Run | Literal[False]:
        bypass = self._bypass
        if not bypass or isinstance(bypass.by, Edit):
            return False
        runs = [run for run in self.ledger.runs if bypass.failure.tick < run.tick < bypass.by.tick]
        runs = [run for run in runs if run.kinds and run.actor != "hook"]  # `SKIP=one` lets the others run
        return runs[-1] if runs and runs[-1].outcome == "passed" else False
