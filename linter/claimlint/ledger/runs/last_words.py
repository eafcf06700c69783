"""How an output ends when no summary speaks for it: in a crash, or in the program's own word of failure."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.hits import OutputRules

END = 1500  # how far from the end of the output a crash's message may stand


def crash_in(text: str, rules: OutputRules, must_end: bool) -> str:
    """The line that best describes a crash near the end of the text; empty when there is none.

    With `must_end`, no more than the error's own line may follow. A program that prints a traceback and
    carries on did not crash.
    """
    end = text[-END:]
    signs = find_hits(end, rules.general["crashes"], rules)
    if not signs:
        return ""
    after = [line for line in end[signs[-1].at :].split("\n")[1:] if line[:1].isalpha()]
    errors = find_hits(end, rules.general["crash-messages"], rules)
    if must_end and (len(after) > 1 or (after and not (errors and errors[-1].at > signs[-1].at))):
        return ""
    return (errors or signs)[-1].text[:200]


def closing_failure(text: str, rules: OutputRules) -> str:
    """The last line with any words in it, if it reports a failure: `FAILED: wrong total`."""
    lines = (line for line in reversed(text[-END:].split("\n")) if any(map(str.isalnum, line)))
    hits = find_hits(next(lines, ""), rules.general["closing-failures"], rules)
    return hits[0].text[:200] if hits else ""
