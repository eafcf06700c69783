"""The grammar of sh, bash and zsh. Any text is accepted: what makes no sense is passed over."""

from __future__ import annotations

from claimlint.shell.syntax import Pipeline, Stage
from claimlint.shell.words import WordReader
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.shell.syntax import Joiner

# Most words need no unquoting, so one token holds a whole run of them and what follows it. The run is
# bounded because a keyword at its start makes the parser read the rest again.
_BLANK = r"(?:[ \t\r]|\\\r?\n|2>&1|2>/dev/null(?![^ \t\n;&|)]))*+"
_TOKEN = (
    rf"""{_BLANK}((?:(?!#)[^ \t\r\n'"\\$`;&|<>()]++(?![<>('"\\$`])[ \t]*+){{0,32}}+){_BLANK}"""
    r"""(?:((?:\d?>[>&|]?+|&>>?+|\d?<(?:<[<-]?+|[&>])?+)(?!\())"""
    r"""|(&&|\|[|&]?|;;&?|;&|[;&()\n]|\Z)"""
    r"""|(?:"((?:[^"\\$`]++|\\[^"\\$`\n])*+)"|'([^']*+)')(?![^ \t\n;&|)])"""
    r"""|(#.*)|())"""
)
_PLAIN, _REDIRECT, _OPERATOR, _DOUBLE_QUOTED, _SINGLE_QUOTED, _COMMENT = range(1, 7)
_CASE_PATTERN = r"\s*+(?:#.*+\s*+)*+(?!esac\b)[^)\n]{1,300}+\)"
_ARITHMETIC = r"\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)\)"
_CLOSERS = frozenset(("}", "fi", "done", "esac", ")"))
_BRANCHES = frozenset(("then", "else", "elif", "do"))
_OPENERS = frozenset(("{", "if", "while", "until", "for", "select", "case", "function", "[["))
_KEYWORDS = _CLOSERS | _BRANCHES | _OPENERS | {"!", "time"}
_MAX_REDIRECTS = 16
_MARGIN = " \t\r\n\\"


