"""One sentence gives one finding, and one cause is reported once."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.model.results import Judgement

# "Done" and "I tested it" say least, so they give way to any claim that names a check.
_VAGUE = ("done", "verified")


def drop_repeated_findings(judgements: Sequence[Judgement]) -> None:
    """Of a text's claims, the gravest and most specific keep their findings. All keep their verdicts."""
    sentences: set[tuple[int, str]] = set()
    causes: set[tuple[object, ...]] = set()
    lines_with_checks: set[int] = set()
    for claim in sorted(judgements, key=_rank):
        if not (finding := claim.finding):
            continue
        is_vague, sentence, cause = claim.kind in _VAGUE, (claim.line, claim.quote), _cause(claim)
        if (
            sentence in sentences
            or cause in causes
            or (is_vague and claim.line in lines_with_checks and finding.level != "error")
        ):
            claim.finding = None
            continue
        sentences.add(sentence)
        causes.add(cause)
        if finding.level != "note" and any(one.kind != "action" for one in claim.evidence):
            lines_with_checks.add(claim.line)


def _rank(claim: Judgement) -> tuple[bool, ...]:
    level = claim.finding.level if claim.finding else ""
    return level == "note", claim.kind == "done", level != "error", claim.kind in _VAGUE


def _cause(claim: Judgement) -> tuple[object, ...]:
    """The runs and actions that a finding rests on, or else what it says is absent."""
    shown = [(one.line, one.file, one.subject) for one in claim.evidence if one.kind in ("run", "action")]
    place = 0 if claim.kind == "done" else claim.line  # each line of a memory file needs its own mending
    return place, claim.finding and claim.finding.rule, tuple(shown) or claim.reason
