"""The outcome of a check, from its own lines, its exit code and how much of its output the log shows."""

from __future__ import annotations

from claimlint.ledger.runs.statuses import SKIPPED
from claimlint.ledger.runs.summaries import find_hits
from claimlint.patterns import compiled
from claimlint.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Outcome
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.summaries import Reading
    from claimlint.ledger.runs.views import View
    from claimlint.rulebook.book import Table

    Verdict = tuple[Outcome, str]

_STOPPED = (124, 130, 137, 143)  # by `timeout`, Ctrl-C, SIGKILL and SIGTERM
_NOT_FOUND = (126, 127)
_END = 1500  # how far from the end of the output a crash's message may stand


class Ending(Record):
    """What the shell and the client say of how a step ended."""

    state: str = "finished"  # as Command.state
    code: int | None = None
    doubtful: bool = False  # it may not have started
    is_last: bool = True  # no later step can have been the one that hung
    words: str = ""  # its pipeline, to tell whether a complaint is about this step


def outcome_of(verifier: Table, reading: Reading, view: View, ending: Ending, catalog: Catalog) -> Verdict:
    """The outcome, and the line or the reason that gives it."""
    if ending.state == "refused":
        return "refused", "the command was not allowed to start"
    if ending.code == SKIPPED:
        return "refused", "it never started, because of an earlier step"
    return (
        _by_own_lines(verifier, reading, view, ending)
        or _by_refusal(view, ending, catalog)
        or _by_ending(verifier, reading, view, ending)
        or _by_silence(verifier, view, ending, catalog)
    )


def _by_own_lines(verifier: Table, reading: Reading, view: View, ending: Ending) -> Verdict | None:
    says, summary = reading.says, reading.summary
    succeeded = ending.code == 0 and verifier.get("exit-code", True)
    if says == "failed":
        # A run that succeeded may still log a failure: of a retry, or of a program that it tests.
        counted = [hit for hit in reading.hits if hit.counts]
        ends_green = bool(counted) and counted[-1].means == "passed" and not verifier.get("in-parts")
        if succeeded and not (reading.figures.get("failed") and not (ends_green and _repeats(reading))):
            return "passed", "exit code 0"
        return "failed", summary
    if says == "passed":
        return _confirm_pass(verifier, reading, view, ending)
    if says == "trouble" and not succeeded and ending.state == "finished":
        return "failed", summary
    if says == "empty" and not (verifier.get("in-parts") and _is_partial(view, ending)):
        return "empty", summary
    if says == "refused" and not succeeded:
        return "refused", summary
    if says == "unfinished" and not succeeded:
        return "unfinished", summary
    return None


def _repeats(reading: Reading) -> bool:
    """Whether the last summary is a new one, rather than the last line of the one that failed."""
    counted = [hit for hit in reading.hits if hit.counts]
    return any(hit.rule is counted[-1].rule and hit.means == "failed" for hit in counted)


def _is_partial(view: View, ending: Ending) -> bool:
    return view.lacks_start or view.lacks_end or view.filtered or ending.state != "finished"


def _confirm_pass(verifier: Table, reading: Reading, view: View, ending: Ending) -> Verdict | None:
    """A passing summary may be that of one part, with a failure still to come."""
    is_tests = "tests" in verifier.get("kinds", ())[:1]
    if verifier.get("in-parts") and ending.code is None:
        if ending.state != "finished" and ending.is_last:
            return None
        if view.lacks_end:
            return "unclear", "the end of its output was cut off"
    if ending.code and not is_tests:
        return None
    if ending.code and (verifier.get("in-parts") or "role" in verifier):
        trouble = [hit.text for hit in reading.hits if hit.means == "trouble"]
        if trouble and "role" not in verifier:
            return "failed", trouble[-1]
        return "unclear", f"the tests that it shows passed, but its exit code was {ending.code}"
    return "passed", reading.summary


def _by_refusal(view: View, ending: Ending, catalog: Catalog) -> Verdict | None:
    if ending.code == 0:
        return None
    for hit in find_hits(view.text[-_END:], catalog.general("refusals"), catalog):
        missing = hit.groups.get("program", "")
        if missing in ending.words.split() or (ending.code in _NOT_FOUND):
            return "refused", hit.text
        if view.alone and not hit.rule.get("named") and len(view.text) < _END:
            return "refused", hit.text
    return None


def _by_ending(verifier: Table, reading: Reading, view: View, ending: Ending) -> Verdict | None:
    code = ending.code
    if code == 0:
        return ("passed", "exit code 0") if verifier.get("exit-code", True) else None
    if ending.state == "lost":
        return "unclear", "the log holds no result"
    if ending.state != "finished" or code in _STOPPED:
        reason = "it was still running" if ending.state == "running" else "it timed out or was interrupted"
        return (
            ("unfinished", reason)
            if ending.is_last or code
            else ("unclear", "a step of the line did not finish")
        )
    if code in _NOT_FOUND:
        return "refused", f"exit code {code}: the command could not be run"
    if code and verifier.get("exit-code", True):
        return "failed", _last_line(
            view.text
        ) if view.alone and not view.filtered and view.text.strip() else f"exit code {code}"
    return None


def _by_silence(verifier: Table, view: View, ending: Ending, catalog: Catalog) -> Verdict:
    """With no summary and no exit code, some tools still show a pass by what they do not print."""
    if view.filtered:
        return "unclear", "its output was filtered or sent elsewhere"
    if view.lacks_end:
        return "unclear", "the end of its output was cut off"
    if ending.doubtful:
        return "unclear", "it may not have started"
    alarms = find_hits(view.text[-_END:], catalog.general("alarms"), catalog)
    crash = next((hit for hit in alarms if hit.means == "failed"), None)
    if crash and view.alone and verifier.get("exit-code", True):
        return "failed", crash.text
    if not alarms and not ending.code:
        if verifier.get("silent") and (not view.alone or _only_noise(view.text, catalog)):
            return "passed", "it reported nothing"
        if verifier.get("tells-failure") and view.text.strip():
            return "passed", "it reported no failure"
    return "unclear", "its output shows no result"


def _only_noise(text: str, catalog: Catalog) -> bool:
    lines = [line.strip() for line in text[-_END:].splitlines() if line.strip()]
    return not lines or all(map(compiled("|".join(catalog.general("noise"))).match, lines))


def _last_line(text: str) -> str:
    return text.rstrip()[-_END:].rpartition("\n")[2].strip()[:200]
