"""Taking off what stands between a shell and the program that does the work: `timeout 60 uv run …`."""

from __future__ import annotations

from functools import lru_cache

from claimlint.support.paths import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook, Table

_MAX_WRAPPERS = 12


class WrappedCall:
    """A command's words, and what its wrappers said about where and how it runs."""

    packages: Sequence[str] = ()
    remote = False
    background = False
    more_words = False  # a wrapper such as xargs adds arguments that the line does not show
    script: str | None = None  # a shell line that it runs in place of a program
    shell = "posix"

    def __init__(self, words: list[str], cwd: str) -> None:
        self.words = words
        self.program = program_of(words[0])
        self.cwd = cwd


@lru_cache(1024)
def program_of(word: str) -> str:
    """A command word without its folder or Windows extension."""
    name = word.replace("\\", "/").rpartition("/")[2]
    return name[:-4] if name[-4:].lower() in (".exe", ".cmd", ".bat") else name


@lru_cache(1024)
def family_of(program: str) -> str:
    """The name under which rule files know a program: `python3.12` is `python`, in any letter case."""
    name = program.rstrip("0123456789.")
    return (name if len(name) > 2 else program).lower()


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").removeprefix("env:").isidentifier()


class Wrapping:
    """What the rule files say of one program: its runner entry, and its wrapper entries."""

    def __init__(self) -> None:
        self.runner: Table = {}
        self.wrappers: list[tuple[list[str], Table]] = []  # with their subcommands; the user's come first
        self.leads: set[str] = set()  # the first arguments, other than flags, that either acts on
        self.takes_any = False

    def may_apply(self, words: list[str]) -> bool:
        """False for most calls of a runner, such as `git status` or `npm test`."""
        return self.takes_any or (len(words) > 1 and (words[1] in self.leads or words[1][:1] == "-"))


def index_wrappers(book: Rulebook) -> dict[str, Wrapping]:
    index: dict[str, Wrapping] = {}
    for file in book.files("shell"):
        for runner in file.get("runners", ()):
            for program in runner["programs"]:
                wrapping = index.setdefault(family_of(program), Wrapping())
                wrapping.runner = runner
                wrapping.leads.update(runner.get("through", ()), runner.get("package-flags", ()))
                wrapping.takes_any |= runner.get("anywhere", False)
        for wrapper in file.get("wrappers", ()):
            for command in wrapper["commands"]:
                program, *subcommands = command.split()
                wrapping = index.setdefault(family_of(program), Wrapping())
                wrapping.wrappers.insert(0, (subcommands, wrapper))
                wrapping.leads.update(subcommands[:1])
                wrapping.takes_any |= not subcommands
    return index


def unwrap(words: list[str], cwd: str, stdin: str, index: dict[str, Wrapping]) -> WrappedCall:
    call = WrappedCall(words, cwd)
    for _ in range(_MAX_WRAPPERS):
        wrapping = index.get(family_of(call.program))
        if not wrapping or not wrapping.may_apply(call.words):
            break
        if wrapping.runner:
            _lift_flags(call, wrapping.runner)
        for subcommands, wrapper in wrapping.wrappers:
            start = len(subcommands) + 1
            if call.words[1:start] == subcommands and _take_off(call, wrapper, start, stdin):
                break
        else:
            break
        if call.script is not None:
            break
    return call


def _flag(call: WrappedCall, table: Table, at: int) -> int:
    """Note what the word at `at` says, if it is a flag with a value. Returns how many words it spans."""
    name, equals, value = call.words[at].partition("=")
    if not equals:
        value = call.words[at + 1] if at + 1 < len(call.words) else ""
    if name in table.get("folder-flags", ()):
        call.cwd = change_folder(value, call.cwd)
    elif name in table.get("package-flags", ()):
        call.packages = [*call.packages[:64], value]
    elif name not in table.get("value-flags", ()):
        return 0
    return 1 if equals else 2


def change_folder(target: str, cwd: str) -> str:
    """`cwd` after a `cd`. Cut at the longest real path, or many `cd`s would take quadratic time."""
    return resolve(target, cwd)[:4096] if target else cwd


def _lift_flags(call: WrappedCall, runner: Table) -> None:
    words = call.words
    kept, at = words[:1], 1
    while at < len(words) and words[at] != "--":
        word = words[at]
        if span := _flag(call, runner, at) or word in runner.get("switches", ()):
            at += span
        elif (
            word.startswith("-")
            or word in runner.get("through", ())
            or (runner.get("anywhere") and word not in runner.get("until", ()))
        ):
            kept.append(word)
            at += 1
        else:
            break
    call.words = kept + words[at:]


def _take_off(call: WrappedCall, wrapper: Table, at: int, stdin: str) -> bool:
    """Replace the call by the one that it wraps. False, and no change, when it wraps none."""
    inner = WrappedCall(call.words, call.cwd)
    inner.packages = call.packages
    rest = _wrapped_words(inner, wrapper, at)
    if rest is None or not (rest or (stdin and "shell" in wrapper)):
        return False
    if "shell" in wrapper:
        call.shell = wrapper["shell"]
        call.script = stdin if not rest else " ".join(rest) if wrapper.get("joins") else rest[0]
    else:
        if wrapper.get("versioned") and "@" in rest[0][1:]:
            rest[0] = rest[0].rpartition("@")[0]
        call.words, call.program = rest, program_of(rest[0])
    call.cwd, call.packages = inner.cwd, inner.packages
    call.remote |= wrapper.get("remote", False)
    call.background |= wrapper.get("background", False)
    call.more_words |= wrapper.get("adds-words", False)
    return True


def _wrapped_words(call: WrappedCall, wrapper: Table, at: int) -> list[str] | None:
    words, after, operands = call.words, wrapper.get("after", ()), wrapper.get("operands", 0)
    while at < len(words):
        word = words[at]
        if word in after:
            return words[at + 1 :]
        if word in wrapper.get("unless", ()):
            return None
        if word.startswith("-"):
            at += _flag(call, wrapper, at) or 1
        elif is_assignment(word):
            at += 1
        elif operands:
            operands -= 1
            at += 1
        else:
            return None if after else words[at:]
    return []
