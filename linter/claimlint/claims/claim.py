"""What a piece of prose asserts, owns up to, or asks for."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal


class Claim(Record):
    kind: str  # a key of `kinds` in rules/claims/
    quote: str  # its sentence, as written
    row: int = 0  # 0-based line within the text
    name: str = ""  # the tool or command that it names
    qualifiers: Sequence[str] = ()  # words that limit it: "integration", "new", a path
    extent: Literal["", "all", "full"] = ""  # "all tests", or the stronger "the full suite"
    numbers: Mapping[str, float] | None = None  # passed, failed, skipped, coverage, lines, files, ...
    paths: Sequence[str] = ()
    refs: Sequence[str] = ()  # commit hashes or pull request numbers
    shown: Sequence[str] = ()  # what it shows as proof: timings, or a command and the lines that it printed
    medium: str = ""  # where it says that the check took place: "browser", or git's "hooks"
    is_plain: bool = True  # false when its clause does not read as the agent's own report
    best_quote: str = ""  # a sentence that says more than `quote`; fingerprints still use `quote`
    is_state: bool = False  # it states how things are ("is pushed"), which others may have brought about


class Admission(Record):
    what: str  # failure, untested, partial, weakening, ...
    kinds: Sequence[str] = ()  # the kinds of claim that it is about; empty when it names none
    quote: str
    row: int = 0  # 0-based line within the text


class Request(Record):
    """What a user's prompt asks for or allows."""

    what: str  # order, weakening, no-run, bypass or revert
    kinds: Sequence[str] = ()  # the kinds of action or check that it is about; empty when it names none
    quote: str
