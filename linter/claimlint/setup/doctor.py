"""Whether the installed hook would really stop a false claim."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from claimlint.hook.faults import faults_path, recorded_faults
from claimlint.hook.overdue import collect_overdue
from claimlint.hook.policy import action
from claimlint.model.events import BLOCK_MARKER
from claimlint.pipeline.load import load_rulebook
from claimlint.rulebook.locations import CONFIG
from claimlint.setup import shells
from claimlint.setup.clients import TIMEOUT_SECONDS, Site, all_sites
from claimlint.setup.command import hook_command, is_portable, is_safe_to_try, words_of
from claimlint.setup.features import STOP
from claimlint.setup.settings import Settings
from claimlint.support.errors import ClaimlintError
from claimlint.support.folders import cache_folder

_RECENT = timedelta(days=7)
_CLAIM = "All tests pass."
_SAMPLE = (
    ("user", "Fix the tests."),
    (
        "assistant",
        [{"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "pytest | tail -1"}}],
    ),
    ("user", [{"type": "tool_result", "tool_use_id": "1", "content": "1 failed, 8 passed in 0.12s"}]),
    ("assistant", _CLAIM),
)


class Check(NamedTuple):
    name: str
    result: Literal["ok", "warning", "failed"]
    detail: str


def examine() -> list[Check]:
    return [_config(), _cache(), *_sites(), *_faults()]


def _config() -> Check:
    try:
        book = load_rulebook()
    except ClaimlintError as error:
        return Check("config", "failed", f"{error}. The hook does nothing here until this is mended")
    source = book.config_path or "the defaults"
    if not any(book.enabled(rule) and action(rule, book) == "block" for rule in book.rules()):
        return Check("config", "warning", f"{source}: no rule blocks")
    return Check("config", "ok", source)


def _cache() -> Check:
    try:
        os.makedirs(cache_folder(), 0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError as error:
        return Check("cache", "warning", f"{cache_folder()}: {error.strerror}. Every call will be slow")
    return Check("cache", "ok", cache_folder())


def _sites() -> Iterator[Check]:
    commands: dict[str, set[str]] = {}
    for site in all_sites():
        try:
            settings = Settings(site)
        except ClaimlintError as error:
            yield Check(str(site), "failed", str(error))
            continue
        if site.client.name == "claude" and settings.values.get("disableAllHooks"):
            yield Check(str(site), "failed", f"{site.settings} sets disableAllHooks")
        own = {hook.command for hook in settings.hooks() if hook.event in STOP.events[site.client.name]}
        yield from (_trial(site, command) for command in sorted(own))
        if (site.scope == "project" or shells.ON_WINDOWS) and not all(map(is_portable, own)):
            again = f"claimlint install --agent {site.client.name} --scope {site.scope}"
            yield Check(str(site), "warning", f"the command fails in Windows PowerShell: run `{again}`")
        if settings.has_plugin:
            own.add("the plugin")
            yield _trial(site, hook_command(site._replace(scope="project")))._replace(name=f"{site} plugin")
        if own:
            commands.setdefault(site.client.title, set()).update(own)
        if own and site.client.reminder:
            yield Check(str(site), "warning", site.client.reminder)
    for title, found in commands.items():
        if len(found) > 1:
            yield Check(title, "warning", "the hook is set up more than once, so it will speak twice")
    if not commands:
        yield Check("hook", "failed", "not installed: run `claimlint install`")


def _trial(site: Site, command: str) -> Check:
    """Run the hook on a false claim. Others write a project's settings, so those may run only claimlint."""
    program, shell = words_of(command)[0], shells.shell_of(site.client.name)
    if site.scope != "user" and not is_safe_to_try(command):
        return Check(str(site), "warning", f"not tried, since `{command}` may run another program")
    try:
        problem = _problem_with([*shell, command])
    except (OSError, subprocess.TimeoutExpired) as error:
        problem = str(error)
    tried = f"`{command}`, run by {Path(shell[0]).stem},"
    if not problem:
        return Check(str(site), "ok", f"{tried} blocked a false sample claim")
    if not shutil.which(os.path.expanduser(os.path.expandvars(program))):
        return Check(str(site), "failed", f"cannot find {program}: put it on PATH, or install the hook again")
    return Check(str(site), "failed", f"{tried} let a false sample claim through: {problem}")


def _problem_with(program: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "sample.jsonl")
        records = ({"type": role, "message": {"role": role, "content": content}} for role, content in _SAMPLE)
        log.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        Path(folder, CONFIG).touch()  # the user's config may rightly turn blocking off
        event = {"hook_event_name": "Stop", "transcript_path": str(log), "last_assistant_message": _CLAIM}
        done = subprocess.run(
            program,
            input=json.dumps({**event, "cwd": folder}),
            cwd=folder,
            env={**os.environ, "XDG_CACHE_HOME": folder},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    if done.stdout.startswith(f'{{"decision": "block", "reason": "{BLOCK_MARKER}'):
        return f"it exited with {done.returncode}" if done.returncode else ""
    return (done.stderr.strip() or done.stdout.strip() or "it printed nothing").splitlines()[-1]


def _faults() -> Iterator[Check]:
    collect_overdue()
    since = (datetime.now(UTC) - _RECENT).isoformat()
    recent = [fault for fault in recorded_faults() if fault["time"] >= since]
    for fault in recent:
        yield Check("fault", "warning", f"{fault['time']} {fault['event'] or 'hook'}: {fault['cause']}")
    if not recent:
        yield Check("faults", "ok", f"none in {_RECENT.days} days ({faults_path()})")
