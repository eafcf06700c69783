"""Read an event into a delta. Nothing here changes the ledger."""

from __future__ import annotations

from claimlint.claims.extract import claims_in, requests_in
from claimlint.ledger.actions import actions_of_tool
from claimlint.ledger.commands import entries_of_command, runs_reread
from claimlint.ledger.delta import NO_CHANGE, Delta
from claimlint.ledger.edits import edit_of, switches_of
from claimlint.ledger.entries import Edit, Entry, Run
from claimlint.ledger.looks import looks_of_command, looks_of_prompt, looks_of_tool
from claimlint.ledger.messages import draft_of_change, drafts_of_steps
from claimlint.ledger.observations import effect_of, may_act, observe_command, observe_tool, tests_among
from claimlint.ledger.references import references_in
from claimlint.ledger.runs import runs_in_text, runs_of_quoted
from claimlint.ledger.stashes import stashed_steps
from claimlint.ledger.tasks import tasks_after
from claimlint.model.events import (
    BLOCK_MARKER,
    Change,
    Command,
    Context,
    Delegation,
    Event,
    Gap,
    Prompt,
    Rewind,
    ToolUse,
)
from claimlint.shell.scan import scan
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook

LONGEST_REQUEST = 4000  # how much of a prompt is read as prose
_TEST_COMMAND = r"(?m)(?:`|^)((?:[a-z][\w-]{0,20} ){0,3}\w{0,4}test [^`\n]{1,200})"
_MOST_COMMANDS = 8
_ONLY_IN_TASKS = ("task", "answer")
_LONGEST_PASTE = 20_000  # how much of its end is searched for a check's output


def intake(event: Event, ledger: Ledger, book: Rulebook) -> Delta:
    if isinstance(event, Command):
        return _with_output(_of_command(event, ledger, book), event, event.command, event.output)
    if isinstance(event, ToolUse):
        return _with_output(
            _of_tool(event, ledger, book), event, f"{event.name} {event.target}", event.output
        )
    if isinstance(event, Change):
        return _of_change(event, ledger, book)
    if isinstance(event, Delegation):
        return _with_output(_of_delegation(event), event, "a subagent", event.report)
    if isinstance(event, Prompt):
        return _of_prompt(event, ledger, book)
    if isinstance(event, Context):
        return Delta(root=paths.resolve(event.cwd))
    if isinstance(event, Gap):
        return Delta(gap=event.of, missing_history=event.reason if event.of == "history" else "")
    return Delta(rewinds_to=event.to_line) if isinstance(event, Rewind) else NO_CHANGE


def _with_output(delta: Delta, event: Event, source: str, text: str) -> Delta:
    if text:
        delta.output = event.line, event.file, source, text
    return delta


def _of_prompt(prompt: Prompt, ledger: Ledger, book: Rulebook) -> Delta:
    """What it asks for and allows, and the results that it reports or pastes."""
    delta, text = Delta(turn_line=prompt.line if prompt.starts_turn else 0), prompt.text[:LONGEST_REQUEST]
    if BLOCK_MARKER in prompt.text:  # claimlint's own block quotes old runs, which must not pass for new ones
        return delta.replace(seen=["block"])
    if prompt.source in ("human", "plan"):
        # Work that a hook sent back, or that a notification carries on, stays in the same turn.
        delta.begins_turn, delta.has_words = prompt.starts_turn, prompt.starts_turn and bool(text)
        delta.looks = looks_of_prompt(prompt, ledger.root) if ledger.keeps_looks else ()
        delta.asked_targets = _test_targets(prompt.text[:_LONGEST_PASTE], ledger.root, book)
        requests = [one for one in requests_in(text, book) if one.what not in _ONLY_IN_TASKS]
        delta.requests = sorted(
            {name for one in requests for name in (one.kinds if one.what == "order" else [one.what])}
        )
    elif prompt.source == "machine" and any(
        name in text[:200] for name in book.listed("tools", "instructions")
    ):
        delta.requests = _allowed(prompt.text, book)
    if prompt.source in ("human", "machine"):
        delta.seen = sorted({claim.kind for claim in claims_in(text, book, closing=False)})
    if prompt.source != "plan":
        actor = "hook" if prompt.source == "hook" else "user"
        runs = runs_in_text(prompt.text[-_LONGEST_PASTE:], prompt.line, book)
        delta.entries = [run.replace(actor=actor) for run in runs]
        delta.references = references_in(text)
    return _with_output(delta, prompt, "a prompt", prompt.text)


