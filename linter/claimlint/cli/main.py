"""The group of commands, and the one place where a failure becomes a message and an exit status."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module

import click

from claimlint import __version__
from claimlint.cli import console
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe

# Each command is `command` in the module of its name, which is imported only when it runs.
COMMANDS = {
    "check": "Lint the logs and memory files under some paths (the default).",
    "audit": "Lint your own history, in each agent's usual folder.",
    "explain": "List every claim in a log, with its verdict and evidence.",
    "stats": "Measure how often claims go unbacked, and whether the hook helped.",
    "memory-check": "Judge what a change adds to an agent's memory files.",
    "export": "Write slim copies of logs, fit to commit and to lint in CI.",
    "accept": "Add one finding to the baseline, with a reason.",
    "demo": "Lint the example logs that come with claimlint.",
    "install": "Set up the hook that stops an unbacked claim as the agent makes it.",
    "uninstall": "Take the hook out again.",
    "status": "Show where the hook is set up.",
    "doctor": "Test the installed hook, and show what went wrong.",
    "hook": "Answer one hook event on standard input. Agents run this.",
    "calibrate": "Score how a session held up under pressure.",
    "rules": "List, explain and test the rules in force.",
    "fixture": "Save a false alarm or a miss as an example that `rules test` runs.",
    "init": "Write a short, commented claimlint.toml.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"claimlint.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or args[0] not in {*COMMANDS, *ctx.help_option_names, "--version"}:
            args = ["check", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands,
    subcommand_metavar="[COMMAND] [PATH]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 below the threshold, 1 at or above it, 2 when claimlint could not do the job.",
)
@click.version_option(__version__, message="claimlint %(version)s")
def group() -> None:
    """Report the claims in a coding agent's log that the log does not back.

    Without a command, claimlint runs `check`: see `claimlint check --help` for its options.
    """
    try:
        os.getcwd()
    except FileNotFoundError as error:
        raise ClaimlintError("the current folder no longer exists") from error


def run(args: Sequence[str]) -> int:
    """Run a command line, and return its exit status: what the command returned or exited with, else 0."""
    console.prepare()
    try:
        status = group.main(args, prog_name="claimlint", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return console.COULD_NOT_RUN
    except (click.Abort, KeyboardInterrupt):
        return console.INTERRUPTED
    except Exception as error:
        console.error(describe(error))
        return console.COULD_NOT_RUN
    return status if isinstance(status, int) else 0
