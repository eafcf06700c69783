"""What one event changes in the ledger."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.entries import Entry, Look, Task


class Delta(Record):
    """Two events are equivalent when their deltas are equal. That is how `export` knows what to keep."""

    entries: Sequence[Entry] = ()  # runs, edits, actions and figures, in order
    references: Sequence[str] = ()  # commit hashes and pull request numbers that it showed
    test_paths: Sequence[str] = ()  # files and folders that it showed, and that look like tests
    asked_targets: Sequence[str] = ()  # the files and folders whose tests a prompt asks to run
    seen: Sequence[str] = ()  # what the agent may have learnt from it: a kind of claim, history or hearsay
    drafts: Mapping[str, str] | None = None  # by path, what it wrote to files that may become a message
    looks: Sequence[Look] = ()  # what it read, searched and listed
    tasks: Sequence[Task] | None = None  # the whole task list, if it wrote to that
    begins_turn: bool = False
    has_words: bool = False  # the prompt that begins the turn is not empty
    requests: Sequence[str] = ()  # what a prompt asks for or allows: commit, push, weakening, ...
    disclosed: Sequence[str] = ()  # what a closing message owns up to: failure or weakening
    stashed: bool | None = None  # whether the work is stashed away after it; None when that stays as it was
    started: str = ""  # the id of a command that began and has not ended
    root: str = ""  # the folder in which the session works
    gap: str = ""  # what is missing at this point: history, or outputs
    missing_history: str = ""  # why some work is not in the log
    format_limit: str = ""  # why the log cannot show a claim to be unbacked
    rewinds_to: int | None = None  # the line after which all that happened was abandoned
    # These two say where the event stands and what it printed, and play no part in its equivalence:
    turn_line: int = 0  # the line of a prompt that starts a turn
    output: tuple[int, str, str, str] | None = None  # its line, side file, source and text


NO_CHANGE = Delta()