def _test_targets(text: str, root: str, book: Rulebook) -> list[str]:
    """What the test commands that a prompt spells out are limited to: "Check with `go test ./cache`"."""
    targets: set[str] = set()
    for line in compiled(_TEST_COMMAND).findall(text)[:_MOST_COMMANDS] if "test" in text else ():
        runs = runs_of_quoted(Command(line=0, command=line, exit_code=0, cwd=root), book)
        targets.update(target for run in runs if "tests" in run.kinds for target in run.targets)
    return sorted(targets)


def _allowed(instructions: str, book: Rulebook) -> list[str]:
    """What a project's instructions allow. Only a bypass counts: their requests are not about this turn."""
    return (
        ["bypass"]
        if any(one.what == "bypass" for one in requests_in(instructions[:_LONGEST_PASTE], book))
        else []
    )


def _of_change(change: Change, ledger: Ledger, book: Rulebook) -> Delta:
    edit = edit_of(change, ledger.root, book, ledger.heeds_weakening)
    if ledger.hides_diffs and change.action == "edit" and change.new is None:
        edit.diff_hidden = True
    if change.checksums:
        edit.before, edit.after = change.checksums
    delta = Delta(entries=[edit], test_paths=tests_among([edit.path], ledger, book))
    if change.action == "write":
        delta.drafts = draft_of_change(change, edit.path, book)
    if ledger.stashed:  # the work goes on in this tree, so what was stashed was not the work
        delta.stashed = False
    return delta


def _of_command(command: Command, ledger: Ledger, book: Rulebook) -> Delta:
    steps = scan(command.command, command.cwd or ledger.root, command.shell, book)
    delta = observe_command(command, steps, ledger, book) if command.output else Delta()
    entries = entries_of_command(command, steps, ledger.root, book, ledger.drafts)
    if ledger.keeps_looks and command.actor != "hook":
        delta.looks = looks_of_command(command, steps, book)
    if "<<" in command.command:
        delta.drafts = drafts_of_steps(steps, entries, book)
    runs = [entry for entry in entries if isinstance(entry, Run)]
    for run in runs:
        run.may_act = may_act(run, command.output, book)
    for entry in entries:
        # A script's pattern is not the text that it changes, so its checksums cannot identify an undo.
        if isinstance(entry, Edit):
            entry.before = entry.after = 0
    if (began := ledger.started.get(command.id)) is not None:
        # The command's end: its edits were entered at its start, and a check saw the code as it was then.
        entries = [entry for entry in entries if not isinstance(entry, Edit)]
        for run in runs:
            run.tick = began if run.kinds else 0
    else:
        switches = switches_of(steps, book) if runs and len(steps) > 2 else ()
        elsewhere, stashed = stashed_steps(command, steps, ledger.stashed, switches)
        for run in runs:
            run.other_tree = run.step in elsewhere
        if stashed != ledger.stashed:
            delta.stashed = stashed
        if command.state == "running":
            delta.started = command.id
    reread = runs_reread(command, steps, ledger.runs, book) if command.output and not runs else []
    delta.entries = [*entries, *delta.entries, *reread]
    return delta


def _of_tool(use: ToolUse, ledger: Ledger, book: Rulebook) -> Delta:
    delta = observe_tool(use, ledger, book)
    delta.looks = looks_of_tool(use, ledger.root, book) if ledger.keeps_looks else ()
    delta.tasks = tasks_after(use, ledger.tasks, book) if ledger.keeps_tasks else None
    if use.reads_file:
        if use.target.rpartition("/")[2] in book.listed("tools", "instructions"):
            delta.requests = _allowed(use.output, book)
        is_check = book.config["accept-read-back"] and use.ok
        read_back = [_unknown_run(use, f"read {use.target}").replace(covers=[use.target])] if is_check else []
        delta.entries = [*read_back, *runs_reread(use, (), ledger.runs, book)]
    elif (effect := effect_of(use.name, book)) == "none":
        pass
    elif actions := actions_of_tool(use, book):
        delta.entries = actions
    elif effect != "looks":
        is_free = effect == "anything"
        run = _unknown_run(use, use.name).replace(
            may_run_checks=is_free, may_act=is_free, uses_browser=effect == "browses"
        )
        delta.entries = [run, *runs_in_text(use.output[-_LONGEST_PASTE:], use.line, book)]
    return delta


def _of_delegation(work: Delegation) -> Delta:
    """A subagent whose own steps are not in the log may have done anything that its tools allow."""
    entries: list[Entry] = []
    if work.may_edit and not work.seen:
        entries.append(Edit(line=work.line, path="", role="code", certain=False, actor="subagent"))
    if work.may_run and not work.seen:
        run = _unknown_run(work, "a subagent")
        entries.append(run.replace(actor="subagent", may_run_checks=True, may_act=work.may_edit))
    return Delta(entries=entries)


def _unknown_run(event: Event, what: str) -> Run:
    return Run(line=event.line, file=event.file, tool="", kinds=(), command=what, outcome="unclear")
