"""Telling code from comments in a piece of a source file, which may start and end anywhere."""

from __future__ import annotations

from re import escape

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook, Table

_LONGEST_STAMP = 10


class Syntax:
    """How one group of files writes strings and comments."""

    def __init__(self, group: Table, book: Rulebook) -> None:
        self.known = "comments" in group
        self.indented = group.get("indented", False)
        self.directives: list[str] = book.listed("files", "directives")
        self.lint_directives: list[str] = book.listed("files", "lint-directives")
        self.stamps: list[str] = book.listed("files", "stamps")
        self.quotes = tuple(group.get("quotes", ('"', "'")))
        self.docstrings = tuple(group.get("docstrings", ()))
        self.line_marks = tuple(group.get("comments", ()))
        blocks = group.get("block-comments", ())
        self.marks = (*self.line_marks, *self.docstrings, *(start for start, _ in blocks))
        parts = [_string_pattern(quote) for quote in self.quotes]
        parts += [rf"{escape(start)}.*?(?:{escape(end)}|\Z)" for start, end in blocks]
        # A mark inside a word is something else: `https://`, `$#`, `a#b`.
        parts += [rf"{mark}(?<![^\s;,(){{}}]{mark})[^\n]*" for mark in map(escape, self.line_marks)]
        self._pattern = f"(?s)({'|'.join(parts) or '(?!)'})"

    def code_of(self, text: str) -> str:
        """The text without its comments and with its strings emptied."""
        return self._pieces(text)[0] if self.known else text

    def without_comments(self, text: str) -> str:
        """The text with its strings as they are."""
        if not self.known:
            return text
        split = compiled(self._pattern).split(text)
        return "".join(
            piece for at, piece in enumerate(split) if at % 2 == 0 or piece.startswith(self.quotes)
        )

    def changed_strings(self, old: str, new: str) -> list[tuple[str, str, str, str]]:
        """Each string that differs, as the code before it on its line, both its texts, and the code after it.

        Empty unless the code around the strings is the same.
        """
        if not self.known or self._plainly_differ(old, new, (*self.marks, *self.quotes)):
            return []
        (old_code, old_strings, _), (new_code, new_strings, _) = self._pieces(old), self._pieces(new)
        if len(old_strings) != len(new_strings) or not self._same_code(old_code, new_code):
            return []
        around = new_code.split('""')
        return [
            (around[at].rstrip().rpartition("\n")[2], before, after, around[at + 1].partition("\n")[0])
            for at, (before, after) in enumerate(zip(old_strings, new_strings, strict=True))
            if before != after
        ]

    def holds_lint_directive(self, text: str) -> bool:
        return any(map(text.__contains__, self.marks)) and any(map(text.__contains__, self.lint_directives))

    def is_cosmetic(self, old: str, new: str, heed_lint: bool = True) -> bool:
        """Whether two texts differ only in comments, docstrings, blank lines, layout or a stamp.

        A comment such as `// nolint` is more than a comment, unless `heed_lint` is false.
        """
        if abs(len(old) - len(new)) < _LONGEST_STAMP and self._unstamped(old) == self._unstamped(new):
            return True
        if not self.known:
            return old.strip() == new.strip()
        if "/*" in self.marks and _starts_in_block_comment(old) and _starts_in_block_comment(new):
            old, new = f"/*{old}", f"/*{new}"
        if self.docstrings and _only_sentences_differ(old, new):
            return True
        if self._plainly_differ(old, new, self.marks):
            return False
        old_code, old_strings, old_comments = self._pieces(old)
        new_code, new_strings, new_comments = self._pieces(new)
        return (
            old_strings == new_strings
            and self._same_code(old_code, new_code)
            and self._directives(old_comments, heed_lint) == self._directives(new_comments, heed_lint)
        )

    def _same_code(self, old: str, new: str) -> bool:
        return _squeezed(old) == _squeezed(new) and _tokens(old, self.indented) == _tokens(new, self.indented)

    def _unstamped(self, text: str) -> str:
        for stamp in self.stamps:
            text = compiled(stamp).sub("", text)
        return text

    @staticmethod
    def _plainly_differ(old: str, new: str, marks: Sequence[str]) -> bool:
        """A quick test that settles most edits: the texts differ before either reaches one of the marks."""
        for mark in marks:
            old, new = old.partition(mark)[0], new.partition(mark)[0]
        old, new = _squeezed(old), _squeezed(new)
        return not old.startswith(new) and not new.startswith(old)

    def _pieces(self, text: str) -> tuple[str, list[str], list[str]]:
        """The code, with `""` for each string, and then the strings and the comments."""
        split = compiled(self._pattern).split(text)
        strings, comments = [], []
        for at in range(1, len(split), 2):
            piece = split[at]
            if piece.startswith(self.quotes) and not (
                piece.startswith(self.docstrings) and _starts_statement(split[at - 1], at == 1)
            ):
                strings.append(piece)
                split[at] = '""'
            else:
                comments.append(piece)
                split[at] = ""
        return "".join(split), strings, comments

    def _directives(self, comments: list[str], heed_lint: bool) -> list[str]:
        words = [*self.directives, *self.lint_directives] if heed_lint else self.directives
        return [
            comment.strip()
            for comment in comments
            if not comment.startswith(self.docstrings) and any(word in comment[:80] for word in words)
        ]


def _string_pattern(quote: str) -> str:
    """A string need not end, since the text may not. Most kinds end with their line at the latest."""
    whole, first = escape(quote), escape(quote[0])
    stop = "\n" if quote in ("'", '"') else ""
    return rf"{whole}(?:[^{first}\\{stop}]++|\\.|(?!{whole}){first})*+(?:{whole})?"


def _starts_statement(before: str, is_first: bool) -> bool:
    code = before.rstrip()
    return (is_first and not code) or ("\n" in before[len(code) :] and (not code or code[-1] == ":"))


def _squeezed(code: str) -> str:
    return "".join(code.split()).replace(",", "")


def _starts_in_block_comment(text: str) -> bool:
    """Whether each line up to the first `*/`, or to the end, starts with a star."""
    lines = text.partition("*/")[0].strip().split("\n")
    return text.lstrip()[:2] in ("* ", "*\n", "*/") and all(
        line.lstrip()[:2] in ("* ", "*", "") for line in lines
    )


def _only_sentences_differ(old: str, new: str) -> bool:
    """Whether all changed lines read as prose, as in the middle of a docstring whose quotes are not shown."""
    changed = set(old.split("\n")) ^ set(new.split("\n"))
    sentence = compiled(r"\s++[A-Z][a-z]*+(?: [\w'`,()/.-]++){2,}+").fullmatch
    return any(map(str.strip, changed)) and all(sentence(line) for line in changed if line.strip())


def _tokens(code: str, indented: bool) -> list[str]:
    """Words and signs, and each line's indent where the language gives it a meaning."""
    tokens: list[str] = []
    depth = 0
    for line in code.split("\n"):
        found = compiled(r"\w+|\S").findall(line)
        if not found:
            continue
        if found[0] in ")]}" and tokens[-1:] == [","]:
            tokens.pop()
        if indented and depth <= 0:
            tokens.append("\n" + line[: len(line) - len(line.lstrip())])
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        tokens += found
    return tokens
