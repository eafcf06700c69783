"""`claimlint init`."""

from __future__ import annotations

import os

import click

from claimlint.cli import console
from claimlint.gate.baseline_file import USUAL_NAME
from claimlint.rulebook.config import read_config
from claimlint.rulebook.locations import CONFIG, PYPROJECT, config_candidates
from claimlint.support.errors import ClaimlintError

STARTER = f"""\
# claimlint's settings. Every key is optional, and paths are relative to this file.
version = 1

# A finding fails no run once the check has passed later, or the agent has taken the claim back.
allow-settled = true

# Where `claimlint accept` lists the findings that are wrong, each with a reason.
baseline = "{USUAL_NAME}"

# Fail the run at a level, at a count of warnings and errors, or at their share of the claims.
# fail-on = ["error", "5%"]

# Switch rules off, or change their levels. `claimlint rules list` names them.
# ignore = ["unverified-completion"]
# levels = {{ stale-evidence = "error" }}

# Teach claimlint the commands that test and build this project.
# test-commands = ["./scripts/check"]
# build-commands = ["./scripts/compile"]

# Pass over some logs, or some sentences.
# exclude = ["tests/fixtures"]
# exclude-phrases = ["works as designed"]

# Add rule files of your own.
# rule-paths = ["lint-rules"]
"""


@click.command("init")
def command() -> None:
    """Write a short, commented claimlint.toml in this folder. It never replaces a config."""
    if os.path.lexists(CONFIG):
        raise ClaimlintError(f"{CONFIG} already exists, and was left as it is")
    shared = os.path.abspath(PYPROJECT)
    if shared in config_candidates(".") and read_config(shared):
        raise ClaimlintError(f"{PYPROJECT} already has a [tool.claimlint] table, which {CONFIG} would hide")
    with open(CONFIG, "x", encoding="utf-8") as file:
        file.write(STARTER)
    console.say(f"Wrote {CONFIG}.")
