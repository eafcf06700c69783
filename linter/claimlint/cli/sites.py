"""What `install` and `uninstall` share: their options, and how they carry out and report changes."""

from __future__ import annotations

from collections.abc import Sequence

import click

from claimlint.cli import console
from claimlint.setup.changes import FileEdit
from claimlint.setup.clients import CLIENTS, Site
from claimlint.support.masking import printable

agent_option = click.option(
    "--agent", "agents", multiple=True, type=click.Choice(list(CLIENTS)), help="Only this agent. Repeatable."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")


def carry_out(site: Site, changes: Sequence[FileEdit], dry_run: bool) -> None:
    console.say(f"{site}:" if changes else f"{site}: already up to date")
    for change in changes:
        path = change.document.path
        if dry_run:
            console.say(f"  would {change.verb} {path}")
            for line in [] if change.has_own_folder else change.diff():
                console.say(f"    {printable(line, lines=True)}")
        else:
            backup = change.apply()
            console.say(f"  {change.verb}d {path}")
            if backup and not change.has_own_folder:
                console.say(f"    backup: {backup}")
