"""Describe rules in Markdown that also reads well on a terminal. Run as a module, it writes the reference."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from claimlint.model.report import LEVELS
from claimlint.rulebook.book import is_rule
from claimlint.rulebook.locations import in_force, place
from claimlint.rulebook.tables import read_table

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_INTRODUCTION = """\
# Rules

<!-- Generated from the files under rules/. Change those, then run `tox -e docs`. -->

`claimlint rules list` and `claimlint rules show ID` give the same facts for the rules in force, your own
included. [Configuration](configuration.md) says how to change a level, switch a rule off or add one."""

_ON_DOUBTS = """\
## Doubts

When the log cannot settle a claim, the verdict is `unknown`, which is never a finding. `explain` and the JSON
name the first of these doubts that holds. Their conditions are in [`rules/doubts/`](../rules/doubts)."""

_HOOK_EFFECTS = {"block": "sends the agent back", "warn": "tells the user"}
_VERBS = {
    "user": "user says",
    "say": "agent says",
    "run": "agent runs",
    "edit": "agent edits",
    "tool": "agent calls",
    "delegate": "agent asks",
    "gap": "log skips",
}


def whole_rules(user_files: list[str]) -> dict[str, Table]:
    """The rules in force by id, each with its examples and the `path` of its file."""
    tables = ({**read_table(path), "path": path} for path in in_force(user_files))
    return {table["id"]: table for table in tables if is_rule(table)}


def by_gravity(rules: dict[str, Table]) -> list[Table]:
    """Errors first."""
    return sorted(rules.values(), key=lambda rule: (LEVELS.index(rule["level"]), rule["id"]))


def reference() -> str:
    """The page on the built-in rules."""
    rules = by_gravity(whole_rules([]))
    rows = [f"| [`{rule['id']}`](#{rule['id']}) | {rule['level']} | {rule['summary']} |" for rule in rules]
    index = "\n".join(["| rule | level | finds |", "|---|---|---|", *rows])
    return "\n\n".join([_INTRODUCTION, index, *map(describe, rules), *_doubts()]) + "\n"


def _doubts() -> Iterator[str]:
    yield _ON_DOUBTS
    for table in (read_table(path) for path in in_force([]) if place(path)[0] == "doubts"):
        rows = [f"| `{doubt['id']}` | {doubt['description']} |" for doubt in table["doubts"]]
        yield "\n".join([f"### {table['title']}", "", "| doubt | holds when |", "|---|---|", *rows])


def describe(rule: Table) -> str:
    """One rule's section."""
    facts = f"Level: {rule['level']}."
    if hook := rule.get("hook"):
        facts += f" In the hook: {_HOOK_EFFECTS.get(hook, hook)}."
    parts = [f"## {rule['id']}", rule.get("summary"), facts, rule.get("description", "").strip()]
    if advice := rule.get("advice"):
        parts.append(fill(f"**What to do:** {advice}", 110, break_on_hyphens=False))
    for finds, heading in ((True, "Reported:"), (False, "Not reported:")):
        if example := next(
            (one for one in rule.get("examples", ()) if bool(one.get("finds")) is finds), None
        ):
            parts += [heading, "\n".join(f"    {line}".rstrip() for line in _told(example))]
    return "\n\n".join(filter(None, parts))


def _told(example: Table) -> Iterator[str]:
    """A line for each step, led by its verb, with its other keys beneath it."""
    for step in example.get("story") or [{key: example[key] for key in example if key != "finds"}]:
        for position, (key, value) in enumerate(sorted(step.items(), key=lambda item: item[0] not in _VERBS)):
            label = f"  {key}" if position else _VERBS.get(key, key)
            text = value.strip("\n") if isinstance(value, str) else str(value).lower()
            for line in text.split("\n"):
                yield f"{label:12} {line}"
                label = ""


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), "utf-8", newline="\n")
