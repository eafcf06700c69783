"""Sets of options that several commands share. Each set reaches its command as one argument."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, NamedTuple

import click

from claimlint.cli import console
from claimlint.cli.reporting import Gate, Output, check_target
from claimlint.gate.thresholds import checked
from claimlint.outputs import FORMATS
from claimlint.readers.history import AGENTS, check_readable, history, homes
from claimlint.support.errors import ClaimlintError

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

# The parameters, of any command, that name files to read.
_INPUTS = ("paths", "logs", "files", "config", "baseline", "transcript", "message")


class Linting(NamedTuple):
    """Keywords for `lint`."""

    config: str | None
    all_turns: bool
    jobs: int | None
    cache: bool


class History(NamedTuple):
    """A part of the user's history."""

    agents: Sequence[str]
    project: str
    since: float | None
    limit: int | None

    def logs(self) -> list[str]:
        """Newest first. Warns when there is none."""
        logs = history(self.agents, self.project, self.since, self.limit)
        if not logs:
            check_readable(self.agents)
            which = "no such session" if self.project or self.since else "no session"
            console.warning(f"found {which} in {', '.join(homes(self.agents)) or 'the project'}")
        return logs


def option_set(name: str, bundle: Any, *options: Decorator) -> Decorator:
    """Options whose values fill the named tuple `bundle`, which the command gets as `name`."""

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(**values: Any) -> Any:
            values[name] = bundle(*(values.pop(field) for field in bundle._fields))
            return function(**values)

        decorated: Command = command
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def output_options(formats: Sequence[str] = FORMATS) -> Decorator:
    """Gives `output`. The first format is the default."""
    flags = [
        click.option(f"--{name}", "format", flag_value=name, help=f"Short for --format {name}.")
        for name in ("json", "sarif", "csv")
        if name in formats
    ]
    options = option_set(
        "output",
        Output,
        click.option(
            "--format",
            type=click.Choice(formats),
            help=f"How to write the results. Default: {formats[0]}.",
        ),
        *flags,
        click.option(
            "-o",
            "--output",
            "file",
            type=click.Path(dir_okay=False, readable=False),
            help="Write the results to this file.",
        ),
        click.option("--no-quotes", is_flag=True, help="Keep all text from logs out of the results."),
    )

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(output: Output, **values: Any) -> Any:
            check_target(output.file, named_inputs())
            # Where options share a name, the versions of click differ on whose default counts.
            return function(output=output._replace(format=output.format or formats[0]), **values)

        return options(command)

    return decorate


def named_inputs() -> list[str]:
    """The files that the running command was told to read."""
    values = map(click.get_current_context().params.get, _INPUTS)
    return [path for value in values if value for path in ([value] if isinstance(value, str) else value)]


def _thresholds(_context: click.Context, _parameter: click.Parameter, values: Sequence[str]) -> list[str]:
    try:
        return [checked(value) for value in values]
    except ClaimlintError as error:
        raise click.BadParameter(str(error)) from error


def _since(_context: click.Context, _parameter: click.Parameter, value: str | None) -> float | None:
    if value is None:
        return None
    try:
        if age := re.fullmatch(r"([0-9]{1,4})([hdw])", value):
            hours = int(age[1]) * {"h": 1, "d": 24, "w": 24 * 7}[age[2]]
            return (datetime.now() - timedelta(hours=hours)).timestamp()
        return datetime.fromisoformat(value).timestamp()
    except (ValueError, OverflowError, OSError) as error:
        raise click.BadParameter("give a date such as 2026-01-31, or an age such as 12h, 7d or 2w") from error


threshold_options = option_set(
    "gate",
    Gate,
    click.option(
        "--fail-on",
        multiple=True,
        metavar="X",
        callback=_thresholds,
        help="When to exit with 1: at a level (error, warning, note, never), a count of warnings and "
        "errors (3), or their share of the judged claims (5%). Repeat it to fail on any.",
    ),
    click.option(
        "--allow-settled/--no-allow-settled",
        default=None,
        help="Do not fail on a claim whose check passed later, or that the agent took back.",
    ),
    click.option("--require-logs", is_flag=True, help="Exit with 2 when no log was checked."),
)

config_option = click.option("--config", metavar="FILE", help="Use this config, not the nearest.")
baseline_option = click.option(
    "--baseline", metavar="FILE", help="Leave out the findings that this file lists. Default: the config's."
)
git_ref_option = click.option(
    "--git-ref", metavar="REF", help="Lint the logs stored in this commit or branch."
)

lint_options = option_set(
    "linting",
    Linting,
    config_option,
    click.option("--all", "all_turns", is_flag=True, help='Also judge "done" in turns that touched no code.'),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(1),
        metavar="N",
        help="Processes to use. Default: up to one for each core.",
    ),
    click.option(
        "--no-cache",
        "cache",
        flag_value=False,
        default=True,
        help="Read every log afresh, and keep no results for the next run.",
    ),
)

history_options = option_set(
    "history",
    History,
    click.option(
        "--agent",
        "agents",
        multiple=True,
        type=click.Choice(list(AGENTS)),
        help="Only this agent. Repeatable.",
    ),
    click.option(
        "--project",
        default="",
        metavar="FOLDER",
        help="Only sessions in this folder, or with this in their path.",
    ),
    click.option(
        "--since",
        metavar="WHEN",
        callback=_since,
        help="Only sessions active since a date (2026-01-31) or an age (7d).",
    ),
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the newest N sessions."),
)
