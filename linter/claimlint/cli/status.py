"""`claimlint status`."""

from __future__ import annotations

import click

from claimlint.cli import console
from claimlint.setup.clients import Site, all_sites
from claimlint.setup.plan import installed
from claimlint.setup.receipt import install_date
from claimlint.setup.settings import Settings
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable


@click.command("status")
def command() -> None:
    """Show where the hook is set up, for you and for this project."""
    lines = [line for site in all_sites() for line in _describe(site)]
    if not lines:
        console.say("The hook is not installed. `claimlint install` sets it up.")
    elif date := install_date():
        lines.append(f"First installed on {date.astimezone():%Y-%m-%d}.")
    for line in lines:
        console.say(printable(line, lines=True))


def _describe(site: Site) -> list[str]:
    try:
        settings = Settings(site)
        parts = [feature.name for feature in installed(site)] + ["plugin"] * settings.has_plugin
    except ClaimlintError as error:
        return [f"{site}: {error}"]
    commands = dict.fromkeys(f"  runs {hook.command}" for hook in settings.hooks())
    return [f"{site}: installed ({', '.join(parts)})", f"  in {site.settings}", *commands] if parts else []
