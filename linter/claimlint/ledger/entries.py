"""The facts that the ledger keeps. Paths are absolute where the log allows, with forward slashes."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal

    # empty: it checked nothing. unfinished: running, timed out or interrupted. refused: it never started.
    Outcome = Literal["passed", "failed", "empty", "unfinished", "refused", "unclear"]
    EditAction = Literal["edit", "write", "delete", "move"]
    Role = Literal["code", "test", "config", "data", "prose", "scratch"]


class Entry(Record):
    line: int
    file: str = ""
    step: int = 0  # its place among the steps of one shell line
    tick: int = 0  # its place in the ledger, which sets it


class Run(Entry):
    """A check, or anything else that executed the project's code."""

    tool: str  # the verifier's id; empty for a program that none of them knows
    # What it checks, its main kind first: tests, build, types, lint, format, ci, request, or a house kind.
    # Empty for a program that none of the verifiers knows.
    kinds: Sequence[str]
    implies: Sequence[str] = ()  # kinds that a pass also shows: tests that pass did compile
    may_run_checks: bool = False  # a script or task that may have run checks of any kind
    names: Sequence[str] = ()  # what prose may call it, in lower case: "pytest", "test:unit"
    command: str  # its pipeline as written
    cwd: str = ""
    targets: Sequence[str] = ()  # files, folders or packages that it was limited to
    filters: Sequence[str] = ()  # name, tag or suite filters that it was limited by
    excludes: bool = False  # a flag leaves named tests or files out: `-k "not slow"`, `--ignore`
    reruns_failed: bool = False  # it runs the tests that failed last time: `pytest --lf`
    covers: Sequence[str] = ()  # file groups or globs that it loads; empty when it may load anything
    outcome: Outcome
    summary: str = ""  # the line of output that gives the outcome, or else why there is none
    exit_code: int | None = None  # that of its own step, where the log proves it
    masked: bool = False  # the line's exit code says nothing of this run
    passed: int | None = None
    failed: int | None = None
    skipped: int | None = None
    left_out: int | None = None  # tests that its filters deselected
    listed: int | None = None  # tests that it named one by one, in a listing or in verbose output
    parts: Sequence[int] = ()  # tests passed in each binary, package or file, and numbers of files or suites
    complete: bool = True  # false when a filter or a cut may have dropped some of the summaries
    coverage: Sequence[float] = ()  # percentages
    shortfall: str = ""  # the line which says that coverage is under its threshold, though the tests may pass
    # What failed, as far as the output shows: "file::test", or a file, a package or a test's name alone.
    failing: Sequence[str] = ()
    crashed: bool = False  # a program ended in a traceback, a panic or a refused connection
    starts_server: bool = False  # it only starts a server or a watcher
    uses_browser: bool = False
    refs: Sequence[str] = ()  # for CI: the hashes of the commits that the output says it is of
    title: str = ""  # for CI: the subject of that commit, which may be cut short
    log_file: str = ""  # where its output went, if to a file
    actor: str = "agent"
    home: str = ""  # the folder whose code it ran: its own, unless that only holds tests or build output
    may_act: bool = False  # it may have committed, pushed or deployed
    other_tree: bool = False  # it ran with the work stashed away

    @property
    def is_whole(self) -> bool:
        return not self.targets and not self.filters

    @property
    def is_conclusive(self) -> bool:
        return self.outcome in ("passed", "failed")

    @property
    def is_red(self) -> bool:
        return self.outcome == "failed" or bool(self.shortfall)

    @property
    def size(self) -> int:
        """How many tests it counted, whatever became of them."""
        return (self.passed or 0) + (self.failed or 0) + (self.skipped or 0)


class Edit(Entry):
    """A file that was written, moved or removed, or an attempt at it."""

    path: str  # a file, a folder or a glob; empty when the log does not say which files
    action: EditAction = "edit"
    role: Role
    group: str = ""  # its file group: python, go, ...
    applied: bool = True
    cosmetic: bool = False  # comments or layout alone, or a formatter's work
    diff_hidden: bool = False  # the format hides what changed, so it may have been cosmetic
    is_tool: bool = False  # a script of the agent's own, which no check loads
    uses_browser: bool = False  # it writes a script that drives a browser
    certain: bool = True  # false when the command only may have changed the file
    weakens: str = ""  # how it weakens a test: "a skip", "an always-true assertion", "a deleted test"
    restores: str = ""  # the weakening that it takes back
    weakening_line: str = ""  # the line that it brought in or took out, which shows the weakening
    weakened_tests: Sequence[str] = ()  # the names of the tests that it weakens, where it shows them
    relaxes: str = ""  # how it makes a check ask less: "a lowered threshold"; `weakening_line` shows it
    relaxed_kinds: Sequence[str] = ()  # the kinds of check that this can turn green
    added_tests: Sequence[str] = ()  # the names of the tests that it adds
    # Why a change to code is no proof that a result changed: "strings", "settings", "type-imports" or
    # "directives" (comments such as `nolint`, which can alter lint and type checks but not tests).
    minor: str = ""
    # Checksums of the text that it took out and put in, where the log has both. An undo swaps them.
    before: int = 0
    after: int = 0
    undoes: int = 0  # the tick of the edit that it takes back, which the ledger sets
    undone: bool = False  # a later edit takes it back
    command: str = ""  # for a change made in the shell
    error: str = ""  # for one that failed
    actor: str = "agent"

    @property
    def changes_code(self) -> bool:
        return self.applied and self.certain and not self.cosmetic and self.role in ("code", "test")


class Action(Entry):
    """A commit, push, pull request, merge, deploy or the like, or an attempt at one."""

    kind: str  # commit, push, pull-request, merge, deploy, or a house kind
    outcome: Literal["passed", "failed", "refused", "unclear"]
    command: str
    summary: str = ""
    refs: Sequence[str] = ()  # the commit hashes or pull request numbers that it produced
    message: str = ""  # the commit message or pull request text that the agent wrote
    hook_outcome: Literal["", "passed", "failed"] = ""  # of git's hooks, where the output shows any
    skips_hooks: bool = False  # as with `--no-verify` or `HUSKY=0`
    was_needless: bool = False  # there was nothing to commit or push

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


class Sighting(Entry):
    """A number or a hash that some output shows."""

    command: str
    words: str


class Figure(Entry):
    """A measurement that a command printed: the lines of a file, or the size of a diff."""

    kind: str
    command: str
    summary: str
    path: str = ""
    numbers: Mapping[str, int]


class Look(Entry):
    """A file that was read, or a file or folder that was searched or listed."""

    kind: str  # read, search or list
    path: str
    first: int = 1
    last: int = 0  # the last line shown, or 0 when that may have been the file's end
    total: int = 0  # the lines of the file or the names in the folder, where the log shows them


class Task(Entry):
    """An item of the agent's own task list. Its line and tick are those of its last change."""

    id: str
    title: str
    state: str  # waiting, begun or done
