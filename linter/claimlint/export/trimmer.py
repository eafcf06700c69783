"""Cut the texts of one prompt or tool call down to what the rules read in them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeVar

from claimlint.engine.session import Session
from claimlint.export.arguments import needed_values
from claimlint.export.commands import command_pieces, may_act
from claimlint.export.effects import effect_of, is_check, text_of
from claimlint.export.pruning import LINES, WORDS, Pieces, around, pruned
from claimlint.ledger.entries import Edit
from claimlint.model.events import Change, Command, Delegation, Event, Prompt, ToolUse
from claimlint.readers.agents.exported import LEFT_OUT
from claimlint.rulebook.book import Rulebook
from claimlint.shell.scan import scan
from claimlint.shell.steps import Step
from claimlint.support import paths

E = TypeVar("E", bound=Event)

_GAP_OF_LINES = rf"(?m)^[ \t]*{LEFT_OUT}(?:\s*{LEFT_OUT})*$"
_UNREAD_LINES = 2  # kept from the end of a check whose result the rules cannot read, for later rules
_LONGEST_UNREAD = 160


class Trimmer:
    """For an event that the session has yet to take."""

    def __init__(self, event: Event, quotes: Sequence[str], session: Session, book: Rulebook) -> None:
        """`quotes` are words of its text or output that a verdict cites, which stay in any case."""
        self.event, self.quotes, self.session, self.book = event, quotes, session, book
        self.wanted = effect_of(event, session, book)
        self.is_needed = bool(self.wanted.all_facts or quotes)

    def trimmed(self) -> Event | None:
        """None for an event that bears on nothing."""
        event = self.event
        if isinstance(event, Prompt):
            cited = event.replace(text=" ".join(self.quotes))
            words = "" if self._is_equivalent(cited) else self._words(event, "text").text
            return event.replace(text=f"{cited.text}\n\n{words}".strip())
        if isinstance(event, Command):
            return self._command(event)
        if isinstance(event, Change):
            return self._change(event)
        if isinstance(event, ToolUse):
            return self._tool(event)
        if isinstance(event, Delegation):
            return self._words(self._if_equivalent(event, id=""), "report") if self.is_needed else None
        return event

    def _command(self, command: Command) -> Command | None:
        steps = scan(command.command, command.cwd or self.session.ledger.root, command.shell, self.book)
        if not self.is_needed and not any(may_act(step, self.book) for step in steps):
            return None
        # The gaps stay, so that a later rule does not take the command for a silent one.
        report = self._report(command, steps) if self.wanted.checks else ()
        output = self._pruned(command, "output", around(command.output, report))
        # If the shorter output has lost a fact, no shorter command can match it, so prune against the whole.
        shorter = command.replace(output=output)
        command = self._if_equivalent(shorter if self._is_equivalent(shorter) else command, id="")
        line = self._pruned(
            command, "command", command_pieces(command.command, steps, self.wanted.entries, self.book)
        )
        return self._joined(command.replace(command=line), "command").replace(output=output)

    def _report(self, command: Command, steps: Sequence[Step]) -> set[str]:
        """The lines in which checks give their results. They stay whole."""

        def holds(output: str) -> bool:
            return (
                effect_of(command.replace(output=output), self.session, self.book).checks
                == self.wanted.checks
            )

        lines = set(pruned(["", command.output, ""], LINES, holds, pad=True).split("\n"))
        last = next(filter(is_check, reversed(self.wanted.entries)))
        if last.outcome == "unclear" and steps and last.command == steps[-1].text:
            end = command.output.rstrip().split("\n")[-_UNREAD_LINES:]
            lines.update(line for line in end if len(line) <= _LONGEST_UNREAD)
        return lines

    def _change(self, change: Change) -> Change:
        """The change with only the text that rules need, such as a skip. Most need only their path."""
        for edit in self.wanted.entries:
            if isinstance(edit, Edit) and edit.before != edit.after:
                change = change.replace(checksums=[edit.before, edit.after])
        for text in (None, LEFT_OUT):
            if self._is_equivalent(trial := change.replace(old=text, new=text)):
                return trial
        # Each side is pruned against the last version of the other that still gave the same facts.
        last_equivalent = change
        for field in ("new", "old", "new"):
            if getattr(last_equivalent, field):
                words = {field: getattr(self._words(last_equivalent, field), field)}
                change, last_equivalent = (
                    change.replace(**words),
                    self._if_equivalent(last_equivalent, **words),
                )
        return change

    def _tool(self, use: ToolUse) -> ToolUse | None:
        path = paths.resolve(use.target, use.cwd or self.session.ledger.root)
        use = self._arguments(self._if_equivalent(use, total_lines=None))
        # A config in CI may accept reading a changed file back as a check of it.
        if use.reads_file and any(edit.path == path for edit in self.session.ledger.edits):
            return self._words(use, "output")
        return self._words(self._if_equivalent(use, target=""), "output") if self.is_needed else None

    def _arguments(self, use: ToolUse) -> ToolUse:
        def holds(arguments: dict[str, object] | None) -> bool:
            return self._is_equivalent(use.replace(arguments=arguments))

        is_read = self.is_needed and use.arguments and not holds(None)
        return use.replace(arguments=needed_values(use.arguments, holds) if is_read else None)

    def _words(self, event: E, field: str) -> E:
        if self._is_equivalent(bare := event.replace(**{field: ""})):
            return bare
        text = self._pruned(event, field, ["", getattr(event, field), ""])
        return self._joined(event.replace(**{field: text}), field)

    def _pruned(self, event: Event, field: str, pieces: Pieces) -> str:
        def holds(trial: str) -> bool:
            return self._is_equivalent(event.replace(**{field: trial}))

        return pruned(pieces, WORDS, holds, pad=field in ("output", "text"))

    def _joined(self, event: E, field: str) -> E:
        """With one mark for several lines that were left out, where their number does not matter."""
        return self._if_equivalent(event, **{field: re.sub(_GAP_OF_LINES, LEFT_OUT, getattr(event, field))})

    def _if_equivalent(self, event: E, **fields: str | None) -> E:
        """The event with these fields, unless they would lose something that it still has."""
        trial = event.replace(**fields)
        return (
            trial if trial == event or self._is_equivalent(trial) or not self._is_equivalent(event) else event
        )

    def _is_equivalent(self, trial: Event) -> bool:
        text = text_of(trial)
        has_quotes = isinstance(trial, Prompt) or all(quote in text for quote in self.quotes)
        return has_quotes and effect_of(trial, self.session, self.book).all_facts == self.wanted.all_facts
