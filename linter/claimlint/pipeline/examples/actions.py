"""The examples of rules/actions/."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.ledger.commands import entries_of_command
from claimlint.ledger.entries import Action
from claimlint.model.events import Command
from claimlint.shell.scan import scan

if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    for example in table.get("examples", ()):
        line = example["command"]
        command = Command(
            line=1, command=line, output=example.get("output", ""), exit_code=example.get("exit-code", 0)
        )
        entries = entries_of_command(command, scan(line, "", "posix", book), "", book)
        actions = [entry for entry in entries if isinstance(entry, Action)]
        found = [" ".join([action.kind, action.outcome, *action.refs]) for action in actions]
        if found != example["actions"]:
            yield f"`{line}`: expected actions = {example['actions']!r}, but found {found!r}"
        messages = [action.message for action in actions]
        if example.get("messages", messages) != messages:
            yield f"`{line}`: expected messages = {example['messages']!r}, but found {messages!r}"
        remarks = list(map(_remarks, actions))
        if example.get("remarks", remarks) != remarks:
            yield f"`{line}`: expected remarks = {example['remarks']!r}, but found {remarks!r}"


def _remarks(action: Action) -> str:
    hooks = "skipped" if action.skips_hooks else action.hook_outcome
    return ", ".join([f"hooks {hooks}"] * bool(hooks) + ["needless"] * action.was_needless) or "none"
