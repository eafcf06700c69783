"""Taking off what stands between a shell and the program that does the work: `timeout 60 uv run …`."""

from __future__ import annotations

from functools import lru_cache

from claimlint.paths import resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook, Table

_MAX_WRAPPERS = 12


class Call:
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


def index_wrappers(book: Rulebook) -> dict[str, tuple[Table | None, list[tuple[list[str], Table]]]]:
    """By program: its runner entry, and its wrapper entries with their subcommands. The user's come first."""
    runners: dict[str, Table] = {}
    wrappers: dict[str, list[tuple[list[str], Table]]] = {}
    for file in book.files("shell"):
        for runner in file.get("runners", ()):
            leads = {*runner.get("through", ()), *runner.get("package-flags", ())}
            for program in runner["programs"]:
                runners[family_of(program)] = {**runner, "leads": leads}
        for wrapper in file.get("wrappers", ()):
            for command in wrapper["commands"]:
                program, *subcommands = command.split()
                wrappers.setdefault(family_of(program), []).insert(0, (subcommands, wrapper))
    return {name: (runners.get(name), wrappers.get(name, [])) for name in (*runners, *wrappers)}


def unwrap(words: list[str], cwd: str, stdin: str, book: Rulebook) -> Call:
    index = book.built(index_wrappers)
    call = Call(words, cwd)
    for _ in range(_MAX_WRAPPERS):
        runner, wrappers = index.get(family_of(call.program), (None, ()))
        if runner:
            _lift_flags(call, runner)
        for subcommands, wrapper in wrappers:
            start = len(subcommands) + 1
            if call.words[1:start] == subcommands and _take_off(call, wrapper, start, stdin):
                break
        else:
            break
        if call.script is not None:
            break
    return call


def _flag(call: Call, table: Table, at: int) -> int:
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


@lru_cache(64)
def change_folder(target: str, cwd: str) -> str:
    """`cwd` after a `cd`. Cut at the longest real path, or many `cd`s would take square time."""
    return resolve(target, cwd)[:4096] if target else cwd


def _lift_flags(call: Call, runner: Table) -> None:
    words = call.words
    if len(words) < 2 or (
        words[1] not in runner["leads"] and words[1][:1] != "-" and not runner.get("anywhere")
    ):
        return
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


def _take_off(call: Call, wrapper: Table, at: int, stdin: str) -> bool:
    """Replace the call by the one that it wraps. False, and no change, when it wraps none."""
    inner = Call(call.words, call.cwd)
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


def _wrapped_words(call: Call, wrapper: Table, at: int) -> list[str] | None:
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
