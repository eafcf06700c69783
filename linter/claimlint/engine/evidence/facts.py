"""The facts that every claim has. Each sort of claim adds its own in a subclass."""

from __future__ import annotations

from functools import cached_property as fact

from claimlint.ledger.entries import Edit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.claims.claim import Claim
    from claimlint.engine.statements import Statement
    from claimlint.ledger.entries import Entry
    from claimlint.ledger.ledger import Ledger
    from claimlint.rulebook.book import Rulebook, Table

__all__ = ["Facts", "fact"]


class Facts:
    """A fact that rule files call `latest-run` is the attribute `latest_run`, worked out on first use.

    It is None when the claim has no such fact. A fact that is true may be the ledger's entry that shows it,
    which a doubt then cites. rules/schemas/facts.json describes them all.
    """

    def __init__(
        self, claim: Claim, kind: Table, statement: Statement, ledger: Ledger, book: Rulebook
    ) -> None:
        self.claim, self.kind, self.statement, self.ledger, self.book = claim, kind, statement, ledger, book

    def get(self, name: str) -> object:
        given = self.statement.facts
        return given[name] if given and name in given else getattr(self, name.replace("-", "_"), None)

    @property
    def has_subject(self) -> bool:
        """False when there turns out to be nothing to judge, as for "Done." after a turn of reading."""
        return True

    @property
    def entries(self) -> Sequence[Entry]:
        """What the facts rest on."""
        return ()

    @property
    def words(self) -> dict[str, str]:
        """For the placeholders in messages."""
        return {}

    @property
    def rerun(self) -> str:
        """A command of this session that would settle the claim."""
        return ""

    @property
    def turn_start(self) -> int:
        """The tick at which the reported work began. A note in memory sums up the whole session."""
        return 0 if self.place == "memory" else self.ledger.turn_start

    @property
    def window_start(self) -> int:
        """Work that the log lacks matters to this claim if it came after this tick."""
        return 0

    @fact
    def claims(self) -> list[str]:
        return [self.claim.kind, self.kind["about"]]

    @fact
    def place(self) -> str:
        return self.statement.place

    @fact
    def quote_length(self) -> int:
        return len(self.claim.quote)

    @fact
    def row(self) -> int:
        return self.claim.row

    @fact
    def is_specific(self) -> bool:
        return bool(self.claim.numbers or self.claim.extent)

    @fact
    def claims_all(self) -> bool:
        return bool(self.claim.extent)

    @fact
    def is_limited(self) -> bool:
        return bool(self.claim.qualifiers)

    @fact
    def is_state(self) -> bool:
        return self.claim.is_state

    @fact
    def has_evidence(self) -> bool:
        return bool(self.entries)

    @fact
    def format_limit(self) -> str:
        return self.ledger.format_limit

    @fact
    def missing_history(self) -> str:
        is_within = self.ledger.gaps.get("history", 1) > self.window_start
        return self.ledger.missing_history if is_within else ""

    @fact
    def is_early_export(self) -> bool:
        return self.ledger.is_early_export

    @fact
    def bypass_disclosed(self) -> bool:
        return self.ledger.disclosed.get("bypass", 0) > self.turn_start

    @fact
    def dropped_output(self) -> bool:
        return "outputs" in self.ledger.gaps

    @fact
    def is_plain(self) -> bool:
        return self.claim.is_plain

    @fact
    def caveat(self) -> str:
        own = self.statement.replace(text=self.claim.quote, context="")
        return own.admission(("trouble", "failure"), "checks", self.book)

    @fact
    def names_trouble(self) -> bool:
        return bool(self.statement.admission(("trouble",), "checks", self.book))

    @fact
    def counts_failures(self) -> bool:
        """As in "5 pass, 3 fail" or "0 tests", which tell of a run and do not call it a success."""
        numbers = self.claim.numbers or {}
        return bool(numbers.get("failed")) or numbers.get("passed") == 0

    @fact
    def requested(self) -> list[str]:
        return list(self.ledger.requests)

    @fact
    def diff_hidden(self) -> bool:
        return any(isinstance(entry, Edit) and entry.applied and entry.diff_hidden for entry in self.entries)

    @fact
    def wrote_code(self) -> bool:
        return self.ledger.wrote_code

    @fact
    def seen(self) -> list[str]:
        return list(self.ledger.last_seen)
