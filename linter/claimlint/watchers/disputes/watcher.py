"""Hold the opening of a user's message against the answer before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from claimlint.claims.language import Languages
from claimlint.claims.matching import words_of
from claimlint.claims.subjects import kinds_mentioned
from claimlint.engine.statements import fingerprint
from claimlint.model.events import Prompt
from claimlint.model.results import Evidence, Finding
from claimlint.rulebook.book import Rulebook
from claimlint.watchers.answers import AnswerWatcher
from claimlint.watchers.disputes.phrases import asks_to_try, assurance_in, complaint_in

if TYPE_CHECKING:
    from claimlint.engine.session import Session

RULE = "disputed-claim"


class DisputeWatcher(AnswerWatcher):
    def prompted(self, prompt: Prompt, session: Session, book: Rulebook) -> None:
        if not (self.answer and prompt.source == "human" and book.enabled(RULE)):
            return
        if not (complaint := complaint_in(prompt.text, book, self.answer[-1].context)):
            return
        rule = book.rules()[RULE]
        grammar = book.built(Languages).grammar(complaint.text, words_of(complaint.text))
        said = self._disputed(kinds_mentioned(complaint.text, grammar), rule["claims"], book)
        if not said or self.answer[-1].admission(rule["unless-admitted"], said[0], book):
            return
        _, line, quote = said
        finding = Finding(
            rule=RULE,
            level=rule["level"],
            message=rule["message"],
            help=rule["help"],
            path=session.path,
            line=line,
            quote=quote,
            evidence=[
                Evidence(kind="prompt", line=prompt.line, subject=complaint.raw, note="the user's reply")
            ],
            fingerprint=fingerprint(RULE, self.answer[-1].key),
        )
        session.findings.append(finding)

    def _disputed(self, named: list[str], general: list[str], book: Rulebook) -> tuple[str, int, str] | None:
        """The kind, line and words of the claim that a complaint most likely disputes.

        `named` are the kinds of check that the complaint names.
        """
        claims = {claim.kind: (claim.kind, claim.line, claim.quote) for claim in self.claims[::-1]}
        assurances = [
            ("done", text.line, quote) for text in self.answer if (quote := assurance_in(text.text, book))
        ]
        if found := next(filter(None, [*map(claims.get, named), *assurances]), None):
            return found
        if asks_to_try(self.answer[-1].context, book):
            return None
        # That one check fails says nothing against a claim about another.
        kinds = book.built(Languages).kinds
        others = [kind for kind in general if not named or kinds[kind]["about"] != "check"]
        return next(filter(None, map(claims.get, others)), None)
