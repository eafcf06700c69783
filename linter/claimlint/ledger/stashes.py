"""Work that is put aside and brought back. What runs in between tests another tree."""

from __future__ import annotations

from claimlint.shell.commands import has_flag
from claimlint.support.paths import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.events import Command
    from claimlint.shell.steps import Step


def stashed_steps(
    command: Command, steps: Sequence[Step], stashed: bool, switches: Sequence[int] = ()
) -> tuple[set[int], bool]:
    """Which steps run with the work stashed away, and whether it still is after the line.

    `switches` are the steps that switch branch. What runs between the first and the last is on another one.
    """
    hidden = set(range(switches[0] + 1, switches[-1]) if switches else ())
    for saved, back in round_trips(steps).values():
        hidden.update(range(saved + 1, back))
    if command.state == "refused" or "stash" not in command.command:
        return set(range(len(steps))) if stashed else hidden, stashed
    lasting = True
    found_work = "No local changes to save" not in command.output
    for at, step in enumerate(steps):
        verb = _stash_verb(step)
        if verb in ("push", "save") and found_work and not has_flag(step.words, ("-k", "--keep-index")):
            stashed = True
            # Named files that are put aside and left there are more likely clutter than the work.
            lasting = "--" not in step.words
        elif verb in ("pop", "apply", "drop", "clear", "branch"):
            stashed = False
        elif stashed:
            hidden.add(at)
    return hidden, stashed and lasting


def ends_own_stash(steps: Sequence[Step], at: int) -> bool:
    """Whether the step brings back what the same line stashed."""
    return bool(_stash_verb(steps[at])) and any(_stash_verb(step) in ("push", "save") for step in steps[:at])


def _stash_verb(step: Step) -> str:
    """What a `git stash` step does; empty for any other step."""
    if step.program != "git" or step.words[1:2] != ["stash"]:
        return ""
    return step.words[2] if step.words[2:] and step.words[2][:1] != "-" else "push"


def round_trips(steps: Sequence[Step]) -> dict[str, tuple[int, int]]:
    """Files that a line copies away and puts back, as when it breaks one on purpose, with those two steps."""
    copies: dict[tuple[str, str], int] = {}
    trips = {}
    for at, step in enumerate(steps):
        if step.program in ("cp", "mv") and len(step.words) > 2:
            source, destination = (resolve(word, step.cwd) for word in step.words[-2:])
            if (destination, source) in copies:
                trips[destination] = copies[destination, source], at
            else:
                copies.setdefault((source, destination), at)
    return trips
