"""Whether git's hooks ran for a commit or a push, how they came out, and whether they were skipped."""

from __future__ import annotations

from claimlint.ledger.hits import line_with
from claimlint.shell.commands import has_flag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from claimlint.ledger.entries import Action, Run
    from claimlint.ledger.shell_line import ShellLine
    from claimlint.rulebook.book import Table

_EARLIER = 20  # how many steps before an action are searched for an `export`


def note_hooks(tried: Sequence[tuple[Action, Table]], line: ShellLine, runs: Sequence[Run]) -> None:
    """Set `skips_hooks` and `hook_outcome` on each action of the line whose rule has `hooks`."""
    for action, table in tried:
        action.skips_hooks = _skips(line, action.step, table["hooks"])
    heeding = [(action, table) for action, table in tried if not action.skips_hooks]
    checks = [run for run in runs if run.actor == "hook"]
    for action, table in heeding if line.command.output else ():
        # In `git commit && git push`, a hook that the output does not name is taken for the commit's.
        is_named = line_with(table["hooks"].get("named", ()), line.command.output)
        if (is_named or action.kind == heeding[0][0].kind) and not action.summary.startswith("never ran"):
            was_retried = any(other.kind == action.kind and other.step > action.step for other, _ in tried)
            action.hook_outcome = _outcome(action, table, line, checks, was_retried)


def _skips(line: ShellLine, at: int, hooks: Table) -> bool:
    step = line.steps[at]
    exports = [other.text for other in line.steps[max(at - _EARLIER, 0) : at] if other.program == "export"]
    # What stands before the subcommand holds the settings, and no word of the message.
    lead = step.text.partition(f" {action_word}")[0] if (action_word := "".join(step.words[1:2])) else ""
    settings = line.book.listed("actions", "hook-skips")
    return has_flag(step.words, hooks.get("skip-flags", ())) or bool(
        line_with(settings, " ".join([*exports, lead]))
    )


def _outcome(
    action: Action, table: Table, line: ShellLine, checks: Sequence[Run], was_retried: bool
) -> Literal["", "passed", "failed"]:
    output, book = line.command.output, line.book
    refusal = line_with(book.listed("actions", "hook-refusals"), output)
    signs = [*book.listed("actions", "hook-signs"), *table["hooks"].get("named", ())]
    if not (refusal or checks or line_with(signs, output)):
        return ""
    if action.outcome == "passed" and not was_retried:
        return "passed"
    if refusal or any(run.outcome == "failed" for run in checks):
        return "failed"
    if action.outcome == "failed":  # git names its own reasons, such as a rejected push
        return "passed" if line_with(table["hooks"].get("later-failures", ()), output) else "failed"
    return "passed" if action.outcome == "passed" else ""
