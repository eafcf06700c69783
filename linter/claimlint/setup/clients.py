"""Where each agent keeps its hooks, skills and standing instructions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from claimlint.readers.history import home_of
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import project_root

SCOPES = ("user", "project", "local")
TIMEOUT_SECONDS = 20


class Client(NamedTuple):
    name: str
    title: str
    folder: str  # its folder in a project
    settings: Mapping[str, str]  # by scope, inside its home or its folder
    notes: Mapping[str, str]  # by scope, inside its home or the project
    timeout: Mapping[str, int] = {"timeout": TIMEOUT_SECONDS}
    home: str = ""  # its own folder, where that lies inside the one that `home_of` gives
    is_flat: bool = False  # an event lists handlers, rather than groups of them
    shows_errors: bool = False  # it shows the user what a hook that exits with 0 wrote to standard error
    reminder: str = ""  # what the user must still do after an install

    def home_folder(self) -> Path:
        return Path(home_of(self.name), self.home)


CLIENTS = {
    "claude": Client(
        name="claude",
        title="Claude Code",
        folder=".claude",
        settings={"user": "settings.json", "project": "settings.json", "local": "settings.local.json"},
        notes={"user": "CLAUDE.md", "project": "CLAUDE.md", "local": "CLAUDE.local.md"},
    ),
    "codex": Client(
        name="codex",
        title="Codex",
        folder=".codex",
        settings={"user": "hooks.json", "project": "hooks.json"},
        notes={"user": "AGENTS.md", "project": "AGENTS.md"},
        reminder="Codex skips a new or changed hook, in silence, until you trust it: open /hooks in Codex.",
    ),
    "gemini": Client(
        name="gemini",
        title="Gemini CLI",
        home=".gemini",
        folder=".gemini",
        settings={"user": "settings.json", "project": "settings.json"},
        notes={"user": "GEMINI.md", "project": "GEMINI.md"},
        timeout={"timeout": TIMEOUT_SECONDS * 1000},
        shows_errors=True,
    ),
    "copilot": Client(
        name="copilot",
        title="Copilot CLI",
        folder=".github",
        settings={"user": "hooks/claimlint.json", "project": "hooks/claimlint.json"},
        notes={"user": "copilot-instructions.md", "project": ".github/copilot-instructions.md"},
        timeout={"timeoutSec": TIMEOUT_SECONDS},
        is_flat=True,
    ),
}


class Site(NamedTuple):
    """One client at one scope."""

    client: Client
    scope: str

    def __str__(self) -> str:
        return f"{self.client.title} ({self.scope})"

    @property
    def folder(self) -> Path:
        return self.client.home_folder() if self.scope == "user" else Path(project_root(), self.client.folder)

    @property
    def settings(self) -> Path:
        return self.folder / self.client.settings[self.scope]

    @property
    def note(self) -> Path:
        return Path(self.folder if self.scope == "user" else project_root(), self.client.notes[self.scope])


def all_sites() -> list[Site]:
    """In the home folder, a project's settings are the user's own, and are listed once."""
    sites: dict[str, Site] = {}
    for client in CLIENTS.values():
        for scope in client.settings:
            sites.setdefault(os.path.realpath(Site(client, scope).settings), Site(client, scope))
    return list(sites.values())


def chosen_sites(agents: Iterable[str], scope: str) -> list[Site]:
    """The named clients, or else those that this user has run, or else Claude Code."""
    named = [CLIENTS[agent] for agent in dict.fromkeys(agents)]
    for client in named:
        if scope not in client.settings:
            raise ClaimlintError(f"{client.title} has no {scope} scope: use {' or '.join(client.settings)}")
    used = [
        client for client in CLIENTS.values() if scope in client.settings and client.home_folder().is_dir()
    ]
    return [Site(client, scope) for client in named or used or [CLIENTS["claude"]]]
