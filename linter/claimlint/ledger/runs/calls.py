"""What a step was meant to do, going by its words alone."""

from __future__ import annotations

from claimlint.ledger.runs.arguments import Arguments, has_any
from claimlint.ledger.runs.catalog import unversioned
from claimlint.record import Record
from claimlint.shell.inert import is_inert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.rulebook.book import Table
    from claimlint.shell.steps import Step


class Call(Record):
    """One thing that a step asks for. `make lint test` asks for two."""

    verifier: Table  # for a task or a script, with the kinds that its name promises
    names: Sequence[str] = ()
    targets: Sequence[str] = ()
    filters: Sequence[str] = ()
    opaque: bool = False
    idle: bool = False  # it only lists or compiles its checks
    watches: bool = False


def calls_of(step: Step, catalog: Catalog) -> list[Call]:
    """Empty for a step that runs none of the project's code."""
    if not step.program:
        return []
    arguments = catalog.find(step.program, step.words[1:])
    role = arguments.verifier.get("role") if arguments else None
    if arguments and has_any(arguments.words, catalog.general("help-flags")):
        return []
    if arguments and role == "hooks":
        return [Call(verifier=arguments.verifier)]
    if arguments and (role is None or "kinds" in arguments.verifier):
        return [_call(arguments, step)]
    if is_inert(step, catalog.book):
        return []
    return _tasks(arguments, step, catalog) if arguments else [_program(step, catalog)]


def _call(arguments: Arguments, step: Step) -> Call:
    verifier = arguments.verifier
    targets, filters = arguments.scope(step.cwd)
    return Call(
        verifier=verifier,
        names=verifier.get("names", [step.program.lower()]),
        targets=[*step.packages, *targets],
        filters=filters,
        idle=has_any(arguments.words, verifier.get("idle-flags", ())),
        watches=has_any(arguments.words, verifier.get("watch-flags", ())),
    )


def _tasks(arguments: Arguments, step: Step, catalog: Catalog) -> list[Call]:
    runner, words, operands = arguments.verifier, arguments.words, arguments.operands
    if not operands or runner.get("operands") == "other":
        call = _call(arguments, step).but(opaque=True)
        return [_named(call, name, catalog) for name in arguments.tasks] or [call]
    first = words[operands[0]]
    if runner.get("runs-programs"):
        rest = [word for word in words[operands[0] :] if word != "--"]
        tool = catalog.find(first, rest[1:])
        if tool and "role" not in tool.verifier:
            return [_call(tool, step)]
        if "." in first:
            return [_program(step.but(words=rest, program=first.rpartition("/")[2]), catalog)]
    names = [words[place] for place in operands] if runner.get("operands") == "goals" else [first]
    arguments.operands = operands[1:]
    plain = _call(arguments, step)
    calls = [_named(plain, name, catalog) for name in names]
    return [call for call in calls if call.opaque or call.verifier["kinds"]] or calls[:1]


def _named(call: Call, name: str, catalog: Catalog) -> Call:
    entry, is_part = catalog.task(name)
    kinds = entry.get("kinds", ())
    promised = {"kinds": kinds, "implies": entry.get("implies", ()), "silent": entry.get("silent", False)}
    return call.but(
        verifier=call.verifier | promised,
        names=[name.lower()],
        filters=[name, *call.filters] if kinds and is_part else call.filters,
        opaque=entry.get("opaque", not entry),
    )


def _program(step: Step, catalog: Catalog) -> Call:
    """A program that no verifier knows. A script's name may still say what it is for."""
    call = Call(verifier={"id": "", "role": "program"}, names=[step.program.lower()])
    path = step.words[0]
    if unversioned(step.program) in catalog.general("interpreters"):
        words = step.words[1:]
        operands = [word for word in words if not word.startswith("-")]
        if step.stdin or not operands or has_any(words[:2], catalog.general("inline-flags")):
            return call
        path = operands[0]
    file = path.replace("\\", "/").rpartition("/")[2]
    stem, dot, _ = file.partition(".")
    is_script = has_any([file], catalog.general("scripts"))
    named = _named(call, stem, catalog)
    if is_script or (not dot and "/" in path and named.verifier["kinds"]):
        verifier = named.verifier | {"role": "task"}
        return named.but(
            verifier=verifier, names=[file.lower()], opaque=named.opaque or bool(verifier["kinds"])
        )
    entry = catalog.task(stem)[0]
    return call.but(names=[file.lower()], opaque=bool(entry.get("kinds") or entry.get("opaque")))
