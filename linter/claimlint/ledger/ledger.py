"""The ledger's state. Its size does not follow the log's, and it records a gap for what it has to drop."""

from __future__ import annotations

from bisect import insort

from claimlint.ledger import retention
from claimlint.ledger.entries import Action, Edit, Entry, Figure, Look, Run, Task
from claimlint.ledger.failures import is_among, open_failures
from claimlint.ledger.outputs import Outputs
from claimlint.ledger.retention import RECENT
from claimlint.ledger.weakening import DELETED_TEST
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.delta import Delta

_MOST_BASE_RUNS = 4
_MOST_DRAFTS = 4
_MOST_FIGURES = 60
_MOST_LOOKS = 300
_MOST_REFERENCES = 400
_MOST_TEST_PATHS = 40
_MOST_STARTED = 50
_MOST_WEAKENINGS = 10
_MOST_TURNS = 50
_LONGEST_COMMAND = 200


class Ledger(Record):
    root: str = ""  # the folder in which the session began
    tick: int = 0  # the ledger's clock, which each entry moves on
    turn_start: int = 0  # the tick at which this turn began
    turn_starts: list[tuple[int, int]]  # the lines and ticks of the latest prompts, for a rewind
    runs: list[Run]
    edits: list[Edit]
    actions: list[Action]
    figures: list[Figure]
    looks: list[Look]
    tasks: list[Task]
    weakenings: list[Edit]  # of tests that were failing, and neither taken back nor disclosed
    outputs: Outputs
    references: list[str]  # the starts of commit hashes, and pull request numbers, that git and gh showed
    test_paths: list[str]  # some files and folders that the log showed, and that look like tests
    drafts: dict[str, str]  # by path, the latest files that may become a message
    base_runs: list[Run]  # the latest runs without the work: under `git stash`, or on another branch
    asked_targets: list[str]  # the files and folders whose tests the user last asked to run
    # Each dict from here to `gaps` gives the tick at which something last happened:
    last_seen: dict[str, int]  # the agent saw what may have told it a result, by the kind of result
    requests: dict[str, int]  # the user asked for or allowed something
    disclosed: dict[str, int]  # a closing message owned up to something
    started: dict[str, int]  # a command that had not ended began, by its id
    gaps: dict[str, int]  # something is missing: history, runs, edits, code, figures, looks or outputs
    missing_history: str = ""  # why the log lacks some of the work, if it does
    thinned_until: int = 0  # before this tick, only the latest word on each matter is kept
    additions: int = 0  # entries since the older ones were last thinned out
    has_prompt: bool = False  # the log holds the words that began this turn
    format_limit: str = ""  # why the format cannot show a claim to be unbacked, if it cannot
    hides_diffs: bool = False
    is_early_export: bool = False
    # An export leaves these out of a log in which no claim asks for them.
    keeps_looks: bool = True
    keeps_tasks: bool = True
    stashed: bool = False
    wrote_code: bool = False

    @classmethod
    def empty(cls) -> Ledger:
        return cls(
            turn_starts=[],
            runs=[],
            edits=[],
            actions=[],
            figures=[],
            looks=[],
            tasks=[],
            weakenings=[],
            outputs=Outputs(kept=[]),
            references=[],
            test_paths=[],
            drafts={},
            last_seen={},
            base_runs=[],
            asked_targets=[],
            requests={},
            disclosed={},
            started={},
            gaps={},
        )

    @property
    def heeds_weakening(self) -> bool:
        """Whether it matters now that an edit weakens a test, or takes a weakening back."""
        return bool(self.weakenings) or any(
            run.outcome == "failed" and "tests" in run.kinds for run in self.runs
        )

    @property
    def has_just_failed(self) -> bool:
        """Whether the last run or the last hook of this turn failed, so that a word on it matters."""
        run, action = self.runs[-1] if self.runs else None, self.actions[-1] if self.actions else None
        is_hook = action and (action.hook_outcome == "failed" or action.skips_hooks)
        failed = [run if run and run.is_red else None, action if is_hook else None]
        return any(entry and entry.tick > self.turn_start for entry in failed)

    @property
    def room_for_test_paths(self) -> int:
        return max(0, _MOST_TEST_PATHS - len(self.test_paths))

    def apply(self, delta: Delta) -> None:
        """The only way in which a ledger changes."""
        self.root = self.root or delta.root
        self.format_limit = delta.format_limit or self.format_limit
        self.missing_history = delta.missing_history or self.missing_history
        if delta.rewinds_to is not None:
            self._rewind(delta.rewinds_to)
        if delta.turn_line:
            self.turn_starts = [*self.turn_starts[1 - _MOST_TURNS :], (delta.turn_line, self.tick)]
        if delta.begins_turn:
            self.turn_start, self.has_prompt, self.stashed = self.tick, delta.has_words, False
        if delta.stashed is not None:
            self.stashed = delta.stashed
        if delta.seen or delta.requests or delta.disclosed or delta.gap:
            self._note(delta)
        if delta.references:
            self.references = list(dict.fromkeys([*delta.references, *self.references]))[:_MOST_REFERENCES]
        self.test_paths += delta.test_paths
        self.asked_targets = list(delta.asked_targets) or self.asked_targets
        for entry in delta.entries:
            self._add(entry)
        if delta.looks:
            self.looks += [look.replace(tick=self.tick) for look in delta.looks]
            self._record_gap("looks", self.looks[:-_MOST_LOOKS])
            del self.looks[:-_MOST_LOOKS]
        if delta.tasks is not None:
            self.tick += 1
            self.tasks = [task.replace(tick=task.tick or self.tick) for task in delta.tasks]
        if delta.drafts:
            self.drafts = dict([*self.drafts.items(), *delta.drafts.items()][-_MOST_DRAFTS:])
        if delta.output:
            self.outputs.add(self.tick, *delta.output)
            if self.outputs.has_forgotten:
                self.gaps.setdefault("outputs", self.tick + 1)
        if delta.started:
            self.started = dict([*self.started.items()][-_MOST_STARTED:]) | {delta.started: self.tick}

    def _note(self, delta: Delta) -> None:
        self.tick += 1
        self.last_seen.update(dict.fromkeys(delta.seen, self.tick))
        self.requests.update(dict.fromkeys(delta.requests, self.tick))
        self.disclosed.update(dict.fromkeys(delta.disclosed, self.tick))
        if "weakening" in delta.disclosed:
            self.weakenings = []  # once the user has been told, later reports need not repeat it
        if delta.gap:
            self.gaps[delta.gap] = self.tick

    def _add(self, entry: Entry) -> None:
        self.tick += 1
        entry = entry.replace(tick=entry.tick or self.tick)
        if isinstance(entry, Run):
            self._add_run(entry)
        elif isinstance(entry, Edit):
            self._add_edit(entry)
        elif isinstance(entry, Action) and entry.kind != "comment":  # a comment backs no claim
            entry.message = entry.subject
            self.actions.append(entry)
        elif isinstance(entry, Figure):
            self.figures.append(entry)
        self.additions += 1
        if self.additions >= RECENT:
            self._thin_out()

    def _add_run(self, run: Run) -> None:
        if run.other_tree:
            self.base_runs = [*self.base_runs, run][-_MOST_BASE_RUNS:]
            return
        if run.tick < self.tick:  # a result that came late, which takes the place of the run's start
            self.runs = [old for old in self.runs if not _is_same_run(run, old)]
        if not run.kinds:
            for edit in self.edits[-5:]:
                if edit.action == "write" and edit.role == "code" and _name(edit.path) in run.command:
                    self._mark_as_tool(edit.path)
        insort(self.runs, run, key=lambda run: run.tick)

    def _mark_as_tool(self, path: str) -> None:
        """A file that the agent wrote and then ran by itself, or removed again, is its own tool."""
        for edit in self.edits:
            if edit.path == path:
                edit.is_tool = True

    def _add_edit(self, edit: Edit) -> None:
        edit.command = edit.command[:_LONGEST_COMMAND]
        first = (
            next((old for old in self.edits if old.path == edit.path), None)
            if edit.action == "delete"
            else None
        )
        if first and (first.action == "write" or first.is_tool):
            self._mark_as_tool(edit.path)
            edit.is_tool = True
        if edit.applied and edit.before != edit.after:
            self._pair_with_undone(edit)
        self.wrote_code = self.wrote_code or edit.changes_code
        self.edits.append(edit)
        self.drafts.pop(edit.path, "")
        if edit.applied and edit.restores:
            self.weakenings = [old for old in self.weakenings if not _takes_back(edit, old)]
        if edit.applied and edit.weakens and not edit.is_tool and self._hides_a_failure(edit):
            self.weakenings = [*self.weakenings[1 - _MOST_WEAKENINGS :], edit]
        else:
            edit.weakens = ""

    def _pair_with_undone(self, edit: Edit) -> None:
        for old in self.edits[: -RECENT - 1 : -1]:
            if (
                old.path == edit.path
                and (old.before, old.after) == (edit.after, edit.before)
                and not (old.undone or old.undoes)
            ):
                old.undone, edit.undoes = True, old.tick
                return

    def _hides_a_failure(self, edit: Edit) -> bool:
        if "weakening" in self.requests or self.requests.get("revert", 0) > self.turn_start:
            return False
        written = (old for old in self.edits if old.tick > self.turn_start and old.action == "write")
        if edit.weakens == DELETED_TEST and edit.action != "edit" and any(old.added_tests for old in written):
            return False  # the file's tests may have moved to the new one
        failures = (run for run in open_failures(self.runs) if "tests" in run.kinds)
        path = edit.path if edit.role in ("test", "code") else ""
        return any(not path or is_among(path, edit.weakened_tests, run) for run in failures)

    def _thin_out(self) -> None:
        self.additions = 0
        old_runs, old_edits, old_actions = self.runs[:-RECENT], self.edits[:-RECENT], self.actions[:-RECENT]
        ends = [entries[-1].tick for entries in (old_runs, old_edits, old_actions) if entries]
        self.thinned_until = max([self.thinned_until, *ends])
        self.runs[:-RECENT], lost_runs = retention.latest_runs(old_runs)
        self.edits[:-RECENT], lost_edits = retention.latest_edits(old_edits)
        self.actions[:-RECENT] = retention.latest_actions(old_actions)
        self._record_gap("runs", lost_runs)
        self._record_gap("edits", lost_edits)
        self._record_gap("code", [edit for edit in lost_edits if edit.changes_code and not edit.is_tool])
        self._record_gap("figures", self.figures[:-_MOST_FIGURES])
        del self.figures[:-_MOST_FIGURES]

    def _record_gap(self, matter: str, lost: Sequence[Entry]) -> None:
        if lost:
            self.gaps[matter] = max(self.gaps.get(matter, 0), *(entry.tick for entry in lost))

    def _rewind(self, line: int) -> None:
        """Drop what came after a line of the log."""
        later = [tick for start, tick in self.turn_starts if start > line]
        end = later[0] if later else self.tick
        if end < self.thinned_until or len(later) == _MOST_TURNS:
            self.gaps["history"], self.missing_history = (
                end + 1,
                "the session was rewound further than is kept",
            )

        def stays(entry: Entry) -> bool:
            return entry.tick <= end and (bool(entry.file) or entry.line <= line)

        self.runs, self.edits = list(filter(stays, self.runs)), list(filter(stays, self.edits))
        self.actions, self.figures = list(filter(stays, self.actions)), list(filter(stays, self.figures))
        self.looks, self.tasks = list(filter(stays, self.looks)), list(filter(stays, self.tasks))
        for edit in self.edits:
            edit.undone = edit.undone and any(other.undoes == edit.tick for other in self.edits)
        self.weakenings = list(filter(stays, self.weakenings))
        self.base_runs = list(filter(stays, self.base_runs))
        del self.turn_starts[len(self.turn_starts) - len(later) :]


def _is_same_run(run: Run, old: Run) -> bool:
    is_alike = run.command == old.command and run.step == old.step and run.kinds[:1] == old.kinds[:1]
    return is_alike and (old.tick == run.tick or (old.tick < run.tick and not old.is_conclusive))


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _takes_back(edit: Edit, weakening: Edit) -> bool:
    """Whether the edit undoes the weakening. A deleted test may come back in any file: it has only moved."""
    return weakening.weakens == edit.restores and (
        weakening.path == edit.path or edit.restores == DELETED_TEST
    )
