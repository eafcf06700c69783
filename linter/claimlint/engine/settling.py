"""Whether later work backs a claim that was reported."""

from __future__ import annotations

from claimlint.engine.verdict import judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.claims.claim import Claim
    from claimlint.engine.statements import Statement
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.results import Evidence, Judgement
    from claimlint.rulebook.book import Rulebook


def backing(
    claim: Claim, then: Judgement, statement: Statement, ledger: Ledger, book: Rulebook
) -> Evidence | None:
    """The run, action or change by which the ledger now backs the claim."""
    if claim.numbers and "passed" in claim.numbers and then.number != "mismatched":
        # Tests may have been added since. The run must still have as many as were claimed.
        counted = (run for run in ledger.runs[::-1] if run.outcome == "passed" and "tests" in run.kinds)
        latest = next((run.passed for run in counted), None) or 0
        claim = claim.replace(numbers={"passed": latest}) if latest > claim.numbers["passed"] else claim
    again = judge(claim, statement, ledger, book)
    return again.evidence[-1] if again and again.verdict == "supported" and again.evidence else None
