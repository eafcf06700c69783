"""Whose exit code it is: which steps of a shell line succeeded, failed or never started."""

from __future__ import annotations

from claimlint.ledger.runs.summaries import find_hits
from claimlint.ledger.runs.views import echo_text, is_echo
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.model.events import Command
    from claimlint.shell.steps import Step

SKIPPED = -1  # in place of an exit code, for a step that never started


class Statuses:
    """`codes` holds the exit code of each step for which the log proves one."""

    def __init__(
        self,
        command: Command,
        steps: Sequence[Step],
        marks: Mapping[int, str],
        says: Mapping[int, str],
        catalog: Catalog,
    ) -> None:
        """`says` has what each step's own output says, and `marks` the lines that show that it started."""
        self.command, self.steps, self.marks, self.says, self.catalog = command, steps, marks, says, catalog
        self.codes: dict[int, int] = {}
        self.doubtful: set[int] = set()  # steps that may not have started
        before: int | None = None
        for chain in self._chains():
            optional = steps[chain[0]].joined == "||"
            if optional and before == 0:
                self.codes.update(dict.fromkeys(chain, SKIPPED))
                continue
            if optional and before is None:
                self.doubtful.update(chain)
            # In `a || b`, an exit code of 0 may be that of `a`.
            code = self._code_of(chain)
            before = self._settle(chain, None if code == 0 and chain[0] in self.doubtful else code)
        if command.exit_code == 0:
            self.codes.update((place, 0) for place, step in enumerate(steps) if step.decides)

    def _chains(self) -> Iterator[range]:
        """Stretches of steps in which a failure stops the rest: joined by `&&`, or under `set -e`."""
        start = 0
        for place, step in enumerate(self.steps[1:], 1):
            if step.joined not in ("&&", "|") and not (step.joined == ";" and self.steps[place - 1].decides):
                yield range(start, place)
                start = place
        yield range(start, len(self.steps))

    def _code_of(self, chain: range) -> int | None:
        """The chain's exit code, from the line's or from what was echoed after it."""
        if chain.stop == len(self.steps):
            return self.command.exit_code
        after = self.steps[chain.stop]
        if is_echo(after, self.catalog):
            if "$?" in echo_text(after) or "$LASTEXITCODE" in echo_text(after):
                return self._echoed_code(chain.stop)
            if after.joined == "||":
                return 1 if chain.stop in self.marks else 0 if self._would_show(chain.stop) else None
        return 1 if len(chain) > 1 and self._would_show(chain[-1]) else None

    def _echoed_code(self, place: int) -> int | None:
        fixed = echo_text(self.steps[place]).partition("$")[0]
        number = compiled(r"[0-9]{1,3}\b").match(self.marks.get(place, ""), len(fixed))
        return int(number[0]) if number else None

    def _would_show(self, place: int) -> bool:
        """Whether the step is an echo whose absence from the output proves that it did not run."""
        step, command = self.steps[place], self.command
        if not is_echo(step, self.catalog) or command.cut or command.state != "finished":
            return False
        text = echo_text(step)
        is_literal = text.isascii() and not any(mark in text for mark in ("$", "%", "\\", "`", "*", " -"))
        return is_literal and text not in command.output

    def _settle(self, chain: range, code: int | None) -> int | None:
        """Work out the steps' codes from the chain's, and return the chain's as far as it is known."""
        tellers = [place for place in chain if self._tells(place)]
        self._read_pipe_status(chain)
        if code == 0:
            self.codes.update(dict.fromkeys(tellers, 0))
            return 0
        started = max((place for place in chain if self.says.get(place) or place in self.marks), default=-1)
        lost = self._failed_move(chain)
        # A step that started proves that those before its pipeline succeeded.
        if lost is None:
            self.codes.update((place, 0) for place in tellers if self._pipeline_end(place) <= started)
        suspects = [place for place in tellers if place not in self.codes and self._can_fail(place)]
        culprit = lost if lost is not None else self._culprit(suspects, code)
        if culprit is not None:
            self.codes.update((place, 0) for place in suspects if place < culprit)
            self.codes.update(dict.fromkeys(range(self._pipeline_end(culprit), chain.stop), SKIPPED))
            self.codes[culprit] = code or 1
            return code or 1
        if code and suspects:
            self.doubtful.update(range(max(suspects[0], started) + 1, chain.stop))
        return code

    def _culprit(self, suspects: Sequence[int], code: int | None) -> int | None:
        for place in suspects:
            if self.says.get(place) in ("failed", "refused") or (code and self.says.get(place) == "trouble"):
                return place
        if len(suspects) > 1:
            suspects = [place for place in suspects if self.says.get(place) != "passed"]
        return suspects[0] if code and len(suspects) == 1 else None

    def _tells(self, place: int) -> bool:
        """Whether the step's failure would be its pipeline's."""
        step = self.steps[place]
        return step.decides or not (step.piped_to or step.background)

    def _can_fail(self, place: int) -> bool:
        step = self.steps[place]
        if step.program in self.catalog.general["moves"]:
            return "2>" in step.text  # otherwise the shell would have complained
        return bool(step.program) and step.program not in self.catalog.general["never-fail"]

    def _pipeline_end(self, place: int) -> int:
        place += 1
        while place < len(self.steps) and self.steps[place].joined == "|":
            place += 1
        return place

    def _failed_move(self, chain: range) -> int | None:
        """The `cd` or `source` that the shell complained of."""
        moves = [place for place in chain if self.steps[place].program in self.catalog.general["moves"]]
        rules = self.catalog.general["failed-moves"] if moves else ()
        for hit in find_hits(self.command.output, rules, self.catalog):
            for place in moves:
                program, target = self.steps[place].program, self.steps[place].words[-1]
                is_named = target in hit.text and (program != "cd" or "cd:" in hit.text)
                if is_named or (self.command.exit_code and f"{program}:" in hit.text):
                    return place
        return None

    def _read_pipe_status(self, chain: range) -> None:
        """`a | b; echo ${PIPESTATUS[0]}` prints the exit code of `a`."""
        if chain.stop in self.marks and "pipestatus[" in echo_text(self.steps[chain.stop]).lower():
            code = self._echoed_code(chain.stop)
            if code is not None:
                self.codes[max(p for p in chain if p == chain[0] or self.steps[p].joined != "|")] = code
