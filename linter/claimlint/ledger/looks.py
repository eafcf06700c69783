"""What the agent read, searched and listed."""

from __future__ import annotations

from claimlint.ledger.entries import Look
from claimlint.shell.commands import Index
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from claimlint.model.events import Command, Prompt, ToolUse
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_NUMBERED = r"(?m)^ *(\d{1,9})[\t→|:]"
_END = 2000  # the last numbered line is sought in so many characters
_MENTION = r"(?<!\S)@([\w./-]+\w)"


def looks_of_tool(use: ToolUse, root: str, book: Rulebook) -> list[Look]:
    cwd, arguments = use.cwd or root, use.arguments or {}
    if use.reads_file and use.ok:
        look = Look(line=use.line, file=use.file, kind="read", path=paths.resolve(use.target, cwd))
        if use.total_lines or "limit" in arguments:
            look.first, look.last = _lines_shown(use.output)
            look.total = use.total_lines or 0
        return [look]
    if table := book.built(_search_tools).get(use.name.lower()):
        given = (arguments.get(name) for name in table["path-arguments"])
        path = paths.resolve(next((one for one in given if type(one) is str), "."), cwd)
        return [Look(line=use.line, file=use.file, kind="search", path=path)]
    return []


def _lines_shown(output: str) -> tuple[int, int]:
    """The first and the last, or 0 for the last when the lines have no numbers."""
    first, numbers = compiled(_NUMBERED).search(output, 0, _END), compiled(_NUMBERED).findall(output[-_END:])
    return (int(first[1]), max(map(int, numbers))) if first and numbers else (1, 0)


def looks_of_command(command: Command, steps: Sequence[Step], book: Rulebook) -> list[Look]:
    index = book.built(_programs)
    return [
        look.replace(line=command.line, file=command.file)
        for step in steps
        for table in index.tables_for(step)[:1]
        for look in _looks_of_step(step, table, command.output if len(steps) == 1 else "")
    ]


def _looks_of_step(step: Step, table: Table, output: str) -> Iterator[Look]:
    operands = _operands(step.words[len(table["commands"][0].split()) :], table.get("value-flags", ()))
    if table["does"] == "search":
        named = any(flag in step.words for flag in table.get("pattern-flags", ()))
        operands = operands if named else operands[1:]
    if not operands and table["does"] != "read" and (step.joined != "|" or step.more_words):
        operands = ["."]
    span = "lines" in table and compiled(table["lines"]).search(" ".join(step.words))
    for operand in operands:
        look = Look(line=0, kind=table["does"], path=paths.resolve(operand, step.cwd))
        if span:
            look.first, look.last = int(span.groupdict().get("first") or 1), int(span["last"])
        elif look.kind == "list":
            look.total = min(2, len(output.split()))  # it only matters whether there are several
        yield look


def _operands(words: Sequence[str], value_flags: Sequence[str]) -> list[str]:
    after = zip(["", *words], words, strict=False)
    return [word for before, word in after if word[:1] != "-" and before not in value_flags]


def looks_of_prompt(prompt: Prompt, root: str) -> list[Look]:
    """A client attaches each file that the user names with an `@`."""
    named = compiled(_MENTION).findall(prompt.text) if "@" in prompt.text else ()
    return [Look(line=prompt.line, kind="read", path=paths.resolve(path, root)) for path in named]


def _programs(book: Rulebook) -> Index:
    return Index(table for table in book.listed("tools", "looks") if "commands" in table)


def _search_tools(book: Rulebook) -> dict[str, Table]:
    return {name: table for table in book.listed("tools", "looks") for name in table.get("names", ())}
