"""A shell line as the steps that it would run."""

from __future__ import annotations

from claimlint.shell.posix import PosixParser
from claimlint.shell.steps import Step
from claimlint.shell.syntax import MAX_DEPTH
from claimlint.shell.variables import BUILTINS, Scope, quoted_text
from claimlint.shell.wrappers import family_of, index_wrappers, is_assignment, program_of, unwrap
from claimlint.support.paths import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.rulebook.book import Rulebook
    from claimlint.shell.syntax import Joiner, Pipeline, Stage, Word
    from claimlint.shell.wrappers import WrappedCall

    Traits = dict[str, Any]  # the fields of Step that a command inherits from what encloses it

MAX_STEPS = 2000  # the rest of a longer line is not read
_MAX_ROUNDS = 8  # a loop over more words than this is read once, with its variable unknown
_MAX_PIPED = 8
_MAX_REREAD = 200_000  # characters of loop bodies, functions and inner scripts, beyond twice the line's own
_MOST_REMEMBERED, _LONGEST_REMEMBERED, _MOST_STEPS_REMEMBERED = 200, 500, 20
_NOWHERE = frozenset(("/dev/null", "$null", "nul", "NUL"))
_TERMINAL = frozenset(("/dev/stdout", "/dev/stderr", "/dev/tty"))
_UNSEEN: Traits = {"decides": False, "silenced": True}


def scan(command: str, cwd: str, shell: str, book: Rulebook) -> Sequence[Step]:
    """The simple commands of a `posix` or `powershell` line. Takes any text, in linear time.

    Agents repeat their lines, so the steps are remembered and must not be changed.
    """
    scanned, key = book.built(_scanned), (command, cwd, shell)
    if key in scanned:
        return scanned[key]
    walk = _Walk(book, _MAX_REREAD + 2 * len(command))
    walk.block(parse(command, shell), Scope(resolve(cwd)), "", {})
    if len(command) <= _LONGEST_REMEMBERED and len(walk.steps) <= _MOST_STEPS_REMEMBERED:
        if len(scanned) >= _MOST_REMEMBERED:
            scanned.clear()
        scanned[key] = walk.steps
    return walk.steps


def _scanned(book: Rulebook) -> dict[tuple[str, str, str], list[Step]]:
    return {}


def parse(command: str, shell: str) -> list[Pipeline]:
    if shell == "powershell":
        from claimlint.shell.powershell import PowerShellParser

        return PowerShellParser(command).block()
    return PosixParser(command).block()


def _gives_up(pipeline: Pipeline) -> bool:
    """Whether it ends the line with a failure, as after `||` in `make || { echo no; exit 1; }`."""
    stage = pipeline.stages[-1]
    if stage.kind == "block" and stage.body:
        stage = stage.body[-1].stages[-1]
    return stage.words[:1] == ["exit"] and stage.words[1:] != ["0"]


def _passes_status_on(pipeline: Pipeline) -> bool:
    words = pipeline.stages[0].words
    return words[:1] == ["exit"] and all(
        Scope("").text(word) in ("$?", "$LASTEXITCODE") for word in words[1:]
    )


def _deciding(pipelines: list[Pipeline]) -> list[bool]:
    """For each pipeline, whether the list as a whole fails when it does, leaving `set -e` aside."""
    deciding = []
    counts = True
    for pipeline in reversed(pipelines):
        deciding.append(counts and pipeline.joined != "||")
        if pipeline.joined == "||":
            counts = _gives_up(pipeline)
        elif pipeline.joined != "&&":
            counts = _passes_status_on(pipeline)
    return deciding[::-1]


