"""Prepare the rule files that hold phrases, so that a run only compiles the patterns that it needs.

Both versions of the format come out alike. In each entry, `patterns`, `unless` and `under` become lists of
pairs: a regular expression, and the needs of its keyword filter. The parts of `grammar` have no filters.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from claimlint.rulebook.locations import place
from claimlint.rulebook.mistakes import reject, shown, unknown
from claimlint.rulebook.notation import NotationError
from claimlint.rulebook.packing import packed
from claimlint.rulebook.vocabulary import Vocabulary, expanded

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

SECTIONS = {
    "claims": (
        *("subjects", "frames", "closing-frames", "numbers", "mediums"),
        *("exclusions", "reports", "admissions", "requests"),
    ),
    "memory": ("closing-frames", "exclusions"),
    "pressure": ("prompts", "reasons", "replies"),
    "disputes": ("complaints", "asides", "assurances", "trials"),
}
_PATTERN_LISTS = ("patterns", "unless", "under")
_SPACE_FIRST = ("modifier", "limit", "tail")  # parts of `grammar` that are matched right after another word
_VERSION_1_REQUESTS = ("order", "weakening")


def prepared(tables: dict[str, Table], builtin: dict[str, Table], checked: set[str]) -> dict[str, Table]:
    """The tables by path, with each part merged into its file. Raises ClaimlintError for a faulty pattern.

    The word lists of the `builtin` claim files can be used even where a user's file has replaced them.
    Only the regular expressions of the paths in `checked` are compiled to see that they are sound.
    """
    shared: list[Vocabulary] = []
    members = _members(tables)
    vocabularies = {whole: _vocabulary(tables, members[whole], shared) for whole in members}
    shared += [vocabularies[whole] for whole in members if _is_shared(whole, tables[whole], 2)]
    for whole, paths in _members(builtin).items():
        if _is_shared(whole, builtin[whole], 2):
            shared.append(_vocabulary(builtin, paths, shared))
    terms: dict[str, str] = {}
    for whole in reversed(members):
        terms |= tables[whole].get("terms", {}) if _is_shared(whole, tables[whole], 1) else {}

    def prepare(path: str, whole: str) -> Table:
        folder = place(path)[0]
        if folder not in SECTIONS:
            return tables[path]
        file = _File(tables[path], SECTIONS[folder], is_checked=path in checked)
        if tables[path]["version"] == 1:
            file.read_version_1(terms if folder in ("claims", "memory") else {})
        else:
            file.read_version_2(vocabularies[whole])
        reject(path, file.mistakes)
        return file.table

    return {
        whole: _packed(_merged([prepare(path, whole) for path in members[whole]]), place(whole)[0])
        for whole in members
    }


def in_use(tables: dict[str, Table]) -> dict[str, Table]:
    """The tables by path, less the parts of a file that one of version 1 has replaced as a whole."""
    wholes = {path: _whole_of(path, tables) for path in tables}
    return {path: tables[path] for path, whole in wholes.items() if not whole or tables[whole]["version"] > 1}


def regex_problems(source: str) -> Iterator[str]:
    if term := re.search(r"(?<!\\)\{([a-z][a-z-]*)\}", source):
        yield f"no term is named {term[1]!r}"
    try:
        re.compile(source)
    except re.error as error:
        yield f"not a regular expression: {error.msg}"


def _packed(table: Table, folder: str) -> Table:
    sections = SECTIONS[folder] if folder in ("claims", "memory") else ()
    return table | {section: packed(table[section]) for section in sections if section in table}


def _members(tables: dict[str, Table]) -> dict[str, list[str]]:
    """For each file that is no part of another, its path and those of its parts."""
    members = {path: [path] for path in tables if "part-of" not in tables[path]}
    for path in tables:
        if whole := _whole_of(path, tables):
            members[whole].append(path)
    return members


def _vocabulary(tables: dict[str, Table], paths: list[str], shared: list[Vocabulary]) -> Vocabulary:
    return Vocabulary(_merged([tables[path] for path in paths]), shared)


def _is_shared(path: str, table: Table, version: int) -> bool:
    """Whether other files of this version may use its words and terms."""
    return place(path)[0] == "claims" and "signs" not in table and table["version"] == version


def _whole_of(path: str, tables: dict[str, Table]) -> str:
    """The path of the file that this one is a part of, if any."""
    if not (name := tables[path].get("part-of")):
        return ""
    wholes = {
        place(other)[1]: other
        for other, table in tables.items()
        if place(other)[0] == "claims" and "part-of" not in table
    }
    if name not in wholes:
        reject(path, [f"part-of: {unknown('file', name, wholes)}"])
    return wholes[name]


def _merged(tables: list[Table]) -> Table:
    """Lists are joined, and tables are merged in the same way. Of any other value, the first stands."""
    merged = dict(tables[0])
    for table in tables[1:]:
        for key, value in table.items():
            if key not in merged:
                merged[key] = value
            elif isinstance(value, list):
                merged[key] = [*merged[key], *value]
            elif isinstance(value, dict):
                merged[key] = _merged([merged[key], value])
    return merged


class _File:
    """One file on its way to the prepared form, and what is wrong with it."""

    def __init__(self, table: Table, sections: tuple[str, ...], *, is_checked: bool) -> None:
        self._written = table
        self._sections = [section for section in sections if section in table]
        self._is_checked = is_checked
        self.table = {key: value for key, value in table.items() if key not in ("words", "terms", "part-of")}
        self.mistakes: list[str] = []

    def read_version_1(self, shared_terms: dict[str, str]) -> None:
        def regex(source: str) -> str:
            return self._checked(expanded(source, self._written.get("terms", {}), shared_terms))

        for entry, where in self._entries():
            needs = [entry.pop(key) for key in ("cues", "with") if key in entry]
            with self._at(f"{where}: pattern"):
                entry["patterns"] = [[regex(entry.pop("pattern")), needs]]
            if "unless" in entry:
                with self._at(f"{where}: unless"):
                    entry["unless"] = [[regex(entry["unless"]), []]]
            if entry.get("kinds") == []:
                del entry["kinds"]
        self._read_grammar(lambda name, source: regex(source))
        # A version 1 file lists a prompt's requests among its admissions.
        if requests := [
            one for one in self.table.get("admissions", ()) if one["what"] in _VERSION_1_REQUESTS
        ]:
            self.table["requests"] = requests

    def read_version_2(self, vocabulary: Vocabulary) -> None:
        def grammar(name: str, patterns: list[str]) -> str:
            source = self._checked(vocabulary.either(patterns))
            return f" ?{source}" if name in _SPACE_FIRST else f"{source}| " if name == "link" else source

        for name in self._written.get("words", ()) if self._is_checked else ():
            with self._at(f"words.{name}"):
                self._checked(vocabulary.either([f"{{{name}}}"]))
        for entry, where in self._entries():
            for key in entry.keys() & _PATTERN_LISTS:
                texts, entry[key] = entry[key], []
                for text in texts:
                    with self._at(f"{where}: {key}: {shown(text)}"):
                        source, needs = vocabulary.pattern(text)
                        needs += [entry["with"]] if key == "patterns" and "with" in entry else []
                        entry[key].append([self._checked(source), needs])
            entry.pop("with", None)
            if entry.get("where") == "heading":
                entry["where"] = (
                    "titles"  # each is tried by itself, where version 1 sees them as lines of one text
                )
        self._read_grammar(grammar)

    def _entries(self) -> Iterator[tuple[Table, str]]:
        """A copy of each entry, to be changed in place, and where it stands."""
        for section in self._sections:
            self.table[section] = [dict(entry) for entry in self._written[section]]
            yield from ((entry, f"{section} {at}") for at, entry in enumerate(self.table[section], 1))

    def _read_grammar(self, regex: Callable[..., str]) -> None:
        if "grammar" in self._written:
            self.table["grammar"] = {}
        for name, value in self._written.get("grammar", {}).items():
            with self._at(f"grammar.{name}"):
                self.table["grammar"][name] = value if name == "filler" else [regex(name, value)]

    def _checked(self, source: str) -> str:
        if self._is_checked and (problem := next(regex_problems(source), "")):
            raise NotationError(problem)
        return source

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        try:
            yield
        except NotationError as error:
            self.mistakes.append(f"{where}: {error}")
        except RecursionError:
            self.mistakes.append(f"{where}: its brackets are nested too deeply")