class PosixParser(WordReader):
    def __init__(self, text: str, depth: int = 0) -> None:
        super().__init__(text, depth)
        self._token = compiled(_TOKEN).match
        self._heredocs: list[tuple[Stage, str]] = []  # opened on this line; their bodies start on the next
        self._bodies: list[tuple[int, int]] = []  # where the bodies read so far lie
        self._end = 0  # where the last stage ended, before its operator

    def block(self) -> list[Pipeline]:
        pipelines: list[Pipeline] = []
        joined: Joiner = ""
        in_branch = False
        while True:
            pipeline = Pipeline(joined)
            ender = self._pipeline(pipeline)
            if pipeline.stages:
                pipelines.append(pipeline)
                if in_branch:
                    pipeline.conditional = True
                if ender == "&":
                    pipeline.background = True
                joined = "&&" if ender == "&&" else "||" if ender == "||" else ";"
            if not ender or (ender in _CLOSERS and self.depth):
                return pipelines
            if ender in _BRANCHES and not in_branch:
                in_branch = True
                for condition in pipelines:
                    condition.tested = True
            elif ender.startswith((";;", ";&")):
                self.take(_CASE_PATTERN)

    def _pipeline(self, pipeline: Pipeline) -> str:
        """Fill in the pipeline, and return the operator or keyword that ended it."""
        start, bodies = self.at, len(self._bodies)
        while True:
            stage = Stage()
            ender = self._stage(stage)
            if stage.words or stage.redirects or stage.kind != "simple":
                pipeline.stages.append(stage)
            elif ender == "\n" and pipeline.stages:
                continue
            if ender == "!":
                pipeline.negated = True
            elif ender not in ("|", "|&", "time"):
                break
        if len(self._bodies) == bodies:
            pipeline.text = self.text[start : self._end].strip(_MARGIN)
        else:
            pipeline.text = self._without_bodies(start, self._bodies[bodies:])
        return ender

    def _without_bodies(self, start: int, bodies: list[tuple[int, int]]) -> str:
        kept = []
        for body_start, body_end in bodies:
            kept.append(self.text[start : min(body_start, self._end)])
            start = body_end
        return "".join([*kept, self.text[start : self._end]]).strip(_MARGIN)

    def _stage(self, stage: Stage) -> str:
        words, text, match = stage.words, self.text, self._token
        while token := match(text, self.at):
            kind = token.lastindex
            self.at = token.end()
            if run := token[_PLAIN].split():
                if not words and run[0] in _KEYWORDS:
                    self._end = token.start()
                    self.at = text.index(run[0], token.start(_PLAIN)) + len(run[0])
                    if run[0] not in _OPENERS:
                        return run[0]
                    self._compound(stage, run[0])
                    continue
                words += run
            if kind == _OPERATOR:
                operator = token[_OPERATOR]
                if operator == "(":
                    self._parenthesis(stage)
                    continue
                self._end = self.at - len(operator)
                if self._heredocs and operator == "\n":
                    self._read_heredocs()
                return operator
            if kind == _REDIRECT:
                self._redirect(stage, token[_REDIRECT])
            elif kind in (_DOUBLE_QUOTED, _SINGLE_QUOTED):
                words.append(token[kind])
            elif kind != _COMMENT:
                self._other_word(stage)
        return ""

    def _other_word(self, stage: Stage) -> None:
        start = self.at
        is_process = self.text.startswith(("<(", ">("), start)
        word = [self.substitution("<(", quoted=True)] if is_process else self.word()
        stage.words.append(word)  # type: ignore[arg-type]
        stage.expands = stage.expands or not isinstance(word, str)
        self.at = max(self.at, start + 1)

    def _redirect(self, stage: Stage, operator: str) -> None:
        self.take(r"[ \t]*")
        target = self.word()
        if operator.endswith("<<<"):
            stage.stdin = target
        elif "<<" in operator:
            self._heredocs.append((stage, target if isinstance(target, str) else ""))
        elif ">" in operator and len(stage.redirects) < _MAX_REDIRECTS:
            is_descriptor = (
                operator[-1] == "&" and isinstance(target, str) and (target.isdigit() or target == "-")
            )
            if not is_descriptor:
                stage.redirects += ((operator, target),)

    def _read_heredocs(self) -> None:
        for stage, delimiter in self._heredocs:
            start = self.at
            stage.stdin = self.text[start : self._heredoc_end(delimiter)]
            self._bodies.append((start - 1, self.at))
        self._heredocs = []

    def _heredoc_end(self, delimiter: str) -> int:
        """Move past the line that holds only the delimiter, and return where that line starts."""
        text = self.text
        while self.at < len(text) and (found := text.find(delimiter, self.at)) >= 0:
            start = max(text.rfind("\n", self.at, found) + 1, self.at)
            self.at = text.find("\n", found) + 1 or len(text)
            line = text[start : self.at].strip()
            if line == delimiter:
                return start
            if self.depth and line.startswith(delimiter + ")"):  # bash lets `EOF)` close both at once
                self.at = found + len(delimiter)
                return start
        self.at = len(text)
        return self.at

    def _parenthesis(self, stage: Stage) -> None:
        if self.text.startswith("(", self.at) and self.take(_ARITHMETIC):
            stage.words.append("let")
        elif stage.words and self.take(r"[ \t]*+\)"):
            self._function(stage)
        elif stage.words:
            self.until(")")
        else:
            stage.kind, stage.body = "subshell", self.nested()

    def _function(self, stage: Stage) -> None:
        stage.kind = "function"
        stage.body = self.nested() if self.take(r"\s*+[{(]") else []

    def _compound(self, stage: Stage, keyword: str) -> None:
        if keyword == "[[":
            stage.words.append(keyword)
            self.take(r"(?:[^\]\n]++|\](?!\]))*+(?:\]\])?")
        elif keyword == "function":
            stage.words.append(self.take(r"[ \t]*+[^\s({]*+").strip())
            self.take(r"[ \t]*+\(\)")
            self._function(stage)
        elif keyword == "case":
            self.take(r".{0,300}?\sin\b")
            self.take(_CASE_PATTERN)
            stage.kind, stage.body = "block", self.nested()
            for pipeline in stage.body:
                pipeline.conditional = True
        else:
            stage.kind, stage.body = "block", self.nested()
            if keyword in ("for", "select") and stage.body:
                header = stage.body.pop(0).stages[0]
                stage.kind, stage.words, stage.expands = "for", header.words, header.expands
