"""SARIF 2.1.0, as GitHub code scanning reads it."""

from __future__ import annotations

import gzip
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attr
import sarif_om as om  # type: ignore[import-untyped]

from claimlint import __version__
from claimlint.model.report import Report, worst_first
from claimlint.model.results import Evidence, Finding
from claimlint.outputs import places, wording
from claimlint.outputs.json import dumps

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

# GitHub's limits.
MAX_RESULTS = 5000
MAX_GZIPPED_BYTES = 10_000_000
MAX_DESCRIPTION = 1024

_SEVERITIES = {"error": "error", "warning": "warning", "note": "recommendation"}
_PROPERTIES = ("settled", "replaced", "time", "model", "project")
# Brackets make links, and braces make placeholders.
_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def render(report: Report) -> str:
    accepted = [entry.finding for entry in report.accepted if entry.reason and entry.finding]
    everything = [*worst_first(report.findings), *accepted]
    findings = everything[:MAX_RESULTS]
    while True:
        text = dumps(_plain_data(_log(report, findings, len(everything) - len(findings))))
        data = text.encode()
        if len(data) <= MAX_GZIPPED_BYTES or len(gzip.compress(data)) <= MAX_GZIPPED_BYTES or not findings:
            return text
        findings = findings[: len(findings) // 2]


def _log(report: Report, findings: Sequence[Finding], left_out: int) -> om.SarifLog:
    ids = sorted({*report.rules, *(finding.rule for finding in findings)})
    driver = om.ToolComponent(
        name="claimlint",
        version=__version__,
        semantic_version=__version__,
        rules=[_rule(rule_id, report.rules.get(rule_id, {})) for rule_id in ids],
    )
    root = places.repository_root()
    run = om.Run(
        tool=om.Tool(driver=driver),
        column_kind="unicodeCodePoints",
        invocations=[_invocation(report, left_out)],
        results=[
            _result(finding, ids.index(finding.rule), span, root)
            for finding, span in zip(findings, places.columns(findings), strict=True)
        ],
        properties={"counts": report.counts},
    )
    _suppress(run.results, findings, report)
    return om.SarifLog(schema_uri=SCHEMA, version="2.1.0", runs=[run])


def _suppress(results: Sequence[om.Result], findings: Sequence[Finding], report: Report) -> None:
    """Mark the findings that were accepted with a reason. SARIF wants the list on all results, or on none."""
    reasons = {one.finding.fingerprint: one.reason for one in report.accepted if one.reason and one.finding}
    for result, finding in zip(results, findings, strict=True) if reasons else ():
        reason = reasons.get(finding.fingerprint)
        # A plain table, since sarif-om predates the standard's name for `status`.
        suppression = {"kind": "external", "status": "accepted", "justification": reason}
        result.suppressions = [suppression] if reason else []


def _rule(rule_id: str, rule: Mapping[str, Any]) -> om.ReportingDescriptor:
    summary = rule.get("summary") or rule_id
    description = rule.get("description", "").strip() or summary
    help_text = f"{description}\n\n{rule.get('advice', '')}".strip()
    level = rule.get("level") if rule.get("level") in _SEVERITIES else "note"
    return om.ReportingDescriptor(
        id=rule_id,
        name=rule_id.title().replace("-", ""),
        short_description=om.MultiformatMessageString(text=summary[:MAX_DESCRIPTION]),
        full_description=om.MultiformatMessageString(text=" ".join(description.split())[:MAX_DESCRIPTION]),
        help=om.MultiformatMessageString(text=help_text, markdown=help_text),
        default_configuration={"level": level},
        properties={"problem.severity": _SEVERITIES[str(level)]},
    )


def _invocation(report: Report, left_out: int) -> om.Invocation:
    warnings = wording.cautions(report)
    if left_out:
        warnings.append(
            f"Left out the {wording.count(left_out, 'least serious finding')}, to fit GitHub's limits."
        )
    notifications = [
        om.Notification(level=level, message=_message(text))
        for level, texts in (("error", report.errors), ("warning", warnings))
        for text in texts
    ]
    return om.Invocation(execution_successful=not report.errors, tool_execution_notifications=notifications)


def _result(finding: Finding, rule_index: int, span: tuple[int, int], root: Path) -> om.Result:
    region = om.Region(
        start_line=finding.line,
        start_column=span[0],
        end_line=finding.line,
        end_column=span[1],
        snippet=om.ArtifactContent(text=finding.quote) if finding.quote else None,
    )
    claim = _physical(finding.path, region, root)
    before = [_evidence_location(finding, evidence, root) for evidence in finding.evidence]
    after = [_evidence_location(finding, finding.settled_by, root)] if finding.settled_by else []
    related = [attr.evolve(location, id=number) for number, location in enumerate(before + after, 1)]
    said = om.Location(physical_location=claim, message=_message(finding.quote or "the claim"))
    flow = om.ThreadFlow(locations=[om.ThreadFlowLocation(location=step) for step in (*before, said, *after)])
    known = {name: value for name in _PROPERTIES if (value := getattr(finding, name))}
    return om.Result(
        rule_id=finding.rule,
        rule_index=rule_index,
        level=finding.level,
        message=om.Message(text=_result_text(finding)),
        locations=[om.Location(physical_location=claim)],
        related_locations=related or None,
        code_flows=[om.CodeFlow(thread_flows=[flow])] if related else None,
        partial_fingerprints=_fingerprints(finding),
        properties={**(finding.properties or {}), **known} or None,
    )


def _evidence_location(finding: Finding, evidence: Evidence, root: Path) -> om.Location:
    region = om.Region(start_line=max(evidence.line, 1))
    return om.Location(
        physical_location=_physical(places.evidence_path(finding, evidence), region, root),
        message=_message(wording.shown(evidence)),
    )


def _result_text(finding: Finding) -> str:
    """GitHub takes the first sentence as the title, and shows only linked related locations."""
    lines = [_escaped(f"{finding.message.removesuffix('.')}.")]
    if finding.quote:
        lines.append(_escaped(f'"{finding.quote}"'))
    lines += [_linked(evidence, number) for number, evidence in enumerate(finding.evidence, 1)]
    if finding.settled_by:
        lines.append(f"settled by {_linked(finding.settled_by, len(finding.evidence) + 1)}")
    lines += map(_escaped, wording.details(finding.replace(evidence=(), settled_by=None)))
    return "\n".join(lines)


def _linked(evidence: Evidence, number: int) -> str:
    return f"[{_escaped(wording.place(evidence))}]({number}): {_escaped(wording.shown(evidence))}"


def _fingerprints(finding: Finding) -> dict[str, str]:
    """The result's fingerprints. GitHub reads only `primaryLocationLineHash`.

    That key is left unset for a checked-out file, or GitHub's uploader would warn.
    """
    keys = {"claimlint/v1": finding.fingerprint}
    in_checkout = os.path.isfile(finding.path) and not os.path.isabs(finding.path)
    return keys if in_checkout else keys | {"primaryLocationLineHash": finding.fingerprint}


def _physical(path: str, region: om.Region, root: Path) -> om.PhysicalLocation:
    uri = quote(places.from_root(path, root))
    return om.PhysicalLocation(artifact_location=om.ArtifactLocation(uri=uri), region=region)


def _message(text: str) -> om.Message:
    return om.Message(text=_escaped(text))


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _plain_data(value: Any) -> Any:
    """sarif-om has no serialiser. Defaults are left out, but not `level`: it would become the rule's."""
    if isinstance(value, list):
        return [_plain_data(item) for item in value]
    if not attr.has(type(value)):
        return value
    return {
        field.metadata["schema_property_name"]: _plain_data(item)
        for field in attr.fields(type(value))
        if (item := getattr(value, field.name)) is not None
        and (field.name == "level" or item != _default(field))
    }


def _default(field: Any) -> Any:
    return field.default.factory() if hasattr(field.default, "factory") else field.default
