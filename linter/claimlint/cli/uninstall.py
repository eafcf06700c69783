"""`claimlint uninstall`."""

from __future__ import annotations

import click

from claimlint.cli import console
from claimlint.cli.sites import agent_option, carry_out, dry_run_option
from claimlint.setup.clients import CLIENTS, SCOPES, Site, chosen_sites
from claimlint.setup.plan import uninstall_plans


@click.command("uninstall")
@agent_option
@click.option("--scope", type=click.Choice(SCOPES), default="user", show_default=True, help="As for install.")
@dry_run_option
def command(agents: tuple[str, ...], scope: str, dry_run: bool) -> int:
    """Take out the hook, skills and note that `claimlint install` added, and nothing else."""
    every = [Site(client, scope) for client in CLIENTS.values() if scope in client.settings]
    plans = uninstall_plans(chosen_sites(agents, scope) if agents else every)
    outcomes = [carry_out(plan, dry_run) for plan in plans if plan.changes or plan.error]
    if not outcomes:
        console.say(f"Nothing is installed at {scope} scope. `claimlint status` shows the other scopes.")
    return console.PASSED if all(outcomes) else console.COULD_NOT_RUN
