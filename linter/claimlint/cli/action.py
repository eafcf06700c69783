"""The GitHub Action's main step. Its inputs arrive as INPUT_* variables: see action.yml."""

from __future__ import annotations

import json
import os
import subprocess
from typing import Any

from claimlint.api import lint
from claimlint.cli import console
from claimlint.cli.reporting import NO_LOGS, Gate, check_target, save
from claimlint.gate.thresholds import checked
from claimlint.model.report import LEVELS, Report
from claimlint.outputs import render
from claimlint.outputs.github import annotation
from claimlint.support.errors import ClaimlintError
from claimlint.support.faults import describe
from claimlint.support.git import Repository
from claimlint.support.masking import printable
from claimlint.support.text import read_text


def main() -> None:
    """The status is an output rather than the exit code, so that the upload runs before the Action fails."""
    console.prepare()
    try:
        status = _run()
    except Exception as error:
        message = printable(describe(error))
        console.write(annotation("error", message) + "\n")
        _append(
            "GITHUB_STEP_SUMMARY", render(Report(files=[], rules={}, config={}, errors=[message]), "markdown")
        )
        status = console.COULD_NOT_RUN
    _set_outputs({"status": status})


def _run() -> int:
    gate = Gate(
        fail_on=[checked(threshold) for threshold in _input("fail-on").replace(",", " ").split()],
        allow_settled=_switch("allow-settled"),
        require_logs=_switch("require-logs"),
    )
    quotes = not _switch("no-quotes")
    _switch("upload")  # another step uses it, and would take a misspelling for false
    sarif_file = _input("sarif-file") or os.path.join(os.environ["RUNNER_TEMP"], "claimlint.sarif")
    check_target(sarif_file)
    report = _lint()
    save(sarif_file, render(report, "sarif", quotes=quotes), report)
    console.write(render(report, "text", quotes=quotes) + render(report, "github", quotes=quotes))
    _append("GITHUB_STEP_SUMMARY", render(report, "markdown", quotes=quotes))
    if gate.lacks_logs(report):  # or the job would fail with only a warning to show for it
        console.write(annotation("error", NO_LOGS) + "\n")
        _append("GITHUB_STEP_SUMMARY", f"\n- Error: {NO_LOGS}\n")
    counts = report.counts
    _set_outputs({"sarif-file": sarif_file, "logs": counts["logs"], "claims": counts["claims"]})
    _set_outputs({f"{level}s": counts[level] for level in LEVELS})
    return gate.status(report)


def _lint() -> Report:
    event = json.loads(read_text(os.environ["GITHUB_EVENT_PATH"]))
    target = _target(event)
    base = _input("base") or target or _before_push(event)
    base = "" if base == "none" else base
    git_ref = _input("git-ref")
    for ref in filter(None, (base, target, git_ref)):
        _fetch(ref, with_history=ref == base)
    return lint(
        [line.strip() for line in _input("paths").splitlines() if line.strip()] or ["."],
        config=_input("config"),
        baseline=_input("baseline") or None,
        base=base,
        git_ref=git_ref,
        config_from=target,
        jobs=None,
    )


def _target(event: dict[str, Any]) -> str:
    """The commit that a pull request or a merge queue would change; empty for other events."""
    if "merge_group" in event:
        return str(event["merge_group"]["base_sha"])
    if "pull_request" not in event:
        return ""
    request = event["pull_request"]
    # GitHub checks out a trial merge, which may be with a newer base than the event names.
    parents = Repository().parents("HEAD")
    return parents[0] if parents[1:] == [request["head"]["sha"]] else str(request["base"]["sha"])


def _before_push(event: dict[str, Any]) -> str:
    """What a push builds on; empty for other events, and for the first push to the default branch."""
    if os.environ.get("GITHUB_EVENT_NAME") != "push":
        return ""
    before, default = event.get("before", ""), event.get("repository", {}).get("default_branch", "")
    if before.strip("0") and not event.get("forced"):
        return str(before)
    return f"origin/{default}" if default and event.get("ref") != f"refs/heads/{default}" else ""


def _fetch(ref: str, with_history: bool) -> None:
    """Get what the default, shallow checkout lacks. If that fails, linting says what is missing."""
    repository = Repository()
    deepen = with_history and repository.is_shallow()
    if _meets_head(repository, ref) if deepen else repository.find(ref):
        return
    name = ref.removeprefix("origin/")
    is_commit = len(name) in (40, 64) and set(name) <= set("0123456789abcdef")
    wanted = name if is_commit else f"+{name}:refs/remotes/origin/{name}"
    options = ["--unshallow"] if deepen else []
    command = ["git", "fetch", "--quiet", "--no-tags", *options, "--end-of-options", "origin", wanted]
    subprocess.run(
        command, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"}, stdin=subprocess.DEVNULL, check=False
    )


def _meets_head(repository: Repository, ref: str) -> bool:
    try:
        return bool(repository.fork_point(ref))
    except ClaimlintError:
        return False


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _switch(name: str) -> bool:
    if _input(name) not in ("true", "false", ""):
        raise ClaimlintError(f"the input {name} is {_input(name)!r}, and must be true or false")
    return _input(name) == "true"


def _set_outputs(values: dict[str, object]) -> None:
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))


def _append(variable: str, text: str) -> None:
    with open(os.environ[variable], "a", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    main()
