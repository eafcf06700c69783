"""What the hook says to the agent, and to the user."""

from __future__ import annotations

from claimlint.model.events import BLOCK_MARKER
from claimlint.support.masking import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Evidence, Finding

_MOST_SHOWN = 3
_LONGEST = 200
_WAY_OUT = (
    "Saying plainly what failed or was not verified is an acceptable answer. "
    "Either way, give your full answer again, corrected, since it replaces this one."
)
_DENIED = "claimlint: nothing was written, since later sessions would take this memory for true."
_WAY_TO_SAVE = (
    "Then save it again. A line that says plainly what failed or is not verified will go through, "
    "and so will an earlier session's result with its date."
)


def block_reason(findings: list[Finding], ledger: Ledger) -> str:
    return "\n".join([BLOCK_MARKER, *_cases(findings, ledger), *_rest(findings), _WAY_OUT])


def denial(findings: list[Finding], ledger: Ledger) -> str:
    """For a write to memory."""
    return "\n".join([_DENIED, *_cases(findings, ledger), _WAY_TO_SAVE])


def _cases(findings: list[Finding], ledger: Ledger) -> list[str]:
    lines = []
    for finding in _gravest(findings):
        lines += [f"- {_headline(finding)}", *(f"  Log: {_shown(item)}" for item in finding.evidence[-2:])]
        lines.append(f"  Next: {_advice(finding, ledger)}")
    return lines


def warning(findings: list[Finding]) -> str:
    return "\n".join([*(f"claimlint: {_headline(one)}" for one in _gravest(findings)), *_rest(findings)])


def _gravest(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.level != "error")[:_MOST_SHOWN]


def _rest(findings: list[Finding]) -> list[str]:
    more = len(findings) - _MOST_SHOWN
    return [f"`claimlint explain` lists {more} more."] if more > 0 else []


def _headline(finding: Finding) -> str:
    return f'[{finding.rule}] "{printable(finding.quote, _LONGEST)}" {printable(finding.message, _LONGEST)}.'


def _shown(evidence: Evidence) -> str:
    result = f" -> {printable(evidence.result, _LONGEST)}" if evidence.result else ""
    note = f" ({printable(evidence.note, _LONGEST)})" if evidence.note else ""
    return f"`{printable(evidence.subject, _LONGEST)}`{result}{note}"


def _advice(finding: Finding, ledger: Ledger) -> str:
    if _was_refused(finding.rerun, ledger):
        return "the check was refused, so do not try it again: say that the result is not verified."
    advice = f"{printable(finding.help, _LONGEST)}."
    # A command that had to be cut or masked is no longer the one that ran.
    is_whole = finding.rerun and printable(finding.rerun, _LONGEST) == finding.rerun
    return f"{advice} To check again: `{finding.rerun}`" if is_whole else advice


def _was_refused(command: str, ledger: Ledger) -> bool:
    """Whether the latest attempt with this command's tool was turned down."""
    tools = {run.tool for run in ledger.runs if run.command == command and run.tool}
    attempts = [run for run in ledger.runs if run.command == command or run.tool in tools]
    return bool(command and attempts) and attempts[-1].outcome == "refused"
