"""What a failing gate says about how to get past it."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence

from claimlint.model.report import Report, worst_first
from claimlint.model.results import Finding
from claimlint.pipeline.inputs import STDIN
from claimlint.support.masking import printable

MAX_COMMANDS = 10


def in_logs(findings: Sequence[Finding], report: Report) -> list[Finding]:
    """Those that are not in a message. A message can be reworded, so it needs no baseline."""
    messages = {file.path for file in report.files if file.kind == "message"}
    return [finding for finding in findings if finding.path not in messages]


def accept_commands(findings: Sequence[Finding], options: Mapping[str, object]) -> list[str]:
    """A `claimlint accept` command for each of the worst findings. `options` are those of the run."""
    commands = [_command(finding, options) for finding in worst_first(findings)[:MAX_COMMANDS]]
    left_out = len(findings) - len(commands)
    return [*commands, f"# and {left_out:,} more"] if left_out else commands


def advice(findings: Sequence[Finding], options: Mapping[str, object]) -> str:
    """For the findings that fail a run. Empty when there are none."""
    commands = "".join(f"  {command}\n" for command in accept_commands(findings, options))
    return commands and f"If a finding is wrong, accept it with a reason:\n{commands}"


def _command(finding: Finding, options: Mapping[str, object]) -> str:
    path, words = finding.path, []
    if options.get("git_ref"):
        ref, _, path = path.partition(":")  # no ref has a colon in its name
        words += ["--git-ref", ref]
    for name in ("config", "baseline"):
        words += [f"--{name}", str(options[name])] if options.get(name) else []
    words += [
        flag for name, flag in (("all_turns", "--all"), ("no_quotes", "--no-quotes")) if options.get(name)
    ]
    path = "-" if path == STDIN else f"./{path}" if path.startswith("-") else path
    shown = (printable(word, lines=True).replace("\n", " ") for word in (finding.fingerprint, path, *words))
    return f'claimlint accept {shlex.join(shown)} --reason "…"'
