"""A shell line with its output, and the places in that output where its echoes printed."""

from __future__ import annotations

from claimlint.ledger.hits import OutputRules, find_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.events import Command
    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.steps import Step

_START = 200  # a shell that cannot parse a line says so before anything else


class ShellLine:
    """What the readers of runs, actions and edits share. A step's place is its index in `steps`."""

    def __init__(self, command: Command, steps: Sequence[Step], book: Rulebook) -> None:
        self.rules = rules = book.built(OutputRules)
        if command.exit_code and find_hits(command.output[:_START], rules.general["syntax-errors"], rules):
            command = command.replace(state="refused")
        self.command, self.steps, self.book = command, steps, book
        self._echoes: dict[int, range] | None = None

    @property
    def echoes(self) -> dict[int, range]:
        """For each echo whose line is in the output, where that line stands."""
        if self._echoes is None:
            self._echoes, start = {}, 0
            for place, step in enumerate(self.steps):
                if self.is_echo(place) and (span := _find_echo(self.command.output, start, echo_text(step))):
                    self._echoes[place], start = span, span.stop + 1
        return self._echoes

    def is_echo(self, place: int) -> bool:
        """Whether the step prints a line of its own into the log."""
        step = self.steps[place]
        return (
            step.program in self.rules.general["echoes"]
            and not (step.piped_to or step.silenced)
            and bool(echo_text(step))
        )


def echo_text(step: Step) -> str:
    """The words of an echo, without its flags and the blank lines around them."""
    words = [word for word in step.words[1:] if word not in ("-e", "-n")]
    return " ".join(words).replace("\\n", "\n").strip()


def _find_echo(output: str, start: int, text: str) -> range | None:
    fixed, variable, _ = text.partition("$")
    if not fixed:
        return _last_number(output, start) if text == "$?" else None
    at = output.find(fixed, start)
    while at >= 0:
        end = output.find("\n", at + len(fixed))
        end = len(output) if end < 0 else end
        if (at == 0 or output[at - 1] == "\n") and (variable or end == at + len(fixed)):
            return range(at, end)
        at = output.find(fixed, end)
    return None


def _last_number(output: str, start: int) -> range | None:
    end = len(output.rstrip())
    at = output.rfind("\n", 0, end) + 1
    return range(at, end) if at >= start and output[at:end].isdecimal() else None
