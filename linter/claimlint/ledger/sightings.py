"""What outputs show in passing: hashes, the project's tests, measured sizes, and results at second hand."""

from __future__ import annotations

from claimlint.ledger.entries import Figure
from claimlint.ledger.files import describe
from claimlint.ledger.references import references_in
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.events import Command, ToolUse
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_MOST_REFERENCES = 400
_MOST_TEST_PATHS = 40
_HEAD, _TAIL = 3000, 1000  # of an output: what is further in is rarely what the agent asked for


class _Index:
    def __init__(self, book: Rulebook) -> None:
        self.tools = [tool for file in book.files("tools")[::-1] for tool in file.get("tools", ())]
        self.effects: dict[str, str] = {}
        self.hearsay = book.listed("tools", "hearsay")
        self.test_words = book.listed("tools", "test-words")
        self.act_words = set(book.listed("tools", "act-words"))
        self.outputs: dict[str, list[Table]] = {}
        for output in book.listed("tools", "outputs"):
            for program in output["programs"]:
                self.outputs.setdefault(program, []).append(output)
        self.any_outputs = self.outputs.pop("*", [])
        for outputs in self.outputs.values():
            outputs += self.any_outputs


def effect_of(tool: str, book: Rulebook) -> str:
    """What a tool that is no shell and no editor can do: none, looks, exercises or anything."""
    index = book.built(_Index)
    if tool not in index.effects:
        name = tool.lower()
        known = (
            table["effect"]
            for table in index.tools
            if name in table.get("names", ()) or any(part in name for part in table.get("parts", ()))
        )
        index.effects[tool] = next(known, "anything")
    return index.effects[tool]


def may_act(run: Run, book: Rulebook) -> bool:
    """Whether a script's name suggests that it commits or ships. What git printed is read anyway."""
    words = compiled(r"[a-z]+").findall(run.command.partition("|")[0].lower())
    return not book.built(_Index).act_words.isdisjoint(words)


def of_command(command: Command, steps: Sequence[Step], ledger: Ledger, book: Rulebook) -> list[Figure]:
    """Note what a command's output shows, and give the figures in it."""
    index = book.built(_Index)
    text = _ends(command.output)
    figures: list[Figure] = []
    shown: dict[int, tuple[Table, Step]] = {}
    for step in steps:
        for output in index.outputs.get(step.program, index.any_outputs):
            shown[id(output)] = output, step
    for output, step in shown.values():
        if output.get("cue", "") not in text:
            continue
        if output["shows"] == "references":
            if note_references(text, ledger):
                ledger.hint("history")
        elif output["shows"] == "files":
            _note_listing(text, step, ledger, book)
        elif output["shows"] == "result":
            if "pattern" not in output or compiled(output["pattern"]).search(text):
                ledger.hint(output["kind"])
        else:
            figures += _figures(output, text, command, step)
    _note_hearsay(text, ledger, book)
    return figures


def of_tool(use: ToolUse, ledger: Ledger, book: Rulebook) -> None:
    _note_hearsay(use.output, ledger, book)
    if use.reads_file:
        if use.ok:
            note_test_path(paths.resolve(use.target, use.cwd or ledger.root), ledger, book)
    elif effect_of(use.name, book) == "none":
        _note_listing(use.output[:_HEAD], None, ledger, book)
    else:
        note_references(_ends(use.output), ledger)
        ledger.hint("ci")


def note_references(text: str, ledger: Ledger) -> bool:
    found = references_in(text[: _HEAD + _TAIL])
    if found:
        ledger.references = list(dict.fromkeys(found + ledger.references))[:_MOST_REFERENCES]
    return bool(found)


def note_test_path(path: str, ledger: Ledger, book: Rulebook) -> None:
    is_new = len(ledger.test_paths) < _MOST_TEST_PATHS and path not in ledger.test_paths
    words = book.built(_Index).test_words
    if is_new and _holds_any(path, words) and describe(path, ledger.root, book)[0] == "test":
        ledger.test_paths.append(path)


def _holds_any(text: str, words: Sequence[str]) -> bool:
    return any(map(text.__contains__, words))


def _note_listing(text: str, step: Step | None, ledger: Ledger, book: Rulebook) -> None:
    """Take a list of paths, one to a line. Bare names lie in the one folder that the command names."""
    if len(ledger.test_paths) >= _MOST_TEST_PATHS:
        return
    lines = [line for line in text.split("\n") if line and " " not in line and ":" not in line[2:]]
    if not lines:
        return
    folder = cwd = step.cwd if step else ledger.root
    operands = [word for word in step.words[1:] if not word.startswith("-")] if step else []
    if len(operands) == 1:
        folder = paths.resolve(operands[0], cwd)
    words = book.built(_Index).test_words
    in_tests = _holds_any(paths.relative(folder, ledger.root), words)
    for line in lines if in_tests or _holds_any(text, words) else ():
        if in_tests or _holds_any(line, words):
            note_test_path(paths.resolve(line, cwd if "/" in line[:-1] else folder), ledger, book)


def _note_hearsay(text: str, ledger: Ledger, book: Rulebook) -> None:
    """An agent that has changed nothing may only be passing on what it read."""
    if (
        not ledger.wrote_code
        and "hearsay" not in ledger.hints
        and _holds_any(text, book.built(_Index).hearsay)
    ):
        ledger.hint("hearsay")


def _figures(output: Table, text: str, command: Command, step: Step) -> list[Figure]:
    return [
        Figure(
            line=command.line,
            file=command.file,
            kind=output["kind"],
            command=step.text,
            summary=match[0].strip(),
            path=paths.resolve(match["path"], step.cwd) if "path" in match.re.groupindex else "",
            numbers={name: int(digits or 0) for name, digits in match.groupdict().items() if name != "path"},
        )
        for match in compiled(output["pattern"]).finditer(text)
    ][:20]


def _ends(output: str) -> str:
    return output if len(output) <= _HEAD + _TAIL else f"{output[:_HEAD]}\n{output[-_TAIL:]}"
