"""Enough of PowerShell's grammar to find the commands in a line. Any text is accepted."""

from __future__ import annotations

from claimlint.shell.syntax import Expansion, Pipeline, Stage, word_of
from claimlint.shell.words import WordReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.shell.syntax import Joiner, Word

_SPACE = r"(?:[ \t\r]|`\r?\n)*+(?:#.*)?"
_OPERATOR = r"&&|\|\||[;|\n)}]"
_REDIRECT = r"[\d*]?>>?(?:&\d)?"
_ASSIGNMENT = r"\$[\w:]++[ \t]*+=[ \t]*+"
_CONTROL = r"(?i)(?:if|elseif|else|foreach|for|while|switch|try|catch|finally|do)(?=\s*+[({])"


class PowerShellParser(WordReader):
    def block(self) -> list[Pipeline]:
        pipelines: list[Pipeline] = []
        joined: Joiner = ""
        while True:
            pipeline = Pipeline(joined)
            ender = self._pipeline(pipeline)
            if pipeline.stages:
                pipelines.append(pipeline)
                joined = "&&" if ender == "&&" else "||" if ender == "||" else ";"
            if not ender or (ender in ")}" and self.depth):
                return pipelines

    def _pipeline(self, pipeline: Pipeline) -> str:
        start = self.at
        while True:
            stage = Stage()
            ender = self._stage(stage)
            if stage.words or stage.kind != "simple":
                pipeline.stages.append(stage)
            if ender != "|":
                pipeline.text = self.text[start : self.at - len(ender)].strip()
                return ender
            self.take(r"\s*")

    def _stage(self, stage: Stage) -> str:
        stage.expands = True
        self.take(_SPACE)
        if assignment := self.take(_ASSIGNMENT):
            stage.words.append(assignment[1:].rstrip("= \t") + "=")
        while True:
            self.take(_SPACE)
            if (ender := self.take(_OPERATOR)) or self.at >= len(self.text):
                break
            if redirect := self.take(_REDIRECT):
                if "&" not in redirect:
                    self.take(_SPACE)
                    stage.redirects = (*stage.redirects[:8], (redirect, self.word()))
            elif not stage.words and (keyword := self.take(_CONTROL)):
                self._control(stage, keyword.lower())
            elif not self.take(r"[&.][ \t]|&" if len(stage.words) == bool(assignment) else "&"):
                is_value = len(stage.words) == bool(assignment) and self.text[self.at] in "'\"@$[0123456789("
                is_call = self.text[max(self.at - 2, 0) : self.at].strip() in ("&", ".")
                self._add_word(stage, self.word(), is_value and not is_call)
        return ender

    def _add_word(self, stage: Stage, word: Word, is_value: bool) -> None:
        """A statement that starts with a value runs no program: it assigns the value, or else prints it."""
        if not is_value:
            stage.words.append(word)
        elif stage.words:
            name = str(stage.words[0])
            stage.words[0] = word_of([name, *([word] if isinstance(word, str) else word)])
        else:
            stage.words += ["echo", word]

    def _control(self, stage: Stage, keyword: str) -> None:
        if stage.kind == "simple":
            stage.kind, stage.body = "block", []
        while opener := self.take(r"\s*+[({]"):
            for pipeline in self.nested():
                pipeline.tested = opener[-1] == "("
                pipeline.conditional = not pipeline.tested and keyword not in ("try", "finally")
                pipeline.joined = pipeline.joined or (";" if stage.body else "")
                stage.body.append(pipeline)

    def word(self) -> Word:
        if opener := self.take(r"""@['"]\r?\n"""):
            return self.until(f"\n{opener[1]}@")
        pieces: list[str | Expansion] = []
        start = self.at
        while True:
            pieces.append(self.take(r"""[^ \t\r\n'"`$;&|>(){}]*"""))
            char = self.text[self.at : self.at + 1]
            if char == "'":
                pieces.append(self.take(r"'(?:[^']++|'')*+'?")[1:].removesuffix("'").replace("''", "'"))
            elif char == '"':
                self.at += 1
                self._string(pieces)
            elif char in ("(", "{"):
                pieces.append(self.substitution(char, quoted=True))
            elif char in ("$", "`"):
                pieces.append(self._special())
            else:
                self.at = max(self.at, min(start + 1, len(self.text)))
                return word_of(pieces)

    def _string(self, pieces: list[str | Expansion]) -> None:
        while True:
            pieces.append(self.take(r'(?:[^"`$]++|"")*+').replace('""', '"'))
            if self.take('"') or self.at >= len(self.text):
                return
            pieces.append(self._special())

    def _special(self) -> str | Expansion:
        """What starts at a backtick or a dollar sign."""
        if escape := self.take(r"(?s)`.?"):
            return {"n": "\n", "t": "\t"}.get(escape[1:], escape[1:])
        if self.text.startswith("$(", self.at):
            return self.substitution("$(", quoted=True)
        source = self.take(r"\$(?:\{[\w:]++\}|(?:env:)?\w*+)")
        return Expansion(source, True, source.strip("${}"))