class _Walk:
    def __init__(self, book: Rulebook, room: int) -> None:
        self.wrappers = book.built(index_wrappers)
        self.room = room
        self.depth = 0
        self.steps: list[Step] = []
        self.functions: dict[str, list[Pipeline]] = {}

    def block(self, pipelines: list[Pipeline], scope: Scope, joined: Joiner, outer: Traits) -> None:
        if self.depth > MAX_DEPTH:
            return
        self.depth += 1
        count = len(pipelines)
        deciding = _deciding(pipelines) if count > 1 else (True,)
        for at, pipeline in enumerate(pipelines):
            if len(self.steps) >= MAX_STEPS:
                break
            decides = deciding[at] or (
                scope.errexit and all(each.joined in ("", ";") for each in pipelines[at : at + 2])
            )
            traits = outer
            if pipeline.conditional:
                traits = {**traits, "conditional": True, "decides": False}
            elif not decides or pipeline.negated or pipeline.tested or pipeline.background:
                traits = {**traits, "decides": False}
            if pipeline.background:
                traits["background"] = True
            if len(pipeline.stages) == 1:
                self._stage(
                    pipeline.stages[0], pipeline.text, scope, pipeline.joined if at else joined, traits
                )
            else:
                self._pipe(pipeline, scope, pipeline.joined if at else joined, traits)
        self.depth -= 1

    def _pipe(self, pipeline: Pipeline, scope: Scope, joined: Joiner, outer: Traits) -> None:
        stages = pipeline.stages[:MAX_STEPS]
        words: list[Any] = [scope.fields(stage.words) if stage.expands else stage.words for stage in stages]
        for at, stage in enumerate(stages, 1):
            traits = outer
            if at < len(stages):
                traits = {**outer, "piped_to": [*words[at : at + _MAX_PIPED], *outer.get("piped_to", ())]}
                if not scope.pipefail:
                    traits["decides"] = False
            self._stage(
                stage, pipeline.text, scope if stage.kind == "simple" else scope.subshell(), joined, traits
            )
            joined = "|"

    def _stage(self, stage: Stage, text: str, scope: Scope, joined: Joiner, traits: Traits) -> None:
        words: Any = stage.words
        if stage.expands:
            self._substitutions(words, scope, joined, traits)
            words = scope.fields(words)
        if stage.redirects:
            traits = _redirected(stage, scope, traits)
        if stage.kind == "simple":
            self._command(words, scope.text(stage.stdin) if stage.stdin else "", text, scope, joined, traits)
        elif stage.kind == "function":
            self.functions[words[0] if words else ""] = stage.body
        elif stage.kind == "for":
            self._loop(words, stage.body, scope, joined, traits)
        else:
            self.block(stage.body, scope.subshell() if stage.kind == "subshell" else scope, joined, traits)

    def _substitutions(self, words: list[Word], scope: Scope, joined: Joiner, traits: Traits) -> None:
        kept: Traits = {
            name: traits[name] for name in ("remote", "conditional", "background") if name in traits
        }
        for word in words:
            for piece in () if isinstance(word, str) else word:
                if not isinstance(piece, str) and piece.body and quoted_text(piece) is None:
                    self.block(piece.body, scope.subshell(), joined, {**kept, **_UNSEEN})

    def _loop(
        self, header: list[str], body: list[Pipeline], scope: Scope, joined: Joiner, traits: Traits
    ) -> None:
        values = header[2:]
        known = 0 < len(values) <= _MAX_ROUNDS and not any("$" in value for value in values)
        if not known or not self._afford(len(values) * sum(len(pipeline.text) + 1 for pipeline in body)):
            scope.values.pop(header[0] if header else "", None)
            self.block(body, scope, joined, traits)
            return
        for pipeline in body:
            pipeline.conditional = False
        for at, value in enumerate(values, 1):
            scope.assign(f"{header[0]}={value}")
            decides = at == len(values) or scope.errexit
            self.block(
                body, scope, joined if at == 1 else ";", traits if decides else {**traits, "decides": False}
            )

    def _afford(self, characters: int) -> bool:
        self.room -= characters
        return self.room > 0

    def _command(
        self, words: list[str], stdin: str, text: str, scope: Scope, joined: Joiner, traits: Traits
    ) -> None:
        if words and "=" in words[0]:
            words = _after_assignments(words, scope)
        if not words:
            if traits.get("writes"):
                self.steps.append(
                    Step(words=[], program="", text=text, cwd=scope.cwd, joined=joined, **traits)
                )
            return
        if self.functions and (body := self.functions.get(words[0])):
            if self._afford(sum(len(pipeline.text) + 1 for pipeline in body)):
                for number, value in enumerate(words[1:10], 1):
                    scope.assign(f"{number}={value}")
                self.block(body, scope, joined, traits)
            return
        program = program_of(words[0])
        if (wrapping := self.wrappers.get(family_of(program))) and wrapping.may_apply(words):
            self._call(unwrap(words, scope.cwd, stdin, self.wrappers), stdin, text, scope, joined, traits)
            return
        self.steps.append(
            Step(words=words, program=program, text=text, cwd=scope.cwd, joined=joined, stdin=stdin, **traits)
        )
        if program.lower() in BUILTINS:
            scope.run_builtin(program.lower(), words[1:])

    def _call(
        self, call: WrappedCall, stdin: str, text: str, scope: Scope, joined: Joiner, traits: Traits
    ) -> None:
        if call.remote or call.background or call.packages or call.more_words:
            names = ("remote", "background", "packages", "more_words")
            traits = {**traits, **{name: value for name in names if (value := getattr(call, name))}}
        if call.script is not None and self._afford(len(call.script)):
            self._script(call, call.script, scope, joined, traits)
            return
        self.steps.append(
            Step(
                words=call.words,
                program=call.program,
                text=text,
                cwd=call.cwd,
                joined=joined,
                stdin=stdin,
                **traits,
            )
        )
        if call.program in BUILTINS:
            scope.run_builtin(call.program, call.words[1:])

    def _script(self, call: WrappedCall, script: str, scope: Scope, joined: Joiner, traits: Traits) -> None:
        inner = scope.subshell()
        inner.cwd, inner.errexit, inner.pipefail = call.cwd, False, False
        if call.shell == "posix" and not call.remote:
            inner.set_options(call.words[1:-1])
        self.block(parse(script, call.shell), inner, joined, traits)


def _after_assignments(words: list[str], scope: Scope) -> list[str]:
    for at, word in enumerate(words):
        if not is_assignment(word):
            return words[at:]
    for word in words:
        scope.assign(word)
    return []


def _redirected(stage: Stage, scope: Scope, outer: Traits) -> Traits:
    traits = dict(outer)
    for operator, word in stage.redirects:
        target = scope.text(word)
        if target in _TERMINAL or not target:
            continue
        if not operator[0].isdigit() or operator[0] == "1":
            traits["silenced"] = True
        if target not in _NOWHERE:
            traits["writes"] = [*traits.get("writes", ()), target]
            traits["appends"] = ">>" in operator
    return traits
