"""Telling code from comments in a piece of a source file, which may start and end anywhere."""

from __future__ import annotations

from re import escape

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Table

_LONGEST_STAMP = 10


class Syntax:
    """How one group of files writes strings and comments."""

    def __init__(self, group: Table, directives: Sequence[str], stamps: Sequence[str]) -> None:
        self.known = "comments" in group
        self.indented = group.get("indented", False)
        self.directives = directives
        self.stamps = stamps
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

    def is_cosmetic(self, old: str, new: str) -> bool:
        """Whether two texts differ only in comments, docstrings, blank lines, layout or a stamp."""
        if abs(len(old) - len(new)) < _LONGEST_STAMP and self._unstamped(old) == self._unstamped(new):
            return True
        if not self.known:
            return old.strip() == new.strip()
        if "/*" in self.marks and _inside_block_comment(old) and _inside_block_comment(new):
            return True
        if self.docstrings and _only_sentences_differ(old, new):
            return True
        if self._plainly_differ(old, new):
            return False
        old_code, old_strings, old_comments = self._pieces(old)
        new_code, new_strings, new_comments = self._pieces(new)
        return (
            old_strings == new_strings
            and _squeezed(old_code) == _squeezed(new_code)
            and self._directives(old_comments) == self._directives(new_comments)
            and _tokens(old_code, self.indented) == _tokens(new_code, self.indented)
        )

    def _unstamped(self, text: str) -> str:
        for stamp in self.stamps:
            text = compiled(stamp).sub("", text)
        return text

    def _plainly_differ(self, old: str, new: str) -> bool:
        """A quick test that settles most edits: the texts part ways before any comment could explain it."""
        old, new = self._before_comments(old), self._before_comments(new)
        return not old.startswith(new) and not new.startswith(old)

    def _before_comments(self, text: str) -> str:
        for mark in self.marks:
            text = text.partition(mark)[0]
        return _squeezed(text)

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

    def _directives(self, comments: list[str]) -> list[str]:
        return [
            comment.strip()
            for comment in comments
            if not comment.startswith(self.docstrings)
            and any(word in comment[:80] for word in self.directives)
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


def _inside_block_comment(text: str) -> bool:
    text = text.strip()
    return text.startswith("* ") and all(line.lstrip()[:2] in ("* ", "*", "*/") for line in text.split("\n"))


def _only_sentences_differ(old: str, new: str) -> bool:
    """For a piece from the middle of a docstring, whose quotes it does not show."""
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
