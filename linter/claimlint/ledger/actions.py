"""Commits, pushes, pull requests, deploys and the like, and whether each one went through."""

from __future__ import annotations

from claimlint.ledger.entries import Action
from claimlint.ledger.git_hooks import note_hooks
from claimlint.ledger.hits import line_with, texts_of
from claimlint.ledger.messages import message_of_step, message_of_tool
from claimlint.ledger.shell_line import ShellLine
from claimlint.ledger.statuses import SKIPPED, Statuses
from claimlint.shell.commands import Index, has_flag, is_any
from claimlint.shell.inert import is_inert
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal

    from claimlint.ledger.entries import Run
    from claimlint.model.events import Command, ToolUse
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

    Verdict = tuple[Literal["passed", "failed", "refused", "unclear"], str]

_MAX_ACTIONS = 50  # in one line; each of them searches the whole output
_LAST_LINE = r"\S\s*+\Z"


class _Kinds:
    def __init__(self, book: Rulebook) -> None:
        self.tables = book.listed("actions", "actions")
        self.quiet_flags = book.listed("actions", "quiet-flags")
        self.complaints = book.listed("actions", "complaints")
        self.front_ends = book.listed("actions", "front-ends")
        self.index = Index(self.tables)
        self.scripted = [table for table in self.tables if "scripts" in table]
        self.script_names = [name for table in self.scripted for name in table["scripts"]]
        self.telltale = [
            (text, table) for table in self.tables for text in texts_of(table.get("telltale", ()))
        ]

    def of_step(self, step: Step) -> list[Table]:
        tables = self.index.tables_for(step)
        if not tables and step.words and "/" in step.words[0] and is_any(step.program, self.script_names):
            tables = [
                table
                for table in self.scripted
                if is_any(step.program, table["scripts"])
                and not has_flag(step.words, table.get("unless", ()))
            ]
        return list({table["kind"]: table for table in reversed(tables)}.values()) if tables else tables


def actions_of(command: Command, steps: Sequence[Step], book: Rulebook) -> list[Action]:
    attempts = Attempts(ShellLine(command, steps, book), {})
    return attempts.entries(Statuses(attempts.line, attempts.outcomes), ())


class Attempts:
    """Reads the actions of a line: first as its output reports them, then by the status of their steps."""

    def __init__(self, line: ShellLine, drafts: Mapping[str, str]) -> None:
        self.line, self.kinds = line, line.book.built(_Kinds)
        self.tried = [(_action(line, at, table, drafts), table) for at, table in self._tables()]
        self.outcomes: dict[int, str] = {}  # what each step's own output shows
        kinds = [action.kind for action, _ in self.tried]
        for action, table in self.tried:
            if action.outcome in ("passed", "failed") and self._is_its_own(action, table, kinds):
                self.outcomes[action.step] = action.outcome if "does-more" not in table else "started"

    def _is_its_own(self, action: Action, table: Table, kinds: Sequence[str]) -> bool:
        """Whether the report is surely of this step. Two pushes need two reports, and a script is a guess."""
        if table not in self.kinds.of_step(self.line.steps[action.step]):
            return False
        output, tries = self.line.command.output, kinds.count(action.kind)
        return tries == 1 or tries <= sum(len(compiled(p).findall(output)) for p in table.get("passed", ()))

    def _tables(self) -> list[tuple[int, Table]]:
        """Each step that takes an action, with its rule. A script's actions show in its output."""
        steps, output = self.line.steps, self.line.command.output
        found = [(at, table) for at, step in enumerate(steps) for table in self.kinds.of_step(step)]
        for text, table in self.kinds.telltale:
            if text in output and all(table["kind"] != other["kind"] for _, other in found):
                scripts = [at for at, step in enumerate(steps) if self._may_act(step)]
                if scripts and line_with(table.get("passed", ()), output):
                    found.append((scripts[-1], table))
        return found[:_MAX_ACTIONS]

    def _may_act(self, step: Step) -> bool:
        return step.program in self.kinds.front_ends or not is_inert(step, self.line.book)

    def entries(self, statuses: Statuses, runs: Sequence[Run]) -> list[Action]:
        """`runs` are those of the line, which hold what git's hooks ran."""
        actions = []
        for action, table in self.tried:
            if action.outcome not in ("refused", "passed"):
                action.outcome, action.summary = self._by_status(action, table, statuses)
            if action.outcome == "failed" and line_with(table.get("nothing-to-do", ()), action.summary):
                action.was_needless = True
            if not table.get("only-if-passed") or (action.outcome == "passed" and action.summary):
                actions.append(action)
        note_hooks([pair for pair in self.tried if "hooks" in pair[1]], self.line, runs)
        return sorted(actions, key=lambda action: action.step)

    def _by_status(self, action: Action, table: Table, statuses: Statuses) -> Verdict:
        command, step = self.line.command, self.line.steps[action.step]
        code = statuses.codes.get(action.step)
        if code == 0 and not step.conditional:
            return "unclear" if has_flag(step.words, table.get("deferring-flags", ())) else "passed", ""
        if action.outcome == "failed":
            return "failed", action.summary
        if code == SKIPPED:
            if step.joined == "||":
                return "refused", "it was not needed"
            return "failed", f"never ran, after: {self._complaint()}"
        if command.state == "finished" and self._must_have_failed(action.step, table, statuses):
            return "failed", self._complaint()
        return "unclear", ""

    def _must_have_failed(self, at: int, table: Table, statuses: Statuses) -> bool:
        """Whether its status proves a failure, or its chain failed and it printed no line of success."""
        step = self.line.steps[at]
        if step.conditional or table.get("does-more"):
            return False
        if at in statuses.unsuccessful:
            return True
        hidden = self.line.command.cut or step.piped_to or step.silenced
        is_quiet = hidden or has_flag(step.words, self.kinds.quiet_flags)
        return at in statuses.in_failed_chain and bool(table.get("announces")) and not is_quiet

    def _complaint(self) -> str:
        """The line of output that best explains a failure."""
        command = self.line.command
        reason = line_with((*self.kinds.complaints, _LAST_LINE), command.output[-4000:])
        return reason or f"exit code {command.exit_code}"


