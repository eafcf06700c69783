"""What outputs show in passing: hashes, the project's tests, measured sizes, and results at second hand."""

from __future__ import annotations

from claimlint.ledger.delta import Delta
from claimlint.ledger.entries import Figure
from claimlint.ledger.files import describe
from claimlint.ledger.references import references_in
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from claimlint.ledger.entries import Run
    from claimlint.ledger.ledger import Ledger
    from claimlint.model.events import Command, ToolUse
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_HEAD, _TAIL = 3000, 1000  # of an output: what is further in is rarely what the agent asked for


class _Index:
    def __init__(self, book: Rulebook) -> None:
        self.tools = [tool for file in book.files("tools")[::-1] for tool in file.get("tools", ())]
        self.effects: dict[str, str] = {}
        self.hearsay = book.listed("tools", "hearsay")
        self.test_words = book.listed("tools", "test-words")
        self.act_words = set(book.listed("tools", "act-words"))
        self.act_reports = book.listed("tools", "act-reports")
        self.outputs: dict[str, list[Table]] = {}
        for output in book.listed("tools", "outputs"):
            for program in output["programs"]:
                self.outputs.setdefault(program, []).append(output)
        self.any_outputs = self.outputs.pop("*", [])
        for outputs in self.outputs.values():
            outputs += self.any_outputs


def effect_of(tool: str, book: Rulebook) -> str:
    """What a tool that is no shell and no editor can do: none, looks, exercises, browses or anything."""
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


def may_act(run: Run, output: str, book: Rulebook) -> bool:
    """Whether a script's name or output suggests that it commits or ships."""
    if run.kinds and run.is_conclusive:
        return False
    index = book.built(_Index)
    if not run.kinds and _holds_any(output, index.act_reports):
        return True
    return not index.act_words.isdisjoint(compiled(r"[a-z]+").findall(run.command.partition("|")[0].lower()))


def observe_command(command: Command, steps: Sequence[Step], ledger: Ledger, book: Rulebook) -> Delta:
    """What a command's output shows, apart from the outcome of its steps."""
    index = book.built(_Index)
    text = _ends(command.output)
    delta = Delta(seen=_hearsay(text, ledger, book))
    shown: dict[int, tuple[Table, Step]] = {}
    for step in steps:
        for output in index.outputs.get(step.program, index.any_outputs):
            shown[id(output)] = output, step
    for output, step in shown.values():
        if output.get("cue", "") not in text:
            continue
        if output["shows"] == "references":
            if found := references_in(text):
                delta.references, delta.seen = found, [*delta.seen, "history"]
        elif output["shows"] == "files":
            delta.test_paths = [*delta.test_paths, *_tests_listed(text, step, ledger, book)]
        elif output["shows"] == "result":
            if "pattern" not in output or compiled(output["pattern"]).search(text):
                delta.seen = [*delta.seen, output["kind"]]
        elif output["shows"] == "echo":
            delta.entries = [*delta.entries, *_echoed(output, text, command, steps)]
        else:
            delta.entries = [*delta.entries, *_figures(output, text, command, step)]
    return delta


def observe_tool(use: ToolUse, ledger: Ledger, book: Rulebook) -> Delta:
    delta = Delta(seen=_hearsay(use.output, ledger, book))
    if use.reads_file:
        if use.ok:
            delta.test_paths = tests_among([paths.resolve(use.target, use.cwd or ledger.root)], ledger, book)
    elif effect_of(use.name, book) == "none":
        delta.test_paths = _tests_listed(use.output[:_HEAD], None, ledger, book)
    else:
        delta.references, delta.seen = references_in(_ends(use.output)), [*delta.seen, "ci"]
    return delta


def tests_among(candidates: Iterable[str], ledger: Ledger, book: Rulebook) -> list[str]:
    """The paths that look like tests, as far as the ledger lacks them and has room for them."""
    words, room, found = book.built(_Index).test_words, ledger.room_for_test_paths, []
    for path in candidates if room else ():
        is_new = path not in ledger.test_paths and _holds_any(path, words)
        if is_new and describe(path, ledger.root, book)[0] == "test":
            found.append(path)
    return found[:room]


def _holds_any(text: str, words: Sequence[str]) -> bool:
    return any(map(text.__contains__, words))


def _tests_listed(text: str, step: Step | None, ledger: Ledger, book: Rulebook) -> list[str]:
    """Read a list of paths, one to a line. Bare names lie in the one folder that the command names."""
    if not ledger.room_for_test_paths:
        return []
    folder = cwd = step.cwd if step else ledger.root
    operands = [word for word in step.words[1:] if not word.startswith("-")] if step else []
    if len(operands) == 1:
        folder = paths.resolve(operands[0], cwd)
    words = book.built(_Index).test_words
    in_tests = _holds_any(paths.relative(folder, ledger.root), words)
    listed = (
        paths.resolve(line, cwd if "/" in line[:-1] else folder)
        for line in (text.split("\n") if in_tests or _holds_any(text, words) else ())
        if line and " " not in line and ":" not in line[2:] and (in_tests or _holds_any(line, words))
    )
    return tests_among(listed, ledger, book)


def _hearsay(text: str, ledger: Ledger, book: Rulebook) -> list[str]:
    """Note a result that the agent read before it changed any code, since it may only be passing that on."""
    matters = not ledger.wrote_code and "hearsay" not in ledger.last_seen
    return ["hearsay"] if matters and _holds_any(text, book.built(_Index).hearsay) else []


def _echoed(output: Table, text: str, command: Command, steps: Sequence[Step]) -> list[Figure]:
    """A result that the line only echoes. `pytest && echo "tests passed"` is none: it rests on a real run."""
    for step in steps:
        said = " ".join(step.words[1:]) if step.program in output["programs"] and step.joined != "&&" else ""
        if said and (match := compiled(output["pattern"]).search(said)) and match[0] in text:
            figure = Figure(line=command.line, kind="echo", command=step.text, summary=match[0], numbers={})
            return [figure.replace(file=command.file)]
    return []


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
