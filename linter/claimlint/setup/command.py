"""The shell command that runs the hook: how it is written, and how it is known again."""

from __future__ import annotations

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

_QUIET = "2>/dev/null"
# Some clients take a missing program's exit status for a block.
_HARMLESS = "|| true"
_OURS = re.compile(
    rf"(?:(?:[^\0]*[/\\])?claimlint(?:\.exe)?|[^\0]+(?:\0-P)?\0-m\0claimlint)\0hook(?:\0--[\w-]+)*+"
    rf"(?:\x00{_QUIET})?(?:\0\|\|\0true)?"
)


def hook_command(scope: str, arguments: Iterable[str] = ()) -> str:
    """A project's settings are shared, so there it names no path, and is silent where claimlint is absent."""
    if scope == "project":
        return " ".join(["claimlint hook", *arguments, _QUIET, _HARMLESS])
    if os.name == "nt":  # Git Bash drops backslashes, and Windows PowerShell has no `||`
        words = [f'"{word}"' if " " in word else word for word in _program()]
        return " ".join([*words, "hook", *arguments]).replace("\\", "/")
    return f"{shlex.join([*_program(), 'hook', *arguments])} {_HARMLESS}"


def words_of(command: object) -> list[str]:
    """The words of a command that only runs claimlint's hook, and none for any other."""
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return []
    return words if _OURS.fullmatch("\0".join(words)) else []


def _program() -> list[str]:
    """This installation by its full path, since an agent's PATH need not be the user's."""
    scripts = [Path(sys.argv[0]).absolute(), *Path(sysconfig.get_path("scripts")).glob("claimlint*")]
    for script in scripts:
        if script.name in ("claimlint", "claimlint.exe") and script.is_file():
            return [str(script)]
    return [sys.executable, "-P", "-m", "claimlint"]  # -P keeps the project's own modules out
