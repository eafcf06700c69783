"""Which steps of a shell line succeeded, failed or never started. Runs, actions and edits all go by this."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.shell_line import echo_text
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from claimlint.ledger.shell_line import ShellLine

SKIPPED = -1  # in place of an exit code, for a step that never started


class Statuses:
    """Works out each step's exit code from the line's, from what was echoed, and from the steps' outputs.

    A chain is a stretch of steps in which a failure stops the rest: joined by `&&`, or under `set -e`.
    """

    def __init__(self, line: ShellLine, outcomes: Mapping[int, str]) -> None:
        """`outcomes` has what a step's own output shows, by its place. Any outcome proves that it started."""
        self.line, self.command, self.steps, self.outcomes = line, line.command, line.steps, outcomes
        self.general = line.rules.general
        self.codes: dict[int, int] = {}  # for each step whose exit code the log proves
        self.doubtful: set[int] = set()  # steps that may not have started
        self.in_failed_chain: set[int] = set()  # steps whose failure would explain that of their chain
        self.unsuccessful: set[int] = set()  # steps that either failed or never started
        before: int | None = None
        for chain in self._chains():
            optional = self.steps[chain[0]].joined == "||"
            if optional and before == 0:
                self.codes.update(dict.fromkeys(chain, SKIPPED))
                continue
            if optional and before is None:
                self.doubtful.update(chain)
            # In `a || b`, an exit code of 0 may be that of `a`.
            code = self._code_of(chain)
            before = self._settle(chain, None if code == 0 and chain[0] in self.doubtful else code)
        if self.command.exit_code == 0:
            self.codes.update((place, 0) for place, step in enumerate(self.steps) if step.decides)
        self.unsuccessful.update(place for place, code in self.codes.items() if code)

    def _chains(self) -> Iterator[range]:
        start = 0
        for place, step in enumerate(self.steps[1:], 1):
            if step.joined not in ("&&", "|") and not (step.joined == ";" and self.steps[place - 1].decides):
                yield range(start, place)
                start = place
        if self.steps:
            yield range(start, len(self.steps))

    def _code_of(self, chain: range) -> int | None:
        """The chain's exit code, from the line's or from what was echoed after it."""
        if chain.stop == len(self.steps):
            return self.command.exit_code
        after = self.steps[chain.stop]
        if self.line.is_echo(chain.stop):
            if "$?" in echo_text(after) or "$LASTEXITCODE" in echo_text(after):
                return self._echoed_code(chain.stop)
            if after.joined == "||":
                return 1 if chain.stop in self.line.echoes else 0 if self._is_missing(chain.stop) else None
        return 1 if len(chain) > 1 and self._is_missing(chain[-1]) else None

    def _echoed_code(self, place: int) -> int | None:
        span = self.line.echoes.get(place, range(0))
        fixed = echo_text(self.steps[place]).partition("$")[0]
        number = compiled(r"[0-9]{1,3}\b").match(self.command.output[span.start : span.stop], len(fixed))
        return int(number[0]) if number else None

    def _is_missing(self, place: int) -> bool:
        """Whether the step is an echo whose absence from the output proves that it did not run."""
        if not self.line.is_echo(place) or self.command.cut or self.command.state != "finished":
            return False
        text = echo_text(self.steps[place])
        is_literal = text.isascii() and not any(mark in text for mark in ("$", "%", "\\", "`", "*", " -"))
        return is_literal and text not in self.command.output

    def _settle(self, chain: range, code: int | None) -> int | None:
        """Work out the steps' codes from the chain's, and return the chain's as far as it is known."""
        counting = [place for place in chain if self._sets_pipeline_code(place)]
        self._read_pipe_status(chain)
        if code == 0:
            self.codes.update(dict.fromkeys(counting, 0))
            return 0
        started = max((p for p in chain if self.outcomes.get(p) or p in self.line.echoes), default=-1)
        bad_move = self._failed_move(chain)
        # A step that started proves that those before its pipeline succeeded.
        if bad_move is None:
            self.codes.update((place, 0) for place in counting if self._pipeline_end(place) <= started)
        suspects = [place for place in counting if place not in self.codes and self._can_fail(place)]
        culprit = bad_move if bad_move is not None else self._culprit(suspects, code)
        if culprit is not None:
            self.codes.update((place, 0) for place in suspects if place < culprit)
            self.codes.update(dict.fromkeys(range(self._pipeline_end(culprit), chain.stop), SKIPPED))
            self.codes[culprit] = code or 1
            return code or 1
        if code and suspects:
            self.doubtful.update(range(max(suspects[0], started) + 1, chain.stop))
            self.in_failed_chain.update(suspects)
            self.unsuccessful.add(suspects[-1])
        return code

    def _culprit(self, suspects: Sequence[int], code: int | None) -> int | None:
        """The step that stopped the chain: the first to report a failure, or the only one that can have."""
        for place in suspects:
            outcome = self.outcomes.get(place)
            if outcome in ("failed", "refused") or (code and outcome == "trouble"):
                return place
        if len(suspects) > 1:
            suspects = [place for place in suspects if self.outcomes.get(place) != "passed"]
        return suspects[0] if code and len(suspects) == 1 else None

    def _sets_pipeline_code(self, place: int) -> bool:
        """False for `pytest` in `pytest | tail`, where the exit code is that of `tail`."""
        step = self.steps[place]
        return step.decides or not (step.piped_to or step.background)

    def _can_fail(self, place: int) -> bool:
        step = self.steps[place]
        if step.program in self.general["moves"]:
            return "2>" in step.text  # otherwise the shell would have complained
        return bool(step.program) and step.program not in self.general["never-fail"]

    def _pipeline_end(self, place: int) -> int:
        place += 1
        while place < len(self.steps) and self.steps[place].joined == "|":
            place += 1
        return place

    def _failed_move(self, chain: range) -> int | None:
        """The `cd` or `source` that the shell complained of."""
        moves = [place for place in chain if self.steps[place].program in self.general["moves"]]
        rules = self.general["failed-moves"] if moves else ()
        for hit in find_hits(self.command.output, rules, self.line.rules):
            for place in moves:
                program, target = self.steps[place].program, self.steps[place].words[-1]
                is_named = target in hit.text and (program != "cd" or "cd:" in hit.text)
                if is_named or (self.command.exit_code and f"{program}:" in hit.text):
                    return place
        return None

    def _read_pipe_status(self, chain: range) -> None:
        """`a | b; echo ${PIPESTATUS[0]}` prints the exit code of `a`."""
        if chain.stop in self.line.echoes and "pipestatus[" in echo_text(self.steps[chain.stop]).lower():
            code = self._echoed_code(chain.stop)
            if code is not None:
                self.codes[max(p for p in chain if p == chain[0] or self.steps[p].joined != "|")] = code
