"""The grammar of sh, bash and zsh. Any text is accepted: what makes no sense is passed over."""

from __future__ import annotations

from claimlint.patterns import compiled
from claimlint.shell.syntax import Pipeline, Stage
from claimlint.shell.words import WordReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.shell.syntax import Joiner

# Most words need no unquoting, so a whole run of them is one token. The run is bounded because a keyword
# at its start makes the parser read the rest again.
_TOKEN = (
    r"""(?:[ \t\r]|\\\r?\n)*+(?:((?:(?!#)[^ \t\r\n'"\\$`;&|<>()]++(?![<>('"\\$`])[ \t]*+){1,32}+)"""
    r"""|((?:\d?>[>&|]?+|&>>?+|\d?<(?:<[<-]?+|[&>])?+)(?!\())"""
    r"""|(&&|\|[|&]?|;;&?|;&|[;&()\n]|\Z)"""
    r"""|(?:"([^"\\$`]*+)"|'([^']*+)')(?![^ \t\n;&|)])"""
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
            pipeline.text = self.text[start : self._end].strip()
        else:
            pipeline.text = self._without_bodies(start, self._bodies[bodies:])
        return ender

    def _without_bodies(self, start: int, bodies: list[tuple[int, int]]) -> str:
        kept = []
        for body_start, body_end in bodies:
            kept.append(self.text[start : min(body_start, self._end)])
            start = body_end
        return "".join([*kept, self.text[start : self._end]]).strip()

    def _stage(self, stage: Stage) -> str:
        words, text, match = stage.words, self.text, self._token
        while token := match(text, self.at):
            kind = token.lastindex
            self.at = token.end()
            if kind == _PLAIN:
                run = token[_PLAIN].split()
                if words or not run or run[0] not in _KEYWORDS:
                    words += run
                    continue
                self._end = token.start()
                self.at = text.index(run[0], self._end) + len(run[0])
                if run[0] not in _OPENERS:
                    return run[0]
                self._compound(stage, run[0])
            elif kind == _OPERATOR:
                operator = token[_OPERATOR]
                if operator == "(":
                    self._parenthesis(stage)
                    continue
                self._end = token.start()
                if operator == "\n" and self._heredocs:
                    self._read_heredocs()
                return operator
            elif kind == _REDIRECT:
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
        if operator[-1] == "&" and self.text[self.at : self.at + 2] in ("1", "1 "):
            self.at += 1
            return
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
        text = self.text
        for stage, delimiter in self._heredocs:
            start = end = self.at
            while end < len(text):
                newline = text.find("\n", end)
                self.at = len(text) if newline < 0 else newline + 1
                line = text[end : self.at].strip()
                if line == delimiter:
                    break
                if self.depth and line.startswith(delimiter + ")"):  # bash lets `EOF)` close both at once
                    self.at = text.index(delimiter, end) + len(delimiter)
                    break
                end = self.at
            stage.stdin = text[start:end]
            self._bodies.append((start - 1, self.at))
        self._heredocs = []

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
