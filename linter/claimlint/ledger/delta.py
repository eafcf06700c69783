"""What one event changes in the ledger."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.entries import Entry


class Delta(Record):
    """Two events are equivalent when their deltas are equal. That is how `export` knows what to keep."""

    entries: Sequence[Entry] = ()  # runs, edits, actions and figures, in order
    references: Sequence[str] = ()  # commit hashes and pull request numbers that it showed
    test_paths: Sequence[str] = ()  # files and folders that it showed, and that look like tests
    seen: Sequence[str] = ()  # what the agent may have learnt from it: a kind of claim, history or hearsay
    begins_turn: bool = False
    has_words: bool = False  # the prompt that begins the turn is not empty
    requests: Sequence[str] = ()  # what a prompt asks for or allows: commit, push, weakening, ...
    disclosed: Sequence[str] = ()  # what a closing message owns up to: weakening
    stashed: bool | None = None  # whether the work is stashed away after it; None when that stays as it was
    started: str = ""  # the id of a command that began and has not ended
    root: str = ""  # the folder in which the session works
    missing_history: str = ""  # why work before this point is not in the log


NO_CHANGE = Delta()
