"""The files under rules/claims/, and which of them apply to a text."""

from __future__ import annotations

from claimlint.claims.matching import Entries, Filters, words_of
from claimlint.rulebook.packing import unpacked
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

    from claimlint.rulebook.book import Rulebook, Table

OUTPUT_FRAMES = "output-frames"


class Grammar:
    """Every language that a text is written in, as one. Logs mix them, even within a sentence."""

    def __init__(self, files: dict[str, Table]) -> None:
        self._files = files
        self._sections: dict[str, Entries] = {}
        self._reports: dict[str, list[Table]] = {}
        self._parts: dict[tuple[str, str], re.Pattern[str]] = {}
        self._signs = {name: Filters([[file["signs"]]]) for name, file in files.items() if "signs" in file}
        self.filler = {word for file in files.values() for word in file.get("grammar", {}).get("filler", ())}

    def section(self, name: str) -> Entries:
        """The entries of all the languages, such as their `frames`. Each names its `file`.

        The frames that introduce a block of output are set apart, as only a text with a block needs them.
        """
        if name not in self._sections:
            self._sections[name] = Entries(
                {**entry, "file": file}
                for file, table in self._files.items()
                for entry in unpacked(table.get("frames" if name == OUTPUT_FRAMES else name, ""))
                if (entry.get("shows") == "output") == (name == OUTPUT_FRAMES)
            )
        return self._sections[name]

    def reports(self, file: str) -> list[Table]:
        """The tests that the frames of a file must pass to count as plain reports."""
        if file not in self._reports:
            self._reports[file] = unpacked(self._files[file].get("reports", ""))
        return self._reports[file]

    def is_check_without_subjects(self, kind: str) -> bool:
        """Whether only whole frames say that a check of this kind passes, as with most house rules."""
        abouts = (file.get("kinds", {}).get(kind, {}).get("about") for file in self._files.values())
        return "check" in abouts and all(one["kind"] != kind for one in self.section("subjects").all)

    def shows_other_language(self, file: str, lowered: str) -> bool:
        """Whether a part of the text holds a sign of a language other than that of `file`."""
        others = (signs for name, signs in self._signs.items() if name != file)
        return any(signs.passed_by(lowered, words_of(lowered)) for signs in others)

    def part(self, name: str, shape: str = "{}") -> re.Pattern[str]:
        """One entry of `[grammar]`, from all the languages, set into `shape`."""
        slot = name, shape
        if slot not in self._parts:
            grammars = (file.get("grammar", {}) for file in self._files.values())
            either = "|".join(source for grammar in grammars for source in grammar.get(name, ()))
            self._parts[slot] = compiled(shape.format(f"(?:{either or '(?!)'})"))
        return self._parts[slot]


class Languages:
    def __init__(self, book: Rulebook) -> None:
        self._files = book.folders.get("claims", {})
        self._signs = Filters([[file["signs"]] if "signs" in file else [] for file in self._files.values()])
        self._grammars: dict[int, Grammar] = {}
        self.kinds: dict[str, Table] = {
            name: kind for file in self._files.values() for name, kind in file.get("kinds", {}).items()
        }

    def grammar(self, lowered: str, words: set[str]) -> Grammar:
        """The files whose signs the text shows, and those that need none."""
        shown = self._signs.passed_by(lowered, words)
        if shown not in self._grammars:
            files = {name: file for at, (name, file) in enumerate(self._files.items()) if shown >> at & 1}
            self._grammars[shown] = Grammar(files)
        return self._grammars[shown]
