"""`claimlint audit --this-branch`, which is what the pre-push hook runs."""

from __future__ import annotations

import json
import os
from collections import Counter

from claimlint.cli.options import History, Linting
from claimlint.cli.reporting import run_lint
from claimlint.gate.sessions import branch_sessions
from claimlint.model.report import Report
from claimlint.outputs.wording import count
from claimlint.readers.agents.exported import MARK
from claimlint.support.git import Repository

_EXPORT_HOOK = "claimlint-export"


def branch_logs(history: History) -> list[str]:
    return branch_sessions(history.project or ".", _pushed_branch(), history.agents, history.since)


def missing_exports(report: Report, linting: Linting) -> list[str]:
    """A warning if the repository commits exports, and the branch's lack some of the report's claims."""
    repository = Repository()
    commit = repository.find(_pushed_branch() or "HEAD")
    if not (commit and report.judgements):
        return []
    has_hook = _EXPORT_HOOK in (repository.text(commit, ".pre-commit-config.yaml") or "")
    if not (has_hook or repository.files_holding([f'{{"{MARK}":'], commit, "*.jsonl")):
        return []
    sessions = {json.dumps(file.session, ensure_ascii=False) for file in report.files}
    exports = repository.files_holding([f'{{"session":{one}' for one in sessions], commit, "*.jsonl")
    exported = run_lint(exports, git_ref=commit, baseline="", **linting._asdict())
    missing = (_claims(report) - _claims(exported)).total()
    if not missing:
        return []
    remedy = "git commit --allow-empty" if has_hook else "claimlint export --stage && git commit"
    return [
        f"the committed logs are missing {count(missing, 'claim')} made since they were exported, so CI will "
        f"not see {'it' if missing == 1 else 'them'}. Run `{remedy} -m 'Update the agent logs'`"
    ]


def _claims(report: Report) -> Counter[tuple[str, str]]:
    """Claims by time and kind. Fingerprints would differ in an export that masked a secret in the claim."""
    return Counter((claim.time, claim.kind) for claim in report.judgements)


def _pushed_branch() -> str:
    """In a pre-push hook, the branch being pushed, which need not be the one checked out."""
    ref = os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "")
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else ""
