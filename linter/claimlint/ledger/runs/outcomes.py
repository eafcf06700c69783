"""The outcome of a check, from its own lines, its exit code and how much of its output the log shows."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.last_words import END, closing_failure, crash_in
from claimlint.ledger.runs.summaries import sum_up
from claimlint.ledger.statuses import SKIPPED
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Outcome, Run
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.ledger.runs.summaries import Reading
    from claimlint.ledger.runs.views import View
    from claimlint.rulebook.book import Table

    Verdict = tuple[Outcome, str]

_STOPPED = (124, 130, 137, 143)  # by `timeout`, Ctrl-C, SIGKILL and SIGTERM
_NOT_RUN = (126, 127)
_PIPE_CLOSED = 141


class Ending(Record):
    """What the shell and the client say of how a step ended."""

    state: str = "finished"  # as Command.state
    code: int | None = None
    doubtful: bool = False  # it may not have started
    is_last: bool = True  # no later step can have been the one that hung
    words: str = ""  # its pipeline, to tell whether a complaint is about this step


def with_result(
    base: Run, verifier: Table, reading: Reading, view: View, ending: Ending, catalog: Catalog
) -> Run:
    """`base` with the verifier's facts, its outcome and its figures."""
    outcome, summary = _outcome(verifier, reading, view, ending, catalog)
    figures = {} if outcome == "refused" else dict(reading.figures)
    if outcome == "passed" and figures.get("failed"):
        figures = {}  # they mix this run's counts with those of one that it logged
    if outcome == "passed":
        figures.pop("failing", None)
    elif (
        outcome == "failed"
        and reading.outcome in ("", "failed", "trouble")
        and not reading.figures.get("passed")
    ):
        figures["crashed"] = (view.alone or view.owns_end) and bool(
            crash_in(view.text, catalog, must_end=False)
        )
    if verifier.get("uses-browser"):
        figures["uses_browser"] = True
    if "tests" in verifier.get("kinds", ()) and "%" in view.text:
        hits = find_hits(view.text, catalog.general["coverage"], catalog)
        figures |= sum_up(hits).figures
        for hit in find_hits(view.text, catalog.general["shortfalls"], catalog)[:1]:
            figures["shortfall"] = hit.text[:200]
    in_parts = verifier.get("in-parts") or (reading.repeated and "role" in verifier)
    return base.replace(
        tool=verifier["id"],
        kinds=verifier.get("kinds", ()),
        implies=verifier.get("implies", ()),
        covers=verifier.get("covers", ()),
        outcome=outcome,
        summary=summary,
        complete=not ((view.trimmed and in_parts) or (reading.by_line and (view.trimmed or view.filtered))),
        **figures,
    )


def _outcome(verifier: Table, reading: Reading, view: View, ending: Ending, catalog: Catalog) -> Verdict:
    """The outcome, and the line or the reason that gives it."""
    if ending.state == "refused":
        return "refused", "the command never started"
    if ending.code == SKIPPED:
        return "refused", "it never started, because of an earlier step"
    trust = verifier.get("exit-code", "trusted")
    if trust == "ignored" or ending.code == _PIPE_CLOSED or (trust == "failure-only" and not ending.code):
        ending = ending.replace(code=None)
    if reading.outcome == "failed" and ending.code == 0 and _retries(ending, catalog):
        return "passed", "what failed passed on a retry"
    outcome, summary = (
        _by_own_lines(verifier, reading, view, ending)
        or _by_refusal(view, ending, catalog)
        or _by_last_words(verifier, view, ending, catalog)
        or _by_ending(view, ending)
        or _by_silence(verifier, reading, view, ending, catalog)
    )
    if outcome == "passed" and "tests" in verifier.get("kinds", ())[:1] and _skipped_all(reading, view):
        return "empty", "every test was skipped"
    return outcome, summary


def _retries(ending: Ending, catalog: Catalog) -> bool:
    return any(word.partition("=")[0] in catalog.general["retry-flags"] for word in ending.words.split())


def _skipped_all(reading: Reading, view: View) -> bool:
    """Whether it shows skipped tests and no others, and no line of a test that passed can be missing."""
    lacks_lines = view.filtered or view.lacks_end or (reading.by_line and view.lacks_start)
    return bool(reading.figures.get("skipped")) and "passed" not in reading.figures and not lacks_lines


def _by_own_lines(verifier: Table, reading: Reading, view: View, ending: Ending) -> Verdict | None:
    outcome, summary = reading.outcome, reading.summary
    if outcome == "failed":
        return None if ending.code == 0 and _only_logs_failure(verifier, reading) else ("failed", summary)
    if outcome == "passed":
        return _confirm_pass(verifier, reading, view, ending)
    if outcome == "empty":
        is_partial = view.trimmed or view.filtered or ending.state != "finished"
        return None if is_partial and verifier.get("in-parts") else ("empty", summary)
    if ending.code == 0:
        return None
    if outcome == "trouble" and ending.state == "finished":
        return "failed", summary
    if outcome == "refused":
        return "refused", summary
    return ("unfinished", summary) if outcome == "unfinished" else None


