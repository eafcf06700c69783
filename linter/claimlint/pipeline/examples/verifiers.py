"""The examples of rules/verifiers/."""

from __future__ import annotations

from collections.abc import Iterator

from claimlint.ledger.entries import Run
from claimlint.ledger.runs import runs_of
from claimlint.model.events import Command
from claimlint.rulebook.book import Rulebook
from claimlint.shell.scan import scan
from claimlint.support.paths import relative
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_PROJECT = "/project"
_NEEDED_GROUPS = {"banners": "command", "headings": "task", "ticks": "check"}


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    """A sentence for each name that leads nowhere, and each pattern that lacks the group that it is for."""
    known = {entry["id"]: entry for entry in book.listed("verifiers", "verifiers")}
    for verifier in table.get("verifiers", ()):
        models = [verifier["like"]] if "like" in verifier else []
        for name in (*models, *verifier.get("fails-with", ()), *verifier.get("replaces", ())):
            if name not in known:
                yield f'verifier "{verifier["id"]}": no verifier has the id "{name}"'
        if _leads_in_a_circle(verifier, known):
            yield f'verifier "{verifier["id"]}": `like` leads in a circle'
    for key, group in _NEEDED_GROUPS.items():
        for rule in table.get("general", {}).get(key, ()):
            if group not in compiled(rule.get("match", "")).groupindex:
                yield f"general.{key}: each `match` needs the group (?P<{group}>...)"


def _leads_in_a_circle(verifier: Table, known: dict[str, Table]) -> bool:
    for _ in known:
        if "like" not in verifier:
            return False
        verifier = known.get(verifier["like"], {})
    return "like" in verifier


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    """A sentence for each example that does not give the runs that it lists."""
    for example in table.get("examples", ()):
        runs = _runs(example, book)
        if len(runs) != len(example["runs"]):
            found = ", ".join(f"{run.tool or 'a program'} ({run.outcome})" for run in runs) or "none"
            yield f"`{example['command']}` should give {len(example['runs'])} run(s), but gives: {found}"
            continue
        wrong = [
            f"{key} should be {wanted!r}, but is {_field(run, key)!r}"
            for run, expected in zip(runs, example["runs"], strict=True)
            for key, wanted in expected.items()
            if _field(run, key) != wanted
        ]
        if wrong:
            yield f"`{example['command']}`: {'; '.join(wrong)}"


def _runs(example: Table, book: Rulebook) -> list[Run]:
    state = example.get("state", "finished")
    command = Command(
        line=1,
        command=example["command"],
        output=example.get("output", "").rstrip("\n"),
        exit_code=example.get("exit", 0 if state == "finished" else None),
        state=state,
        cut=example.get("cut", False),
        cwd=_PROJECT,
        shell=example.get("shell", "posix"),
    )
    return runs_of(command, scan(command.command, command.cwd, command.shell, book), book)


def _field(run: Run, key: str) -> object:
    """A field as an example writes it: with hyphens, lists and relative paths."""
    value = getattr(run, "may_run_checks" if key == "opaque" else key.replace("-", "_"))
    if key == "targets":
        return [relative(target, _PROJECT) for target in value]
    if key == "log-file":
        return relative(value, _PROJECT)
    return list(value) if isinstance(value, tuple) else value
