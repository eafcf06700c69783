"""The parts of a shell line."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.shell.syntax import Joiner


class Step(Record):
    """One simple command. Steps come in the order in which they would run."""

    # Unquoted, with known variables filled in and without assignments, redirections and wrappers:
    # `CI=1 timeout 60 uv run python -m pytest -q` is ["pytest", "-q"].
    words: list[str]
    program: str  # words[0] without its folder or `.exe`; empty when there are no words
    text: str  # its whole pipeline as written, without heredoc bodies
    cwd: str  # after any `cd`, and any wrapper flag that changes folder
    joined: Joiner = ""  # how it follows the step before
    decides: bool = True  # exit code 0 from the whole line proves that this step ran and succeeded
    piped_to: Sequence[Sequence[str]] = ()  # the words of each later stage of its pipeline
    writes: Sequence[str] = ()  # files that it redirects into, as written, without /dev/null
    appends: bool = False
    silenced: bool = False  # its standard output goes to a file, /dev/null or a substitution
    stdin: str = ""  # heredoc or here-string
    packages: Sequence[str] = ()  # workspace members that a wrapper chose: `pnpm --filter api`
    background: bool = False
    remote: bool = False  # in a container or on another host
    conditional: bool = False  # in an `if`, `case` or loop body that may never have run
    more_words: bool = False  # xargs or the like adds arguments that the line does not show
