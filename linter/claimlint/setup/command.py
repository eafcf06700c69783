"""The shell command that runs the hook: how it is written, and how it is known again.

Whatever happens, the command exits with 0. Some agents take another status for a block, and Copilot CLI then
denies the tool call.
"""

from __future__ import annotations

import re
import shlex
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from claimlint.setup import shells
from claimlint.setup.clients import Site

_POSIX_END = " || true"
# This parses in sh and in PowerShell 5.1, which has no `||`. A POSIX shell exits before it reaches the
# `trap`. PowerShell sets the trap before it runs anything, and so passes over a missing program in silence.
_PORTABLE_END = "; exit 0; trap {continue}"
# This silences a POSIX shell. To PowerShell on Windows, `exec` is one more missing program.
_SILENCE = "exec 2>/dev/null; "

_OURS = re.compile(
    r"(?:(?:[^\0]*[/\\])?claimlint(?:\.exe)?|[^\0]+(?:\0-P)?\0-m\0claimlint)\0hook(?:\0--[\w-]+)*+"
)


def hook_command(site: Site, arguments: Iterable[str] = ()) -> str:
    """A project's settings are shared, so there it names no path, and works in the shells of every system."""
    is_shared = site.scope == "project"
    call = " ".join(["claimlint" if is_shared else _own_program(), "hook", *arguments])
    if not is_shared and not shells.ON_WINDOWS:
        return call + _POSIX_END
    return (_SILENCE if is_shared and site.client.shows_errors else "") + call + _PORTABLE_END


def is_portable(command: str) -> bool:
    """False if the command has the syntax that fails in Windows PowerShell."""
    return command.endswith(_PORTABLE_END) or _call_in(command) == command.strip()


def words_of(command: object) -> list[str]:
    """The program and arguments of a command that only runs claimlint's hook, and none for any other."""
    try:
        words = shlex.split(_call_in(command)) if isinstance(command, str) else []
    except ValueError:
        return []
    return words if _OURS.fullmatch("\0".join(words)) else []


def is_safe_to_try(command: str) -> bool:
    """Whether a shell would run nothing but this installation, or the claimlint on PATH."""
    allowed = rf"(?:claimlint|{re.escape(_own_program())}) hook(?: --[a-z-]+)*"
    return bool(re.fullmatch(allowed, _call_in(command)))


def _call_in(command: str) -> str:
    """The command without what only keeps it quiet and harmless."""
    call = command.strip().removeprefix(_SILENCE)
    return call.removesuffix(_PORTABLE_END).removesuffix(_POSIX_END).removesuffix(" 2>/dev/null")


def _own_program() -> str:
    """This installation by its full path, since an agent's PATH need not be the user's."""
    scripts = [Path(sys.argv[0]).absolute(), *Path(sysconfig.get_path("scripts")).glob("claimlint*")]
    for script in scripts:
        if script.name in ("claimlint", "claimlint.exe") and script.is_file():
            return _quoted(script)
    return f"{_quoted(Path(sys.executable))} -P -m claimlint"  # -P keeps the project's own modules out


def _quoted(program: Path) -> str:
    """On Windows it reads `C:/Users/'Ann Lee'/claimlint.exe`, which suits both Git Bash and PowerShell.

    Git Bash drops backslashes, and PowerShell takes a word that starts with a quote for a string to print.
    """
    if not shells.ON_WINDOWS:
        return shlex.quote(str(program))
    # PowerShell also takes a typographic apostrophe for a quote.
    pieces = re.split(r"(/|['‘’‚‛])", program.as_posix())
    return "".join(
        piece if re.fullmatch(r"[\w.:/-]*", piece) else f'"{piece}"' if piece in "'‘’‚‛" else f"'{piece}'"
        for piece in pieces
    )
