"""Turn events into ledger entries."""

from __future__ import annotations

from claimlint.ledger import sightings
from claimlint.ledger.actions import action_of_tool, actions_of
from claimlint.ledger.edits import edit_of, edits_of, switches_of
from claimlint.ledger.entries import Edit, Entry, Run
from claimlint.ledger.files import describe
from claimlint.ledger.runs import reread, runs_in_text, runs_of
from claimlint.ledger.stashes import stashed_steps
from claimlint.model.events import BLOCK_MARKER, Change, Command, Delegation, Event, Gap, Prompt, ToolUse
from claimlint.shell.scan import scan
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook

_MOST_STARTED = 20
_LONGEST_PASTE = 20_000


def entries_of(event: Event, ledger: Ledger, book: Rulebook) -> list[Entry]:
    """What to add to the ledger, in order. What the event only shows in passing is noted on the way."""
    if isinstance(event, Command):
        return _of_command(event, ledger, book)
    if isinstance(event, ToolUse):
        return _of_tool(event, ledger, book)
    if isinstance(event, Change):
        sightings.note_test_path(paths.resolve(event.path, event.cwd or ledger.root), ledger, book)
        ledger.stashed = False  # the work goes on in this tree, so what was stashed was not the work
        edit = edit_of(event, ledger.root, book, ledger.heeds_weakening)
        if ledger.hides_diffs and event.action == "edit" and event.new is None:
            edit.diff_hidden = True
        return [edit]
    if isinstance(event, Delegation):
        return _of_delegation(event)
    if isinstance(event, Prompt) and event.source != "plan":
        if BLOCK_MARKER in event.text:  # it quotes old runs, which must not pass for new ones
            return []
        sightings.note_references(event.text, ledger)
        actor = "hook" if event.source == "hook" else "user"
        return [
            run.replace(actor=actor) for run in runs_in_text(event.text[-_LONGEST_PASTE:], event.line, book)
        ]
    if isinstance(event, Gap):
        ledger.missing_history = event.reason
    return []


def _of_command(command: Command, ledger: Ledger, book: Rulebook) -> list[Entry]:
    steps = scan(command.command, command.cwd or ledger.root, command.shell, book)
    runs = runs_of(command, steps, book)
    entries: list[Entry] = [*runs, *actions_of(command, steps, book)]
    for run in runs:
        if not run.names and run.step < len(steps):
            run.names = [steps[run.step].program.lower()]
        run.home = _home(run.cwd, ledger, book)
        run.may_act = not run.kinds and sightings.may_act(run, book)
    began = ledger.started.get(command.id)
    if began is None:
        switches = switches_of(steps, book) if runs and len(steps) > 2 else ()
        stashed, ledger.stashed = stashed_steps(command, steps, ledger.stashed, switches)
        for run in runs:
            run.other_tree = run.step in stashed
        entries += edits_of(command, steps, ledger.root, book)
    else:
        for run in runs:
            run.tick = began if run.kinds else 0  # a check saw the code as it was when it began
    if command.state == "running" and command.id and began is None:
        ledger.started = dict([*ledger.started.items()][-_MOST_STARTED:])
        ledger.started[command.id] = ledger.tick + len(entries)
    entries.sort(key=lambda entry: entry.step)
    if command.output:
        entries += sightings.of_command(command, steps, ledger, book)
        entries += _reread([step.words for step in steps], command, ledger, book) if not runs else []
    return entries


def _home(cwd: str, ledger: Ledger, book: Rulebook) -> str:
    is_aside = cwd != ledger.root and describe(f"{cwd}/main.c", ledger.root, book)[0] != "code"
    return "" if is_aside else cwd


def _reread(naming: list[list[str]], event: Command | ToolUse, ledger: Ledger, book: Rulebook) -> list[Run]:
    """The runs whose log file this event shows. `naming` holds the words of each of its steps."""
    for run in reversed(ledger.runs):
        if run.log_file and any(run.log_file.rpartition("/")[2] in " ".join(words) for words in naming):
            shown = event.content if isinstance(event, ToolUse) else event.output
            return [reread(run, shown, book).replace(line=event.line, file=event.file)]
    return []


def _of_tool(use: ToolUse, ledger: Ledger, book: Rulebook) -> list[Entry]:
    sightings.of_tool(use, ledger, book)
    if use.reads_file:
        read_back = book.config["accept-read-back"] and use.ok
        seen = [_unknown_run(use, f"read {use.target}", covers=[use.target])] if read_back else []
        return [*seen, *_reread([[use.target]], use, ledger, book)]
    effect = sightings.effect_of(use.name, book)
    if effect == "none":
        return []
    entries: list[Entry] = [action] if (action := action_of_tool(use, book)) else []
    if effect != "looks" and not entries:
        entries.append(_unknown_run(use, use.name, may_run_checks=effect == "anything"))
        entries += runs_in_text(use.output[-_LONGEST_PASTE:], use.line, book)
    return entries


def _of_delegation(work: Delegation) -> list[Entry]:
    if work.seen:
        return []
    entries: list[Entry] = []
    if work.may_edit:
        entries.append(Edit(line=work.line, path="", role="code", certain=False, actor="subagent"))
    if work.may_run:
        entries.append(
            _unknown_run(work, "a subagent", may_run_checks=True).replace(
                actor="subagent", may_act=work.may_edit
            )
        )
    return entries


def _unknown_run(
    event: Event, what: str, may_run_checks: bool = False, covers: list[str] | None = None
) -> Run:
    run = Run(line=event.line, file=event.file, tool="", kinds=(), command=what, outcome="unclear")
    return run.replace(may_run_checks=may_run_checks, may_act=may_run_checks, covers=covers or ())
