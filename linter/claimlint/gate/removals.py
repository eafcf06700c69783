"""The logs, and the findings in logs, that a change takes out."""

from __future__ import annotations

from collections.abc import Container

from claimlint.gate.contents import messages_in
from claimlint.gate.selection import JudgedLog
from claimlint.model.results import Finding
from claimlint.outputs.wording import count


def removals(before: list[JudgedLog], now: list[JudgedLog], names: Container[str]) -> list[str]:
    """A warning for each log that is gone or has lost findings, those with findings first.

    `before` holds earlier versions of logs, newest first, with paths such as `COMMIT:logs/a.jsonl`.
    `now` holds the change's logs, and `names` their paths in git. A log that only moved is not gone.
    """
    findings = {finding.fingerprint for _, file in now for finding in file.findings}
    versions: dict[str, list[JudgedLog]] = {}
    for log in before:
        versions.setdefault(log[0].path.partition(":")[2], []).append(log)
    missing = [name for name in versions if name not in names]
    said = messages_in(source for source, _ in now) if missing else set()
    warnings = []
    for name, logs in versions.items():
        is_gone = name in missing and not messages_in([logs[0][0]]) <= said
        losses = [
            (source.path, [finding for finding in file.findings if finding.fingerprint not in findings])
            for source, file in logs
        ]
        version, lost = max(losses, key=lambda loss: len(loss[1]))
        if lost or is_gone:
            warnings.append((not lost, _warning(name, version, lost, is_gone)))
    return [text for _, text in sorted(warnings)]


def _warning(name: str, version: str, lost: list[Finding], is_gone: bool) -> str:
    findings = f"{count(len(lost), 'finding')} ({', '.join(sorted({finding.rule for finding in lost}))})"
    what = (
        f"{findings} from this log" if not is_gone else f"this log, with {findings}" if lost else "this log"
    )
    return f"{name}: the change removes {what}. See `git show {version}`"
