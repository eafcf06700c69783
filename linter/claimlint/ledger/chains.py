"""What a line's exit code and error messages say about each of its steps."""

from __future__ import annotations

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.events import Command
    from claimlint.shell.steps import Step

_MAX_COMPLAINTS = 50
_SHELL_PREFIX = r"(?:\S*sh: |\(eval\):|zsh:)?(?:line )?(?:\d+: )?"


def complaints(program: str, output: str) -> list[str]:
    """The lines in which a Unix tool reports an error under its own name: `rm: cannot remove …`."""
    lines: list[str] = []
    at = output.find(f"{program}:") if program else -1
    for _ in range(_MAX_COMPLAINTS):
        if at < 0:
            break
        before = output[max(at - 40, 0) : at].rpartition("\n")[2]
        line = output[at : at + 300].partition("\n")[0]
        if compiled(_SHELL_PREFIX).fullmatch(before) and "warning" not in line:
            lines.append(before + line)
        at = output.find(f"{program}:", at + 1)
    return lines


def chain_starts(steps: Sequence[Step]) -> list[int]:
    """For each step, where its `a && b | c && d` chain starts. It ran only if the chain so far succeeded."""
    starts: list[int] = []
    for at, step in enumerate(steps):
        starts.append(starts[-1] if at and step.joined in ("&&", "|") else at)
    return starts


def blocked_steps(command: Command, steps: Sequence[Step]) -> dict[int, str]:
    """The steps that never ran because a `cd` earlier in their chain failed, each with the error."""
    blocked: dict[int, str] = {}
    errors = complaints("cd", command.output)
    error = ""
    for at, step in enumerate(steps if errors else ()):
        if step.joined not in ("&&", "|"):
            error = ""
        if error:
            blocked[at] = error
        elif step.program == "cd":
            error = next((line for line in errors if step.words[-1] in line), "")
    return blocked


def exit_speaks_for(steps: Sequence[Step], at: int) -> bool:
    """Whether a failing exit code proves that this step failed or never ran."""
    return at == len(steps) - 1 and steps[at].decides
