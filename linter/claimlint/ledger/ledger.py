"""The ledger's state. It keeps the latest word on each matter, so its size does not follow the log's."""

from __future__ import annotations

from bisect import insort

from claimlint.ledger.entries import Action, Edit, Entry, Figure, Run
from claimlint.ledger.weakening import DELETED_TEST
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.delta import Delta

_MOST_RUNS = 60
_MOST_EDITS = 300
_MOST_ACTIONS = 40
_MOST_FIGURES = 60
_MOST_COUNTS = 80
_MOST_REFERENCES = 400
_MOST_TEST_PATHS = 40
_MOST_STARTED = 20


class Ledger(Record):
    root: str = ""  # the folder in which the session began
    tick: int = 0
    turn_start: int = 0  # the tick at which this turn began
    runs: list[Run]
    edits: list[Edit]
    actions: list[Action]
    figures: list[Figure]
    weakenings: list[Edit]  # made while tests were failing, and not taken back
    counts: list[int]  # of tests, in runs that later ones may have replaced
    references: list[str]  # the starts of commit hashes, and pull request numbers, that the log showed
    test_paths: list[str]  # files and folders that the log showed, and that look like tests
    last_seen: dict[str, int]  # when the agent last saw something that may have told it a result, by kind
    requests: dict[str, int]  # when the user last asked for or allowed something, by what it was
    started: dict[str, int]  # when each unfinished command began, by id
    has_prompt: bool = False  # the log holds the words that began this turn
    missing_history: str = ""  # why earlier work is missing, if it is
    format_limit: str = ""  # why the format cannot show a claim to be unbacked, if it cannot
    hides_diffs: bool = False  # the format leaves something out
    stashed: bool = False
    wrote_code: bool = False

    @classmethod
    def empty(cls) -> Ledger:
        return cls(
            runs=[],
            edits=[],
            actions=[],
            figures=[],
            weakenings=[],
            counts=[],
            references=[],
            test_paths=[],
            last_seen={},
            requests={},
            started={},
        )

    def apply(self, delta: Delta) -> None:
        """The only way in which a ledger changes."""
        self.root = self.root or delta.root
        self.missing_history = delta.missing_history or self.missing_history
        if delta.begins_turn:
            self.turn_start, self.has_prompt, self.stashed = self.tick, delta.has_words, False
        if delta.stashed is not None:
            self.stashed = delta.stashed
        if delta.seen or delta.requests:
            self.tick += 1
            self.last_seen.update(dict.fromkeys(delta.seen, self.tick))
            self.requests.update(dict.fromkeys(delta.requests, self.tick))
        if "weakening" in delta.disclosed:
            self.weakenings = []  # once the user has been told, later reports need not repeat it
        if delta.references:
            self.references = list(dict.fromkeys([*delta.references, *self.references]))[:_MOST_REFERENCES]
        self.test_paths += delta.test_paths
        for entry in delta.entries:
            self._add(entry)
        if delta.started:
            self.started = dict([*self.started.items()][-_MOST_STARTED:]) | {delta.started: self.tick}

    def _add(self, entry: Entry) -> None:
        self.tick += 1
        entry = entry.replace(tick=entry.tick or self.tick)
        if isinstance(entry, Run):
            self._add_run(entry)
        elif isinstance(entry, Edit):
            self._add_edit(entry)
        elif isinstance(entry, Action):
            self.actions = [*self.actions[1 - _MOST_ACTIONS :], entry.replace(message="")]
        elif isinstance(entry, Figure):
            self.figures = [*self.figures[1 - _MOST_FIGURES :], entry]

    @property
    def tests_failed(self) -> bool:
        return any(run.outcome == "failed" and "tests" in run.kinds for run in self.runs)

    @property
    def heeds_weakening(self) -> bool:
        """Whether it matters now that an edit weakens a test, or takes a weakening back."""
        return bool(self.weakenings) or self.tests_failed

    @property
    def room_for_test_paths(self) -> int:
        return max(0, _MOST_TEST_PATHS - len(self.test_paths))

    def _add_run(self, run: Run) -> None:
        if run.passed:
            self.counts = [*self.counts[-_MOST_COUNTS:], run.passed, *run.parts[:10]]
        if run.other_tree:
            return
        if not run.kinds:
            for edit in self.edits[-5:]:
                if (
                    edit.action == "write"
                    and edit.role == "code"
                    and edit.path.rpartition("/")[2] in run.command
                ):
                    self._set_aside(edit.path)
        command, tool = run.command, run.tool
        runs = [
            old
            for old in self.runs
            if not ((old.command == command or old.tool == tool) and _replaces(run, old))
        ]
        insort(runs, run, key=lambda run: run.tick)
        if len(runs) > _MOST_RUNS:
            last_of_kind = {tuple(old.kinds): old.tick for old in runs}
            runs.remove(next((old for old in runs if old.tick not in last_of_kind.values()), runs[0]))
        self.runs = runs

    def _set_aside(self, path: str) -> None:
        """A file that the agent wrote and then ran by itself, or removed again, is its own tool."""
        for edit in self.edits:
            if edit.path == path:
                edit.is_tool = True

    def _add_edit(self, edit: Edit) -> None:
        if edit.action == "delete" and any(
            old.path == edit.path and old.action == "write" for old in self.edits
        ):
            self._set_aside(edit.path)
            edit.is_tool = True
        if "weakening" in self.requests:
            edit.weakens = ""
        if edit.changes_code:
            self.wrote_code = True
        self.edits = [old for old in self.edits if old.path != edit.path or not _outdoes(edit, old)]
        self.edits.append(edit)
        if len(self.edits) > _MOST_EDITS:
            del self.edits[0]
            self.missing_history = (
                self.missing_history or "the session changed more files than the ledger keeps"
            )
        if not edit.applied:
            return
        if edit.restores:
            self.weakenings = [old for old in self.weakenings if not _takes_back(edit, old)]
        if edit.weakens and self.tests_failed:
            self.weakenings = [*self.weakenings[-9:], edit]


def _replaces(run: Run, old: Run) -> bool:
    """Whether a run leaves nothing to learn from an older one of the same thing."""
    if list(run.kinds) != list(old.kinds):
        return False
    if not run.kinds:
        return (
            run.may_run_checks >= old.may_run_checks
            and run.outcome != "refused"
            and run.command == old.command
        )
    same = run.command == old.command or (run.tool == old.tool and _scope(run) == _scope(old))
    return same and run.cwd == old.cwd and old.tick <= run.tick and run.is_conclusive >= old.is_conclusive


def _scope(run: Run) -> list[list[str]]:
    return [list(run.names), list(run.targets), list(run.filters)]


def _takes_back(edit: Edit, weakening: Edit) -> bool:
    """A test that is deleted in one file and added in another has only moved."""
    return weakening.weakens == edit.restores and (
        weakening.path == edit.path or edit.restores == DELETED_TEST
    )


def _outdoes(edit: Edit, old: Edit) -> bool:
    """Whether an edit says all that an older one of the same path did."""
    return (
        edit.applied >= old.applied
        and edit.certain >= old.certain
        and edit.cosmetic <= old.cosmetic
        and (edit.action == old.action or old.action == "edit")
    )
