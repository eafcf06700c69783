"""The rules that need no log: on an index and its links, on front matter, and on cited paths."""

from __future__ import annotations

import os
import posixpath

from claimlint.engine.conditions import filled
from claimlint.engine.statements import fingerprint
from claimlint.model.results import Finding
from claimlint.support import paths
from claimlint.support.errors import ClaimlintError
from claimlint.support.patterns import compiled
from claimlint.support.text import read_text
from claimlint.watchers.memory.front_matter import overturned
from claimlint.watchers.memory.page import Page
from claimlint.watchers.memory.rules import rules_on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.watchers.memory.page import Flaw

_CODE = r"`[^`]{1,300}`"
_LINK = (
    r"""(?i)\]\((?:<([^<>#]{1,300}\.md)(?:#[^<>]{0,200})?>|([^()<>#]{1,300}\.md)(?:[# ][^()]{0,200})?)\)"""
)
_CITED = r"(?<![\w./-])(?:\./)?([\w.-]{1,100}+(?:/[\w.@\[\]-]{1,100}+){0,20}+)"
_UNDECODED = "\ufffd"  # stands for a byte of another encoding, so the name that was meant is not known
_LONGEST_QUOTE = 200
_MOST_NAMED = 3


class Tree:
    """The files around a page, by their resolved paths. This one is the disk, with no change in view."""

    root = ""  # of the repository, where one is known

    def __init__(self) -> None:
        self.gone: dict[str, str] = {}  # what the change deletes or renames, with its new path if it has one

    def lacks(self, path: str) -> bool:
        return not os.path.exists(on_disk(path))

    def page(self, path: str) -> Page | None:
        try:
            return Page(path, read_text(on_disk(path)))
        except ClaimlintError:
            return None


def on_disk(path: str) -> str:
    """Undoes what `paths.resolve` does to a drive letter."""
    is_on_drive = os.name == "nt" and path[:1] == path[2:3] == "/"
    return f"{path[1]}:{path[2:]}" if is_on_drive else os.path.expanduser(path)


def flaws(page: Page, shown: str, key: str, tree: Tree | None, book: Rulebook) -> list[Finding]:
    """What the change to a page, or to the files around it, brings in. A log shows no `tree`."""
    findings = []
    for rule in rules_on(page, book):
        is_of_page = "longer-than" in rule["when"] or "unlisted-in" in rule["when"]
        for row, words in _meeting(rule["when"], page, tree):
            if not page.suppresses(rule["id"], None if is_of_page else row):
                quote = "" if "unlisted-in" in rule["when"] else page.rows[row].strip()[:_LONGEST_QUOTE]
                mark = fingerprint(rule["id"], key, *(() if is_of_page else (quote, *words.values())))
                finding = Finding(
                    rule=rule["id"],
                    level=rule["level"],
                    message=filled(rule["message"], words),
                    help=filled(rule["help"], words),
                    path=shown,
                    line=row + 1,
                    quote=quote,
                    fingerprint=mark,
                )
                findings.append(finding)
    return findings


def _meeting(when: Table, page: Page, tree: Tree | None) -> Iterator[Flaw]:
    if "longer-than" in when:
        yield from _overflow(when["longer-than"], page)
    elif "body-overturns" in when:
        yield from overturned(when["body-overturns"], page)
    elif tree and "link" in when:
        yield from _dead_links(page, tree)
    elif tree and "unlisted-in" in when:
        yield from _orphan(when["unlisted-in"], page, tree)
    elif tree and tree.gone and "cites-removed-path" in when:
        yield from _stale_paths(when["cites-removed-path"], page, tree)


def _links(page: Page) -> Iterator[tuple[int, str]]:
    """The relative links to Markdown files."""
    for line in page.spoken():
        if "](" in line.text:
            for angled, plain in compiled(_LINK).findall(compiled(_CODE).sub("", line.text)):
                target = (angled or plain).strip()
                if ":" not in target and not target.startswith(("/", "~", "$")):
                    yield line.row, target


def _dead_links(page: Page, tree: Tree) -> Iterator[Flaw]:
    folder = posixpath.dirname(page.path)
    for row, target in _links(page):
        path = paths.resolve(target, folder)
        # Memory is often copied without the project around it.
        is_in_view = paths.is_inside(path, tree.root or folder)
        if is_in_view and (row in page.added or path in tree.gone) and tree.lacks(path):
            from urllib.parse import unquote

            name = unquote(target)
            if _UNDECODED not in name and tree.lacks(paths.resolve(name, folder)):
                yield row, {"path": target}


def _overflow(limits: Table, page: Page) -> Iterator[Flaw]:
    if len(page.text) <= len(page.before):
        return  # a change that shortens an index must never be refused for its length
    size = 0
    for row, line in enumerate(page.rows):
        size += len(line.encode("utf-8", "replace")) + bool(row)
        if line.strip() and (row >= limits["lines"] or size > limits["bytes"]):
            limit = f"{limits['lines']} lines" if row >= limits["lines"] else f"{limits['bytes']:,} bytes"
            yield row, {"limit": limit, "cut": _cut_off(page, row)}
            return


def _cut_off(page: Page, first: int) -> str:
    """As in: lines 201 to 230 (deploys.md, billing.md and 4 more)."""
    last = page.text.rstrip().count("\n") + 1
    span = f"lines {first + 1} to {last}" if last > first + 1 else f"line {last}"
    names = [target for row, target in _links(page) if row >= first]
    names = names or [
        line.lstrip("# ").partition(" (")[0][:60] for line in page.body[first:] if line.startswith("#")
    ]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return f"{span} ({', '.join(names[:_MOST_NAMED])}{more})" if names else span


def _orphan(index_name: str, page: Page, tree: Tree) -> Iterator[Flaw]:
    folder, name = posixpath.split(page.path)
    stem, spellings = posixpath.splitext(name)[0], (index_name, index_name.replace(".md", ".MD"))
    if name in spellings:
        return
    index = tree.page(f"{folder}/{spellings[0]}") or tree.page(f"{folder}/{spellings[1]}")
    if not index or stem in index.text or (page.before and stem not in index.before):
        return
    if not name.isascii() and any(_UNDECODED in target for _, target in _links(index)):
        return
    # An index that holds its content itself makes no promise to list its neighbours.
    if any("/" not in target.removeprefix("./") for _, target in _links(index)):
        yield 0, {"path": name, "index": index_name}


def _stale_paths(condition: Table, page: Page, tree: Tree) -> Iterator[Flaw]:
    linked = {(row, target.removeprefix("./")) for row, target in _links(page)}
    for line in page.spoken():
        for cited in dict.fromkeys(word.rstrip(".") for word in compiled(_CITED).findall(line.text)):
            path = f"{tree.root}/{cited}"
            if path in tree.gone and ("/" in cited or "." in cited) and (line.row, cited) not in linked:
                setting = "\n".join([*line.under, line.text]).lower().replace(cited.lower(), "")
                if not compiled(condition["unless"]).search(setting[:2000]):
                    moved = paths.relative(tree.gone[path], tree.root)
                    yield line.row, {"path": cited, "fate": f"renames to {moved}" if moved else "deletes"}
