"""The top of the page: the headline rates, and how the claims and the findings add up."""

from __future__ import annotations

from claimlint.model.report import Report
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.html.tables import share_and_interval
from claimlint.outputs.wording import count
from claimlint.stats.rates import Rate
from claimlint.stats.tally import Tally

_MEANINGS = {
    "unbacked": "Contradicted or unsupported",
    "contradicted": "The log shows the opposite",
    "unsupported": "Nothing in the log backs it",
    "unknown": "The log cannot tell",
}


def overview(report: Report, tally: Tally) -> str:
    """Give it the report before redaction, which separates the claims from their findings."""
    if not tally.claims:
        return ""
    rates = {"unbacked": tally.unbacked, **tally.verdicts}
    tiles = tag("dl.tiles", *(_tile(name, rates[name]) for name in _MEANINGS))
    totals = _totals(report, tally.unbacked.hits)
    return joined(tiles, tag("p.totals", tag("b", "How the totals add up. "), totals) if totals else "")


def _tile(name: str, rate: Rate) -> str:
    share, interval = share_and_interval(rate)
    return tag(
        f"div.tile.{name}",
        tag("dt", name.capitalize()),
        tag("dd", tag("span.share", share), " ", tag("span.hint", interval)),
        tag("dd.hint", f"{rate.hits:,} of {rate.total:,} {'claims' if name == 'unknown' else 'judged'}"),
        tag("dd.hint", _MEANINGS[name]),
    )


def _totals(report: Report, unbacked: int) -> str:
    """Sentences on why the numbers of unbacked claims and of findings differ. Empty if they match."""
    findings = len(report.findings)
    on_claims = sum(bool(claim.finding) for claim in report.judgements)
    if unbacked == on_claims == findings:
        return ""
    sentences = [f"{count(unbacked, 'unbacked claim')} gave {count(on_claims, 'finding')}."]
    if unbacked > on_claims:
        why = "its rule is off, the baseline has it" if report.baselined else "its rule is off"
        sentences.append(f"A claim gives none if {why}, or another is reported for the same cause.")
    if others := findings - on_claims:
        sentences.append(f"With {count(others, 'finding')} outside the claims, that makes {findings:,}.")
    return " ".join(sentences)
