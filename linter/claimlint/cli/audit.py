"""`claimlint audit`."""

from __future__ import annotations

import os

import click

from claimlint.cli.options import (
    History,
    Linting,
    baseline_option,
    history_options,
    lint_options,
    output_options,
    threshold_options,
)
from claimlint.cli.reporting import Gate, Output, run_lint
from claimlint.gate.sessions import branch_sessions


@click.command("audit")
@history_options
@click.option("--this-branch", is_flag=True, help="Only this repository's sessions on the current branch.")
@output_options()
@threshold_options
@lint_options
@baseline_option
def command(
    history: History, this_branch: bool, output: Output, gate: Gate, linting: Linting, baseline: str | None
) -> int:
    """Lint your own history, in each agent's usual folder. Nothing leaves this machine."""
    if this_branch:
        logs = branch_sessions(history.project or ".", _pushed_branch(), history.agents, history.since)
    else:
        logs = history.logs()
    # Oldest first, so that the newest findings end up beside the summary.
    report = run_lint(
        reversed(logs[: history.limit]), skip_unknown=True, baseline=baseline, **linting._asdict()
    )
    output.show(report)
    return gate.status(report)


def _pushed_branch() -> str:
    """In a pre-push hook, the branch being pushed, which need not be the one checked out."""
    ref = os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "")
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else ""
