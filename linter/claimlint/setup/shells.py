"""The shell in which each agent runs a hook's command."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

ON_WINDOWS = os.name == "nt"


def shell_of(agent: str) -> list[str]:
    """The words that come before the command, as in `bash -c`."""
    if not ON_WINDOWS:
        own = {"claude": "/bin/sh", "codex": os.environ.get("SHELL") or "/bin/sh"}
        return [own.get(agent, "bash"), "-c"]
    if agent == "claude" and (bash := _git_bash()):
        return [bash, "-c"]
    powershell = on_path("pwsh") or on_path("powershell") or "powershell"
    return [powershell, "-NoProfile", "-NonInteractive", "-Command"]


def on_path(program: str) -> str | None:
    """Windows also looks in the current folder, where a project could have put a program of that name."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        for suffix in (".exe", "") if ON_WINDOWS else ("",):
            if found := shutil.which(os.path.join(folder, program + suffix)):
                return found
    return None


def _git_bash() -> str | None:
    """It lies in `bin`, beside the folder of `git`. A `bash` on PATH is usually that of WSL."""
    if chosen := os.environ.get("CLAUDE_CODE_GIT_BASH_PATH"):
        return chosen
    git = on_path("git")
    places = (folder / "bin" / "bash.exe" for folder in (Path(git).parents[:3] if git else ()))
    return next((str(place) for place in places if place.is_file()), None)
