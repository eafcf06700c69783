"""The examples of rules/memory/."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from claimlint.engine.conditions import PLACEHOLDER
from claimlint.pipeline.examples.stories import MEMORY_FILE, ROOT, judge_story, with_every_rule, with_memory
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.wording import SECTIONS
from claimlint.watchers.memory.files import memory_files
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.structure import Tree, flaws

if TYPE_CHECKING:
    from claimlint.model.results import FileReport
    from claimlint.rulebook.book import Table

_PLACEHOLDERS = {
    "verdict": ("reason",),
    "link": ("path",),
    "longer-than": ("limit", "cut"),
    "unlisted-in": ("path", "index"),
    "body-overturns": ("field", "value"),
    "cites-removed-path": ("path", "fate"),
}
_PATTERN_KEYS = ("past", "pattern", "unless", "body", "field")


class _ExampleTree(Tree):
    root = ROOT

    def __init__(self, example: Table) -> None:
        self.gone = {f"{ROOT}/{path}": "" for path in example.get("deleted", ())}
        self._texts = {f"{ROOT}/{path}": text for path, text in example.get("beside", {}).items()}

    def lacks(self, path: str) -> bool:
        return path not in self._texts

    def page(self, path: str) -> Page | None:
        return None if self.lacks(path) else Page(path, self._texts[path])


def problems(table: Table, book: Rulebook) -> Iterator[str]:
    for fact in table.get("when", ()):
        known = _PLACEHOLDERS[fact]
        for name in re.findall(PLACEHOLDER, table["message"] + table["help"]):
            if name not in known:
                yield f"unknown placeholder {name!r}; choose from {', '.join(known)}"
    for key, pattern in _patterns(table):
        try:
            re.compile(pattern)
        except re.error as error:
            yield f"{key}: {pattern!r} is no regular expression: {error}"


def _patterns(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        names = value.keys() - {"examples", *SECTIONS["memory"]}  # the rulebook has checked those sections
        yield from (found for name in sorted(names) for found in _patterns(value[name], name))
    elif isinstance(value, list):
        yield from (found for item in value for found in _patterns(item, key))
    elif isinstance(value, str) and key in _PATTERN_KEYS:
        yield key, value


def failures(table: Table, book: Rulebook) -> Iterator[str]:
    book = with_every_rule(book)
    for number, example in enumerate(table.get("examples", ()), 1):
        for key, found in _outcome(table, example, book).items():
            if example.get(key, found) != found:
                yield f"example {number}: wanted {key} = {example[key]!r}, got {found!r}"


def _outcome(table: Table, example: Table, book: Rulebook) -> Table:
    path = example.get("file", MEMORY_FILE)
    if "story" in example:
        report = _told(example["story"], path, book)
        return {"finds": any(finding.rule == table.get("id") for finding in report.findings)}
    text = example.get("text", "") * example.get("times", 1)
    page = Page(f"{ROOT}/{path}", text)
    report = _told([{"edit": "shop/price.py"}, {"remember": text}], path, book)
    return {
        "finds": any(f.rule == table.get("id") for f in flaws(page, path, "", _ExampleTree(example), book)),
        "is-memory": page.path in book.built(memory_files),
        "verdicts": [f"{judgement.kind} {judgement.verdict}" for judgement in report.judgements],
    }


def _told(story: list[Table], path: str, book: Rulebook) -> FileReport:
    return judge_story(with_memory(story, path), book)
