"""Which findings of a turn the hook speaks of, and which of them block."""

from __future__ import annotations

from claimlint.engine.statements import Statement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.hook.progress import Progress
    from claimlint.model.results import Finding
    from claimlint.rulebook.book import Rulebook


def action(rule_id: str, book: Rulebook) -> str:
    """`block`, `warn` or `off`."""
    chosen, own = book.config["hook"], book.rules()[rule_id].get("hook", "warn")
    found: str = chosen["rules"].get(rule_id, chosen.get("default", own))
    return found


def open_findings(progress: Progress, book: Rulebook) -> list[tuple[Finding, str]]:
    """Those on the closing message, and on earlier text that no work followed, each with its claim's kind."""
    judgements = progress.session.judgements
    unsettled = {charge.judgement.fingerprint for charge in judgements.unsettled}
    return [
        (found.finding, found.kind)
        for found in judgements.final
        if found.finding and action(found.finding.rule, book) != "off"
        if found.place == "closing"
        or (found.place == "mid-turn" and found.line > progress.worked and found.fingerprint in unsettled)
    ]


def blocks(finding: Finding, kind: str, progress: Progress, book: Rulebook) -> bool:
    """Whether the finding blocks. It does not when the agent asks the user's permission for the check."""
    closing = Statement(text=progress.closing, place="closing", line=finding.line, key="")
    may_block = action(finding.rule, book) == "block" and finding.level != "note"
    return may_block and not closing.admission(("permission",), kind, book)
