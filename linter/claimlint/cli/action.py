"""The GitHub Action's main step. Its inputs arrive as INPUT_* variables: see action.yml."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from functools import partial

from claimlint.api import lint
from claimlint.cli import console, job_summary
from claimlint.cli.reporting import NO_LOGS, Gate, check_target, save
from claimlint.cli.way_out import accept_commands, advice, in_logs
from claimlint.gate.changed import reaches_into
from claimlint.gate.checkpoints import is_entire, named_by_base, named_by_change
from claimlint.gate.event import WorkflowEvent
from claimlint.gate.fetching import Fetcher
from claimlint.gate.thresholds import checked, is_excused
from claimlint.model.report import LEVELS, Report
from claimlint.model.results import Finding
from claimlint.outputs import render
from claimlint.outputs.github import annotation
from claimlint.outputs.redaction import redacted
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.git import Repository
from claimlint.support.masking import printable
from claimlint.support.paths import absolute, is_inside
from claimlint.support.text import decode, read_text

DESCRIPTION = "<description>"  # where a finding in the pull request's description is said to be


def main() -> None:
    """The status is an output rather than the exit code, so that the upload runs before the Action fails."""
    console.prepare()
    try:
        status = _run()
    except Exception as error:
        message = printable(describe(error))
        console.write(annotation("error", message) + "\n")
        _summarise(render(Report(files=[], rules={}, config={}, errors=[message]), "markdown"))
        status = console.COULD_NOT_RUN
    _set_outputs({"status": status})


def _run() -> int:
    gate = Gate(
        fail_on=[checked(threshold) for threshold in _input("fail-on").replace(",", " ").split()],
        allow_settled=_switch("allow-settled") if _input("allow-settled") else None,
        require_logs=_switch("require-logs"),
    )
    quotes = not _switch("no-quotes")
    _switch("upload")  # another step uses it, and would take a misspelling for false
    sarif_file = _input("sarif-file") or os.path.join(os.environ["RUNNER_TEMP"], "claimlint.sarif")
    check_target(sarif_file)
    payload = json.loads(read_text(os.environ["GITHUB_EVENT_PATH"]))
    event = WorkflowEvent(os.environ.get("GITHUB_EVENT_NAME", ""), payload)
    report = _lint(event, gate)
    _write_sarif(report, gate, sarif_file, quotes)
    _show(report, gate, event, quotes)
    counts = report.counts
    _set_outputs({"logs": counts["logs"], "claims": counts["claims"]})
    _set_outputs({f"{level}s": counts[level] for level in LEVELS})
    return gate.status(report)


def _lint(event: WorkflowEvent, gate: Gate) -> Report:
    paths = [line.strip() for line in _input("paths").splitlines() if line.strip()] or ["."]
    run = partial(lint, paths, config=_input("config"), jobs=None, **gate.settling)
    if _switch("check-description") and event.description.strip():
        run = partial(
            run, message=decode(event.description.encode(errors="replace")), message_name=DESCRIPTION
        )
    git_ref = _input("git-ref")
    try:
        repository = Repository()
    except ClaimlintError:
        # A job with no checkout can still lint a log that lies elsewhere, such as its own agent's.
        is_change = event.request or event.before_push() or "merge_group" in event.payload
        if git_ref or _input("config-from") or (is_change and any(map(_is_in_workspace, paths))):
            raise
        return run(baseline=_baseline(""), base="" if _input("base") == "none" else _input("base"))
    target = event.target(repository)
    config_from = _input("config-from") or target
    base = _input("base") or target or event.before_push()
    if base == "none" or not (git_ref or any(reaches_into(repository, path) for path in paths)):
        base = ""
    run = partial(
        run,
        baseline=_baseline(config_from),
        base=base,
        git_ref=git_ref,
        config_from=config_from,
        accept_added=event.has_label(_input("accept-label")),
    )
    fetcher = Fetcher(repository, os.environ.get("GITHUB_SERVER_URL", ""), _input("token"))
    try:
        for ref in filter(None, (base, config_from, "" if is_entire(git_ref) else git_ref)):
            fetcher.commit(ref, with_history=ref == base)
        return _lint_checkpoints(run, fetcher, git_ref, base, event.fork) if is_entire(git_ref) else run()
    finally:
        for failure in fetcher.failures:
            console.warning(failure)


def _lint_checkpoints(
    run: Callable[[], Report], fetcher: Fetcher, branch: str, base: str, fork: str
) -> Report:
    """Fetch the change's checkpoints and lint them.

    Their claims tell which of the base's checkpoints may repeat them. If any must be fetched, lint again.
    """
    if not base:
        fetcher.every_checkpoint(branch)
        return run()
    start = fetcher.repository.fork_point(base)
    fetcher.checkpoints(named_by_change(fetcher.repository, start), branch, fork)
    report = run()
    return run() if fetcher.checkpoints(named_by_base(fetcher.repository, start, report), branch) else report


def _baseline(config_from: str) -> str | None:
    """A workflow may name its baseline before any finding has been accepted, when there is no such file."""
    name = _input("baseline")
    if not name:
        return None
    return name if config_from or os.path.lexists(name) else ""


def _write_sarif(report: Report, gate: Gate, path: str, quotes: bool) -> None:
    """Code scanning ignores suppressions, so it gets a copy without the findings that fail no gate."""
    whole = render(report, "sarif", quotes=quotes)
    save(path, whole, report)
    upload = path
    rest = render(_with_excused(report, gate, lambda _: []).replace(accepted=()), "sarif", quotes=quotes)
    if rest != whole:
        upload = os.path.join(os.environ["RUNNER_TEMP"], "claimlint-upload.sarif")
        save(upload, rest, report)
    _set_outputs({"sarif-file": path, "upload-file": upload})


def _show(report: Report, gate: Gate, event: WorkflowEvent, quotes: bool) -> None:
    annotated = _with_excused(report, gate, lambda finding: [finding.replace(level="note")])
    console.write(render(report, "text", quotes=quotes) + render(annotated, "github", quotes=quotes))
    _summarise(render(report, "markdown", quotes=quotes))
    if gate.lacks_logs(report):  # or the job would fail with only a warning to show for it
        console.write(annotation("error", NO_LOGS) + "\n")
        _summarise(f"\n- Error: {NO_LOGS}\n")
    label = _input("accept-label")
    safe = redacted(report, quotes=quotes, claims=False)
    _summarise(job_summary.added_entries(safe, label, event.has_label(label)))
    # A log outside the workspace goes away with the job, so there is nothing to accept.
    failing = [finding for finding in in_logs(gate.failing(report), report) if _is_in_workspace(finding.path)]
    awaiting = {entry.fingerprint for entry in report.added_to_baseline}  # they need only the label
    failing = [finding for finding in failing if finding.fingerprint not in awaiting]
    options = {"git_ref": _input("git-ref"), "config": _input("config"), "baseline": _input("baseline")}
    options |= {"no_quotes": "" if quotes else "true"}
    console.write(advice(failing, options))
    if any(finding.path == DESCRIPTION for finding in gate.failing(report)):
        _summarise(job_summary.REWORD)
    is_set_up = gate.allows_settled(report) and bool(options["baseline"] or report.config["baseline"])
    _summarise(job_summary.way_out(accept_commands(failing, options), label, is_set_up=is_set_up))


def _with_excused(report: Report, gate: Gate, instead: Callable[[Finding], list[Finding]]) -> Report:
    """The report with something else in place of each finding that fails no gate."""
    allowed = gate.allows_settled(report)
    return report.replace(
        files=[
            file.replace(
                findings=[
                    shown
                    for finding in file.findings
                    for shown in (instead(finding) if is_excused(finding, allowed) else [finding])
                ]
            )
            for file in report.files
        ]
    )


def _is_in_workspace(path: str) -> bool:
    return is_inside(absolute(path), absolute("."))


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _switch(name: str) -> bool:
    if _input(name) not in ("true", "false", ""):
        raise ClaimlintError(f"the input {name} is {_input(name)!r}, and must be true or false")
    return _input(name) == "true"


def _set_outputs(values: dict[str, object]) -> None:
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))


def _summarise(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    main()
