"""What the Action adds to a job summary: how to accept findings, and the baseline's new entries."""

from __future__ import annotations

from collections.abc import Sequence

from claimlint.model.report import BaselineEntry, Report
from claimlint.outputs import wording
from claimlint.outputs.markdown import fenced

MAX_ENTRIES = 50
_NOT_SET_UP = (
    "The first way needs `allow-settled` in the base's config, and the second `baseline`, but not both are "
    "set. `claimlint init` writes a config with both."
)
REWORD = """
## The description

The logs contradict the pull request's description. Put the work right and have the agent run the check
again, or edit the description.
"""


def added_entries(report: Report, label: str, has_label: bool) -> str:
    """The entries that the change adds to the baseline. `report` is redacted."""
    # An entry that hides a finding comes first, so that it cannot be buried under idle ones.
    entries = sorted(report.added_to_baseline, key=lambda entry: not entry.finding)
    if not entries:
        return ""
    if has_label:
        effect = f"The label `{label}` puts them into effect."
    elif label:
        effect = f"They have no effect here until a maintainer adds the label `{label}`."
    else:
        effect = "They have no effect until they are merged, since the workflow names no `accept-label`."
    parts = ["## Findings that this change accepts", effect, *map(_entry, entries[:MAX_ENTRIES])]
    if len(entries) > MAX_ENTRIES:
        parts.append(f"And {len(entries) - MAX_ENTRIES:,} more.")
    return _section(parts)


def way_out(commands: Sequence[str], label: str, *, is_set_up: bool) -> str:
    """For a gate that fails, given the `accept` commands for its findings."""
    if not commands:
        return ""
    then = f"ask a maintainer for the label `{label}`" if label else "merge it before this change"
    return _section(
        [
            "## How to pass",
            "Put the work right and have the agent run the check again, which passes under `allow-settled`.",
            f"If a finding is wrong, accept it with a reason, commit the baseline, and {then}:",
            fenced("\n".join(commands)),
            *([] if is_set_up else [_NOT_SET_UP]),
        ]
    )


def _entry(entry: BaselineEntry) -> str:
    """The author can write any path and quote into an entry, so the finding that it matches is shown."""
    if finding := entry.finding:
        what = (
            f"{finding.level}[{finding.rule}] in {finding.path}:{finding.line}: {wording.paragraph(finding)}"
        )
    else:
        what = f"it matches no finding of this change, and names {entry.rule} in {entry.path}"
    return fenced(f"entry {entry.fingerprint}\nreason: {entry.reason or 'none given'}\n{what}")


def _section(parts: Sequence[str]) -> str:
    return "".join(f"\n{part}\n" for part in parts)
