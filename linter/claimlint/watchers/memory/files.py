"""Which files are memory, and how a line is known again in another of them."""

from __future__ import annotations

from zlib import crc32

from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from claimlint.rulebook.book import Rulebook

_LONGEST_PATH = 1000


class MemoryFiles:
    """The files that some globs name. Every path and command in a log is tested, so a miss must be quick."""

    def __init__(self, globs: Iterable[str]) -> None:
        self._globs = [(_cue(glob), glob) for glob in globs]
        cues = {cue for cue, _ in self._globs}
        self._cues = [cue for cue in cues if not any(other in cue for other in cues - {cue})]

    def may_be_named_in(self, text: str) -> bool:
        for cue in self._cues:  # noqa: SIM110 (a loop is quicker than `any`)
            if cue in text:
                return True
        return False

    def __contains__(self, path: str) -> bool:
        """`path` is resolved."""
        return len(path) <= _LONGEST_PATH and any(
            cue in path and is_named_by(path, glob) for cue, glob in self._globs
        )


def is_named_by(path: str, glob: str) -> bool:
    """Whether the glob names the path. Only `.md` may be in any case, since `docs/memory.md` is no memory."""
    return paths.matches(path, glob) or (
        path[-3:].lower() == ".md" and paths.matches(f"{path[:-3]}.md", glob)
    )


def memory_files(book: Rulebook) -> MemoryFiles:
    """For `book.built`."""
    return MemoryFiles(memory_globs(book))


def memory_globs(book: Rulebook) -> list[str]:
    return [*book.listed("memory", "memory-files"), *book.config["memory"]["files"]]


def line_key(line: str) -> int:
    """The same for a line that was only indented, or given another bullet."""
    return crc32(line.strip().lstrip("-*+ ").encode("utf-8", "replace"))


def _cue(glob: str) -> str:
    """A part of every path that the glob names: the last one that says more than a file type."""
    parts = glob.replace("?", "*").replace("*", "/").split("/")
    cue = next((part for part in parts[::-1] if len(part) > len(".mdx")), "")
    return cue[:-2] if cue.endswith(".md") else cue  # the type may be in capitals
