"""What a shell remembers from one command to the next, and filling it into words."""

from __future__ import annotations

from claimlint.shell.wrappers import change_folder, is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.shell.syntax import Expansion, Word

# Limits that keep `a=$a$a; a=$a$a; …` from growing without bound. Past them a variable stays as written.
_MAX_VARIABLES = 100
_MAX_FILLED = 200_000
_ENTER = frozenset(("cd", "pushd", "chdir", "set-location", "push-location", "sl"))
_LEAVE = frozenset(("popd", "pop-location"))
_DECLARE = frozenset(("export", "declare", "local", "readonly", "typeset"))
BUILTINS = _ENTER | _LEAVE | _DECLARE | {"set", "setopt"}


class Scope:
    """One shell's folder, variables and options."""

    previous = ""
    errexit = False
    pipefail = False

    def __init__(self, cwd: str) -> None:
        self.cwd = self._start = cwd
        self.values: dict[str, str] = {}
        self._room = [_MAX_FILLED]  # a list, so that subshells share it

    def subshell(self) -> Scope:
        child = Scope("")
        child.__dict__.update(self.__dict__, values=dict(self.values))
        return child

    def assign(self, word: str) -> None:
        name, _, value = word.partition("=")
        if len(self.values) < _MAX_VARIABLES or name in self.values:
            self.values[name] = value

    def run_builtin(self, name: str, arguments: list[str]) -> None:
        if name in _ENTER:
            target = next((word for word in arguments if word == "-" or word[:1] != "-"), "~")
            back = self.previous or self.cwd
            self.previous, self.cwd = self.cwd, back if target == "-" else change_folder(target, self.cwd)
        elif name in _LEAVE:
            self.cwd = self.previous or self.cwd
        elif name in _DECLARE:
            for word in filter(is_assignment, arguments):
                self.assign(word)
        else:
            self.set_options(arguments)

    def set_options(self, arguments: list[str]) -> None:
        on = True
        for word in arguments:
            if word[:1] in ("-", "+") and word[1:].isalpha():
                on = word[0] == "-"
                self.errexit = on if "e" in word else self.errexit
            elif word == "errexit":
                self.errexit = on
            elif word == "pipefail":
                self.pipefail = on

    def text(self, word: Word) -> str:
        if isinstance(word, str):
            return word
        return "".join([piece if isinstance(piece, str) else self._value(piece) for piece in word])

    def fields(self, words: list[Word]) -> list[str]:
        """The words filled in. An unquoted variable on its own is split at blanks, as the shell does."""
        fields: list[str] = []
        for word in words:
            alone = word[0] if not isinstance(word, str) and len(word) == 1 else ""
            if not isinstance(alone, str) and not alone.quoted and alone.name in self.values:
                value = self._value(alone)
                fields += [value] if "$(" in value else value.split()
            else:
                fields.append(self.text(word))
        return fields

    def _value(self, expansion: Expansion) -> str:
        if expansion.body is not None:
            if (quoted := quoted_text(expansion)) is not None:
                return quoted
            folders = {"$(pwd)": self.cwd, "$(git rev-parse --show-toplevel)": self._start}
            return folders.get(expansion.source, expansion.source) or "."
        known = {"PWD": self.cwd or ".", "HOME": "~"}.get(expansion.name, expansion.source)
        value = self.values.get(expansion.name, known)
        self._room[0] -= len(value)
        return value if self._room[0] > 0 else expansion.source


def quoted_text(expansion: Expansion) -> str | None:
    """The text of `$(cat <<EOF … EOF)`, which is a way of quoting and no command worth a step."""
    if expansion.body and len(expansion.body) == 1 and len(expansion.body[0].stages) == 1:
        stage = expansion.body[0].stages[0]
        if stage.words == ["cat"] and isinstance(stage.stdin, str) and not stage.redirects:
            return stage.stdin.rstrip("\n")
    return None
