"""What `install` and `uninstall` share: their options, and how they carry out and report changes."""

from __future__ import annotations

import click

from claimlint.cli import console
from claimlint.setup.changes import FileEdit
from claimlint.setup.clients import CLIENTS
from claimlint.setup.plan import Plan
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.masking import printable

agent_option = click.option(
    "--agent", "agents", multiple=True, type=click.Choice(list(CLIENTS)), help="Only this agent. Repeatable."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")


def carry_out(plan: Plan, dry_run: bool) -> bool:
    """False after an error, which is shown and does not stop the other sites."""
    if plan.error:
        console.error(f"{plan.site}: {plan.error}")
        return False
    console.say(f"{plan.site}:" if plan.changes else f"{plan.site}: already up to date")
    try:
        for change in plan.changes:
            (_show if dry_run else _make)(change)
    except (ClaimlintError, OSError) as error:
        console.error(f"{plan.site}: {describe(error)}")
        return False
    return True


def _show(change: FileEdit) -> None:
    console.say(f"  would {change.verb} {change.document.path}")
    for line in [] if change.has_own_folder else change.diff():
        console.say(f"    {printable(line, lines=True)}")


def _make(change: FileEdit) -> None:
    backup = change.apply()
    console.say(f"  {change.verb}d {change.document.path}")
    if backup and not change.has_own_folder:
        console.say(f"    backup: {backup}")