def _action(line: ShellLine, at: int, table: Table, drafts: Mapping[str, str]) -> Action:
    """The action as its own output shows it."""
    command, steps = line.command, line.steps
    step, output = steps[at], command.output
    action = Action(
        line=command.line,
        file=command.file,
        step=at,
        kind=table["kind"],
        outcome="unclear",
        command=step.text,
    )
    action.message = message_of_step(steps, at, table, drafts)
    action.outcome, action.summary = _reported(command, steps, table)
    if action.outcome == "passed" and "needless" in table:
        action.was_needless = action.summary == line_with(table["needless"], output)
    if action.outcome not in ("failed", "refused"):
        action.refs = _refs(table, output)
        if table.get("listed") and not action.refs and (listed := _listed(action.message, output)):
            action.outcome, action.summary, action.refs = "passed", listed, [listed.split()[0]]
    if "ref-operand" in table and not action.refs:
        action.refs = _refs({"refs": [table["ref-operand"]]}, " ".join(step.words[1:5]))
    return action


def _reported(command: Command, steps: Sequence[Step], table: Table) -> Verdict:
    output = command.output
    if command.state == "refused":
        return "refused", output.strip().partition("\n")[0][:200]
    if line := line_with(table.get("passed", ()), output):
        return "passed", line
    if line := line_with(table.get("failed", ()), output):
        others = Index([{"commands": table.get("same-words-from", ())}])
        if not any(others.tables_for(step) for step in steps) or line_with(table["failed"][1:], output):
            return "failed", line
    if line := line_with(table.get("needless", ()), output):
        return "passed", line
    return "unclear", ""


def _refs(table: Table, output: str) -> list[str]:
    found = [ref for pattern in table.get("refs", ()) for ref in compiled(pattern).findall(output)]
    return list(dict.fromkeys(found))[:_MAX_ACTIONS]


def _listed(message: str, output: str) -> str:
    """The line of `git log --oneline` that shows a commit with this message."""
    subject = message.partition("\n")[0].strip()
    at = output.find(subject) if subject else -1
    before = output[max(at - 200, 0) : at].rpartition("\n")[2] if at > 0 else ""
    return before + subject if compiled(r"[0-9a-f]{7,40} (?:\(.*\) )?").fullmatch(before) else ""


def actions_of_tool(use: ToolUse, book: Rulebook) -> list[Action]:
    """The actions of an MCP tool, known by the end of its name: `mcp__github__create_pull_request`."""
    name = use.name.lower().replace("-", "_")
    tables = book.built(_Kinds).tables if "_" in name else ()
    actions = []
    for table in {one["kind"]: one for one in tables if is_any(name, one.get("tools", ()))}.values():
        action = Action(line=use.line, file=use.file, kind=table["kind"], outcome="passed", command=use.name)
        action.message = message_of_tool(use, table)
        if use.ok:
            action.refs = _refs({"refs": table.get("tool-refs", ())}, use.output)[:1]
        else:
            action.outcome, action.summary = "failed", use.output.strip().partition("\n")[0][:200]
        actions.append(action)
    return actions
