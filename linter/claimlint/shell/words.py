"""Reading one word of a POSIX shell line: quotes, escapes, variables and substitutions."""

from __future__ import annotations

from claimlint.shell.syntax import MAX_DEPTH, Expansion, word_of
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.shell.syntax import Pipeline, Word

_BARE = r"""[^ \t\r\n'"\\$`;&|<>()]*"""
_IN_QUOTES = r'[^"\\$`]*'
_VARIABLE = r"\$(?:(\w+)|\{(\w+)\}|\{[^{}$`]*+\}|\(\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)\)|[?@*#!$])"
_ESCAPED = r"(?s)(?:[^'\\]++|\\.)*+"
_BEFORE_LIST = tuple("=@!*+?")  # a bracket after one of these opens an array or an extended glob
_MAX_SOURCE = 200  # of a substitution that stays in a word as written


class WordReader:
    """A position in a shell line. The grammar around words is the subclass's."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth

    def block(self) -> list[Pipeline]:
        """Commands up to the next closing bracket or keyword, which is consumed."""
        raise NotImplementedError

    def nested(self) -> list[Pipeline]:
        if self.depth >= MAX_DEPTH:
            return []
        self.depth += 1
        body = self.block()
        self.depth -= 1
        return body

    def take(self, pattern: str) -> str:
        """Consume what the pattern matches here, if anything."""
        found = compiled(pattern).match(self.text, self.at)
        if not found:
            return ""
        self.at = found.end()
        return found[0]

    def until(self, closer: str) -> str:
        """Consume up to and including `closer`, or else everything, and return what came before it."""
        end = self.text.find(closer, self.at)
        end = len(self.text) if end < 0 else end
        inside = self.text[self.at : end]
        self.at = min(end + len(closer), len(self.text))
        return inside

    def substitution(self, opener: str, quoted: bool) -> Expansion:
        start = self.at
        self.at += len(opener)
        body = self.nested()
        return Expansion(self.text[start : min(self.at, start + _MAX_SOURCE)], quoted, body=body)

    def word(self) -> Word:
        text = self.text
        pieces: list[str | Expansion] = []
        while True:
            if bare := self.take(_BARE):
                pieces.append(bare)
            char = text[self.at : self.at + 1]
            if char == '"':
                self.at += 1
                self._double_quoted(pieces)
            elif char == "'":
                self.at += 1
                pieces.append(self.until("'"))
            elif char == "\\":
                pieces.append(self._escape(bare))
            elif char in ("$", "`"):
                pieces.append(self._expansion(quoted=False))
            elif char == "(" and bare.endswith(_BEFORE_LIST):
                self.at += 1
                pieces.append(self.until(")"))
            else:
                return word_of(pieces)

    def _escape(self, before: str) -> str:
        char = self.text[self.at + 1 : self.at + 2]
        self.at += 1 + len(char)
        if char == "\n":
            return ""
        # Agents on Windows write `src\app.py` unquoted; nobody escapes a letter in mid-word on purpose.
        return "\\" + char if before and char.isalnum() else char

    def _double_quoted(self, pieces: list[str | Expansion]) -> None:
        while True:
            pieces.append(self.take(_IN_QUOTES))
            char = self.text[self.at : self.at + 1]
            if char == "\\":
                pair = self.text[self.at : self.at + 2]
                self.at += len(pair)
                pieces.append("" if pair == "\\\n" else pair[1:] if pair[1:] in '"\\$`' else pair)
            elif char in ("$", "`"):
                pieces.append(self._expansion(quoted=True))
            else:
                self.at += len(char)
                return

    def _expansion(self, quoted: bool) -> str | Expansion:
        if self.text[self.at] == "`":
            self.at += 1
            inside = self.until("`")
            return Expansion(
                f"$({inside[:_MAX_SOURCE]})", quoted, body=type(self)(inside, self.depth).nested()
            )
        if found := compiled(_VARIABLE).match(self.text, self.at):
            self.at = found.end()
            return Expansion(found[0], quoted, found[1] or found[2] or "")
        if self.text.startswith("$(", self.at):
            return self.substitution("$(", quoted)
        if not quoted and self.text.startswith("$'", self.at):
            self.at += 2
            inside = self.take(_ESCAPED)
            self.until("'")
            return inside.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'")
        self.at += 1
        return "$"
