"""`claimlint doctor`."""

from __future__ import annotations

import json

import click

from claimlint.cli import console
from claimlint.setup.doctor import examine
from claimlint.support.masking import printable

VERSION = 1


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="Print the checks as JSON.")
def command(as_json: bool) -> int:
    """Send a false sample claim through each installed hook, and list the hook's recent faults.

    The exit status is 1 when a check fails.
    """
    checks = [check._replace(detail=printable(check.detail)) for check in examine()]
    is_well = all(check.result != "failed" for check in checks)
    if as_json:
        report = {"version": VERSION, "ok": is_well, "checks": [check._asdict() for check in checks]}
        console.say(json.dumps(report, indent=2))
    else:
        for check in checks:
            console.say(f"{check.result:8}{check.name}: {check.detail}")
    return console.PASSED if is_well else console.FAILED