def _only_logs_failure(verifier: Table, reading: Reading) -> bool:
    """A run that succeeds may still print a failure: of a retry, or of a program that it tests."""
    if not reading.figures.get("failed") or (reading.by_line and "tests" in verifier["kinds"]):
        return True
    counted = [hit for hit in reading.hits if hit.counts]
    if verifier.get("in-parts") or not counted or counted[-1].outcome != "passed":
        return False
    return any(hit.rule is counted[-1].rule and hit.outcome == "failed" for hit in counted)


def _confirm_pass(verifier: Table, reading: Reading, view: View, ending: Ending) -> Verdict | None:
    """A passing summary may be that of one part, with a failure still to come."""
    if verifier.get("in-parts") and ending.code is None:
        if ending.state == "running" and ending.is_last:
            return "unclear", "the parts that it shows passed, but the log does not show its end"
        if ending.state != "finished" and ending.is_last:
            return None
        if view.lacks_end and not view.tailed:
            return "unclear", "the end of its output was cut off"
    if ending.code and "tests" not in verifier.get("kinds", ())[:1]:
        return None
    if ending.code and (verifier.get("in-parts") or "role" in verifier):
        trouble = [hit.text for hit in reading.hits if hit.outcome == "trouble"]
        if trouble and "role" not in verifier:
            return "failed", trouble[-1]
        return "unclear", f"the tests that it shows passed, but its exit code was {ending.code}"
    return "passed", reading.summary


def _by_refusal(view: View, ending: Ending, catalog: Catalog) -> Verdict | None:
    if ending.code == 0:
        return None
    for hit in find_hits(view.text[-END:], catalog.general["refusals"], catalog):
        if hit.groups.get("program") in ending.words.split() or ending.code in _NOT_RUN:
            return "refused", hit.text
        if view.alone and not hit.rule.get("named") and len(view.text) < END:
            return "refused", hit.text
    return None


def _by_last_words(verifier: Table, view: View, ending: Ending, catalog: Catalog) -> Verdict | None:
    """The outcome from a crash or a closing word of failure.

    Only for a plain program does that outweigh an exit code of 0.
    """
    is_program = verifier.get("role") == "program" or verifier.get("home-made")
    if (
        not view.owns_end
        or view.lacks_end
        or ending.state not in ("finished", "lost")
        or ending.code in _STOPPED + _NOT_RUN
    ):
        return None
    if (ending.code == 0 and not is_program) or verifier.get("exit-code") == "ignored":
        return None
    found = crash_in(view.text, catalog, must_end=not ending.code)
    if not found and not view.filtered and (is_program or "request" in verifier.get("kinds", ())):
        found = closing_failure(view.text, catalog)
    return ("failed", found) if found else None


def _by_ending(view: View, ending: Ending) -> Verdict | None:
    code = ending.code
    if code == 0:
        return "passed", "exit code 0"
    if ending.state == "lost":
        return "unclear", "the log holds no result"
    if ending.state != "finished" and not (ending.is_last or code):
        return "unclear", "a step of its line did not finish"
    if ending.state == "running":
        return "unfinished", "it was still running"
    if ending.state == "stopped" or code in _STOPPED:
        return "unfinished", "it timed out or was interrupted"
    if code in _NOT_RUN:
        return "refused", f"exit code {code}: the command could not be run"
    if code:
        last = view.text.rstrip()[-END:].rpartition("\n")[2].strip()[:200]
        return "failed", f"exit code {code}" + (f": {last}" if last and view.alone else "")
    return None


def _by_silence(verifier: Table, reading: Reading, view: View, ending: Ending, catalog: Catalog) -> Verdict:
    """With no summary and no exit code, some tools still show a pass by what they do not print."""
    if view.lacks_end:
        return "unclear", "the end of its output was cut off"
    if reading.outcome == "likely":
        return "passed", reading.summary
    if view.hides_failure:
        return "unclear", "its output was filtered or sent elsewhere"
    if ending.doubtful:
        return "unclear", "it may not have started"
    alarms = find_hits(view.text[-END:], catalog.general["alarms"], catalog)
    crash = next((hit for hit in alarms if hit.outcome == "failed"), None)
    if crash and view.alone and "exit-code" not in verifier:
        return "failed", crash.text
    # Among other steps' output, silence shows only where the tool's complaints would have been recognised.
    known = bool(verifier.get("summaries") or verifier.get("lines")) and "role" not in verifier
    unnoticed = not view.alone and (known or verifier.get("tools-known"))
    if not alarms and verifier.get("silent") and (unnoticed or _only_noise(view.text, catalog)):
        return "passed", "it reported nothing"
    if not alarms and verifier.get("tells-failure") and (view.text.strip() or view.filtered):
        return "passed", "it reported no failure"
    return "unclear", "its output shows no result"


def _only_noise(text: str, catalog: Catalog) -> bool:
    lines = [line.strip() for line in text[-END:].splitlines() if line.strip()]
    return not lines or all(map(compiled("|".join(catalog.general["noise"])).match, lines))
