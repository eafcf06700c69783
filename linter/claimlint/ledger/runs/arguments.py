"""What a check's arguments say: its subcommand, and how much of the project it was given."""

from __future__ import annotations

from itertools import pairwise

from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Table


def fits(word: str, glob: str) -> bool:
    """Whether `word` fits a glob in which `*` stands for any text."""
    if "*" not in glob:
        return word == glob
    first, *middle, last = glob.split("*")
    at = len(first)
    for part in middle:
        at = word.find(part, at)
        if at < 0:
            return False
        at += len(part)
    return word.startswith(first) and word.endswith(last) and at <= len(word) - len(last)


def has_any(words: Sequence[str], globs: Sequence[str]) -> bool:
    """Whether a word fits one of the globs. A glob with a space is for a flag and its value."""
    for glob in globs:
        first, spaced, rest = glob.partition(" ")
        if "*" not in first:  # most globs start with a plain flag, which is quick to rule out
            if first in words and (
                not spaced or any(a == first and fits(b, rest) for a, b in pairwise(words))
            ):
                return True
        elif any(fits(" ".join(words[i : i + 1 + bool(spaced)]), glob) for i in range(len(words))):
            return True
    return False


class Arguments:
    """The words after the program, sorted by a verifier's flag lists."""

    def __init__(self, words: Sequence[str], verifier: Table) -> None:
        self.words = words
        self.verifier = verifier
        self.operands: list[int] = []  # places of the words that are neither flags nor their values
        self.tasks: list[str] = []  # named by a flag, as in `tox -e lint,test`
        self._targets: list[str] = []
        self._filters: list[str] = []
        self._doubtful: set[int] = set()  # places after an unknown flag, which may take a value
        place = 0
        while place < len(words):
            place += self._take(place)

    def _take(self, place: int) -> int:
        """Sort the word at `place`, and say how many words that used."""
        word, verifier = self.words[place], self.verifier
        flag, joined, value = word.partition("=")
        if not word.startswith(("-", "+")) and not (joined and flag.isidentifier()):
            self.operands.append(place)
            return 1
        if not joined:
            value = "".join(self.words[place + 1 : place + 2])
        if flag in verifier.get("filter-flags", ()):
            self._filters.append(value)
        elif flag in verifier.get("target-flags", ()):
            self._targets.append(value)
        elif flag in verifier.get("task-flags", ()):
            self.tasks += value.split(",")
        elif flag not in verifier.get("value-flags", ()):
            if has_any([word], verifier.get("narrowing-flags", ())):
                self._filters.append(word)
            elif not joined and len(flag) > 3 and flag not in verifier.get("plain-flags", ()):
                self._doubtful.add(place + 1)
            return 1
        return 1 if joined else 2

    def scope(self, cwd: str) -> tuple[list[str], list[str]]:
        """The targets and the filters. Both are empty for a run of the whole project."""
        meaning = self.verifier.get("operands", "paths")
        operands = () if meaning in ("goals", "other") else self.operands
        given = [word for word in map(self._operand, operands) if word]
        if meaning == "filters":
            return self._packages(cwd), [*self._filters, *given]
        targets, filters = [], list(self._filters)
        for word in given:
            path, _, test = word.partition("::")
            if test or (meaning == "patterns" and not _looks_like_path(path)):
                filters.append(test or word)
            if test or meaning != "patterns" or _looks_like_path(path):
                targets.append(_resolve(path, cwd))
        whole = paths.resolve(".", cwd)
        return self._packages(cwd) + ([] if whole in targets else targets), filters

    def _operand(self, place: int) -> str:
        word = self.words[place]
        if word.replace(".", "").isdigit() or has_any([word], self.verifier.get("whole", ())):
            return ""
        return word if place not in self._doubtful or _looks_like_path(word) else ""

    def _packages(self, cwd: str) -> list[str]:
        whole = self.verifier.get("whole", ())
        named = [name for name in self._targets if name != "." and not has_any([name], whole)]
        return [_resolve(name, cwd) if _looks_like_path(name) and name[0] != "@" else name for name in named]


def _looks_like_path(word: str) -> bool:
    return "/" in word or "." in word or "\\" in word


def _resolve(path: str, cwd: str) -> str:
    """Without Go's `/...` and the line number of `a_spec.rb:12`. A .NET project stands for its folder."""
    if path.endswith((".csproj", ".fsproj", ".vbproj")):
        return paths.resolve(path, cwd).rpartition("/")[0]
    file, _, line = path.rpartition(":")
    return paths.resolve((file if file and line.isdigit() else path).removesuffix("...") or ".", cwd)
