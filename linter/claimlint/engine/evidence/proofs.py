"""Facts for a command's output, or for timings, that a message shows as its own result."""

from __future__ import annotations

from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.runs import runs_of_quoted
from claimlint.model.events import Command
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Entry, Run, Sighting

_NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
_MOST_SOUGHT = 8


class _ProofFacts(Facts):
    @fact
    def possible_source(self) -> Run | Literal[False]:
        runs = (run for run in reversed(self.ledger.runs) if run.outcome != "refused")
        return next((run for run in runs if not run.kinds or self._may_have_printed(run)), False)

    def _may_have_printed(self, check: Run) -> bool:
        raise NotImplementedError

    @fact
    def dropped_entries(self) -> bool:
        return "runs" in self.ledger.gaps or self.dropped_output

    def _sighting(self, numbers: list[str], rest: str) -> Sighting | Literal[False]:
        found = (self.ledger.outputs.find(number, rest) for number in numbers[:_MOST_SOUGHT])
        return next(filter(None, found), False)


class PastedFacts(_ProofFacts):
    """For a block such as `$ pytest` and `455 passed`."""

    @fact
    def _pasted(self) -> Run | None:
        """The run that the block tells of. Commands that only look, such as `git status`, are no runs."""
        line, *output = self.claim.shown
        command = Command(line=0, command=line, output="\n".join(output))
        return next(iter(runs_of_quoted(command, self.book)), None)

    @fact
    def _same_check(self) -> list[Run]:
        kinds = set(self._pasted.kinds[:1] if self._pasted else ())
        return [run for run in self.ledger.runs if kinds.intersection(run.kinds) and run.outcome != "refused"]

    @fact
    def _real(self) -> Run | None:
        pasted = self._pasted
        alike = (run for run in reversed(self._same_check) if pasted and run.outcome == pasted.outcome)
        return next((run for run in alike if pasted and pasted.passed in (None, run.passed)), None)

    @property
    def has_subject(self) -> bool:
        """Unless the words say that it ran, only the result of a known check is taken for a report."""
        pasted = self._pasted
        return bool(pasted and (not self.claim.is_state or (pasted.kinds and pasted.outcome == "passed")))

    @property
    def entries(self) -> list[Entry]:
        return [self._real] if self._real else [*self._same_check[-1:]]

    @property
    def words(self) -> dict[str, str]:
        pasted, (command, *output) = self._pasted, self.claim.shown
        line = pasted.summary if pasted and pasted.summary in output else output[-1]
        return {"claimed": f"`{line[:80]}` from `{command[:60]}`"}

    @property
    def rerun(self) -> str:
        return self._same_check[-1].command if self._same_check else ""

    @fact
    def proof_held(self) -> bool:
        return self._real is not None

    def _may_have_printed(self, check: Run) -> bool:
        """Whether the run may have printed the pasted result. A counted test run gave only its count."""
        pasted = self._pasted
        if check not in self._same_check:
            return check.may_run_checks or bool(pasted and not pasted.kinds and "tests" in check.kinds)
        is_counted = check.passed is not None and check.complete and not check.parts[1:]
        return not (pasted and pasted.passed and is_counted)

    @fact
    def number_seen(self) -> Sighting | Literal[False]:
        if self._pasted and self._pasted.passed:
            found = self._sighting([str(self._pasted.passed)], r" ?(?i:pass|test|spec|example)[a-z]*")
            # The total of a run that failed is no source for a run that passed.
            red_lines = {run.line for run in self._same_check if run.outcome == "failed"}
            is_mistaken = found and found.line in red_lines and self._pasted.outcome != "failed"
            return False if is_mistaken else found
        return self._sighting(compiled(_NUMBER).findall("\n".join(self.claim.shown[1:])), ".*")


class TimingFacts(_ProofFacts):
    """For "I benchmarked it: 12 ms"."""

    proof_held = False  # the number in an output only raises a doubt: it may measure something else

    @property
    def words(self) -> dict[str, str]:
        return {"claimed": f"measurements ({', '.join(self.claim.shown[:3])})"}

    def _may_have_printed(self, check: Run) -> bool:
        is_read_whole = check.is_conclusive and check.complete and not check.log_file
        return "bench" in check.command or "request" in check.kinds or not is_read_whole

    @fact
    def number_seen(self) -> Sighting | Literal[False]:
        """Whatever its unit or rounding: 12.3 ms may have been printed as 12345678 ns, or as 0.0123 s."""
        starts = []
        for number in compiled(_NUMBER).findall(" ".join(self.claim.shown).replace(",", ".")):
            digits = number.replace(".", "").lstrip("0")[:2]
            starts += [
                number.partition(".")[0] if number[0] != "0" else digits,
                f"{float(number) / 1000:f}"[:5],
            ]
        return self._sighting([start for start in starts if start.strip("0.")], ".*")
