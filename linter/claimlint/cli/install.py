"""`claimlint install`."""

from __future__ import annotations

import shutil
from collections.abc import Sequence

import click

from claimlint.cli import console
from claimlint.cli.sites import agent_option, carry_out, dry_run_option
from claimlint.outputs.wording import count
from claimlint.setup.clients import SCOPES, Site, chosen_sites
from claimlint.setup.features import OPTIONAL
from claimlint.setup.plan import install_plans, serves
from claimlint.setup.receipt import record_install
from claimlint.support.folders import project_root
from claimlint.support.masking import printable

_REPLAYED_SESSIONS = 50
_SHOWN_BLOCKS = 5


@click.command("install")
@agent_option
@click.option(
    "--scope",
    type=click.Choice(SCOPES),
    default="user",
    show_default=True,
    help="All your projects; this project, for everyone; or this project, for you alone.",
)
@dry_run_option
def command(agents: tuple[str, ...], scope: str, dry_run: bool, **given: bool | None) -> int:
    """Set up the hook that stops an unbacked claim at the end of a turn.

    Without --agent, it serves each agent that you have used. Running it again updates the set-up, and keeps
    the parts that you chose. --dry-run also shows what the hook would have blocked in your recent sessions.
    """
    switches = {name.replace("_", "-"): value for name, value in given.items()}
    sites, done = chosen_sites(agents, scope), 0
    for plan in install_plans(sites, switches):
        if not carry_out(plan, dry_run):
            continue
        site, done = plan.site, done + 1
        for feature in OPTIONAL:
            if switches[feature.name] and not serves(feature, site):
                console.say(f"  --{feature.name} does not work with {site.client.title}, and was left out.")
        if site.client.reminder and any(change.document.path == site.settings for change in plan.changes):
            console.say(f"  {site.client.reminder}")
    if scope == "project" and not shutil.which("claimlint"):
        console.say("A project's hook runs claimlint from PATH, and it is not on yours.")
    if dry_run:
        _show_replay(sites, "" if scope == "user" else project_root())
    elif done:
        record_install()
        console.say(
            "`claimlint doctor` tests the hook. To mute it for a session, tell the agent: claimlint off"
        )
    return console.PASSED if done == len(sites) else console.COULD_NOT_RUN


command.params += [
    click.Option(
        [f"--{feature.name}/--no-{feature.name}"],
        default=None,
        help=f"{feature.help} Default: {'on' if feature.default else 'off'}.",
    )
    for feature in OPTIONAL
]


def _show_replay(sites: Sequence[Site], project: str) -> None:
    from claimlint.pipeline.load import load_rulebook
    from claimlint.readers.history import history
    from claimlint.setup.replay import replay

    logs = history([site.client.name for site in sites], project, limit=_REPLAYED_SESSIONS)
    past = replay(logs, load_rulebook())
    if not past.turns:
        console.say("There is no past session to replay.")
        return
    console.say(
        f"The hook would have blocked {len(past.blocked)} of {count(past.turns, 'turn')} "
        f"in your last {f'{past.sessions} sessions' if past.sessions > 1 else 'session'}."
    )
    for finding in past.blocked[:_SHOWN_BLOCKS]:
        console.say(f'  {finding.path}:{finding.line}: {finding.rule}: "{printable(finding.quote, 80)}"')
