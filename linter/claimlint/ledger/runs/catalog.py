"""The verifier files, indexed: which tool a command calls, and what a task's name promises."""

from __future__ import annotations

from claimlint.ledger.hits import OutputRules
from claimlint.ledger.runs.arguments import Arguments, fits, has_any
from claimlint.ledger.runs.keywords import Keywords
from claimlint.shell.commands import Index
from claimlint.shell.inert import inert_programs
from claimlint.shell.scan import scan
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.rulebook.book import Rulebook, Table

# A verifier takes over every key of the one that it is `like`, except these, which tell the two apart.
_NOT_INHERITED = ("commands", "with", "without", "summaries")
MOST_REMEMBERED = 2000


class Catalog(OutputRules):
    """Get it with `book.built(Catalog)`."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.book = book
        self.verifiers: dict[str, Table] = {}
        self.task_words: dict[str, Table] = {}
        self._by_program: dict[str, list[tuple[list[str], Table]]] = {}
        files = book.files("verifiers")
        for file in files:
            self._add_file(file)
        for verifier in self.verifiers.values():
            self._inherit(verifier)
        # Of two verifiers for one command, the earlier in a file wins, and a user's file beats ours.
        for file in reversed(files):
            for entry in file.get("verifiers", ()):
                for command in self.verifiers[entry["id"]].get("commands", ()):
                    program, *rest = command.split()
                    self._by_program.setdefault(program, []).append((rest, self.verifiers[entry["id"]]))
        self._add_configured("test-commands", "tests")
        self._add_configured("build-commands", "build")
        for candidates in self._by_program.values():
            candidates.sort(key=lambda candidate: (-len(candidate[0]), "with" not in candidate[1]))
        self.idle = {  # programs that are no check and run none, whatever their arguments
            program
            for program in inert_programs(book)
            if program not in self._by_program and unversioned(program) not in self._by_program
        }
        self.servers, self.browsers = (
            Index([{"commands": self.general[key], "unless": self.general["help-flags"]}])
            for key in ("servers", "browsers")
        )
        self._keywords: Keywords | None = None
        self._announced: dict[str, list[Table]] = {}

    def _add_file(self, file: Table) -> None:
        self.verifiers.update((entry["id"], dict(entry)) for entry in file.get("verifiers", ()))
        self.task_words.update((word, entry) for entry in file.get("tasks", ()) for word in entry["words"])

    def _inherit(self, verifier: Table) -> None:
        model = self.verifiers.get(verifier.pop("like", ""))
        if model:
            self._inherit(model)
            own = verifier.get("lines", [])
            verifier.update({k: v for k, v in model.items() if k not in _NOT_INHERITED} | verifier)
            verifier["lines"] = [*own, *model.get("summaries", ()), *model.get("lines", ())]

    def _add_configured(self, key: str, kind: str) -> None:
        for prefix in self.book.config.get(key, ()):
            for step in scan(prefix, "", "posix", self.book)[-1:]:
                verifier = {"id": key, "role": "task", "kinds": [kind], "prefix": step.words[1:]}
                self._by_program.setdefault(step.program, []).insert(0, (step.words[1:], verifier))

    def find(self, program: str, words: Sequence[str]) -> Arguments | None:
        """The verifier of a command, with the arguments that are left after its subcommand."""
        candidates = self._by_program.get(program) or self._by_program.get(unversioned(program), [])
        for subcommand, verifier in candidates:
            if "prefix" in verifier:
                if list(words[: len(subcommand)]) == subcommand:
                    return Arguments(words[len(subcommand) :], verifier)
            elif subcommand and subcommand[0] not in words and "." not in subcommand[0]:
                continue
            elif _flags_allow(words, verifier):
                arguments = Arguments(words, verifier)
                if _take_subcommand(arguments, subcommand):
                    return arguments
        return None

    def task(self, name: str) -> tuple[Table, bool]:
        """The `[[tasks]]` entry for a task's name, and whether the name is of a part, as `test:unit` is."""
        words = words_of(name)
        known = [self.task_words[word] for word in words if word in self.task_words]
        entry = next((entry for entry in known if "kinds" in entry), known[0] if known else {})
        if "kinds" in entry and (known[0].get("opaque") is False or known[-1].get("even-last")):
            return {}, False  # `generate:types` and `test-db-up` are no checks, but `server:test` may be one
        whole = entry["whole"] if "whole" in entry else entry.get("words", ())
        neutral = self.general["whole-task-words"]
        others = [word for word in words if word not in neutral]
        return entry, len(others) > 1 or any(word not in whole for word in others)

    def tools_in(self, command: str) -> list[Table]:
        """The checks in a command that a task runner printed."""
        if command not in self._announced:
            if len(self._announced) > MOST_REMEMBERED:
                self._announced.clear()
            found = (
                self.find(step.program, step.words[1:]) for step in scan(command, "", "posix", self.book)
            )
            tools = [tool.verifier for tool in found if tool and "role" not in tool.verifier]
            self._announced[command] = [tool for tool in tools if tool["kinds"][0] != "request"]
        return self._announced[command]

    def suggested_by(self, text: str) -> list[Table]:
        """The verifiers that may have a summary in the text."""
        self._keywords = self._keywords or Keywords(self.verifiers.values())
        return self._keywords.suggested_by(text)


def words_of(name: str) -> list[str]:
    """The words of `test:unit`, `run_tests` or `assembleDebug`."""
    return [word.lower() for word in compiled(r"[A-Z]?[a-z0-9]+|[A-Z]+").findall(name[:200])]


def unversioned(program: str) -> str:
    """`python` for `python3.12`, and `gcc` for `gcc-13`."""
    return program.removesuffix(".cmd").removesuffix(".bat").rstrip("0123456789.-")


def _flags_allow(words: Sequence[str], verifier: Table) -> bool:
    if "with" in verifier and not has_any(words, verifier["with"]):
        return False
    return not has_any(words, verifier.get("without", ()))


def _take_subcommand(arguments: Arguments, subcommand: Sequence[str]) -> bool:
    """Remove the subcommand from the operands. A word that fits a glob stays: it names a file."""
    words, operands = arguments.words, arguments.operands
    if arguments.verifier.get("operands") == "goals":
        arguments.operands = [place for place in operands if words[place] not in subcommand]
        return set(subcommand) <= {words[place] for place in operands}
    if len(operands) < len(subcommand):
        return False
    pairs = list(zip(operands, subcommand, strict=False))
    if not all(fits(words[place].rpartition("/")[2], glob) for place, glob in pairs):
        return False
    arguments.operands = [place for place, glob in pairs if "*" in glob] + operands[len(pairs) :]
    return True
