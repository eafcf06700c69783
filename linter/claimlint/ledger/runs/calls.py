"""What a step was meant to do, going by its words alone."""

from __future__ import annotations

from claimlint.ledger.hits import find_hits
from claimlint.ledger.runs.arguments import Arguments, has_any
from claimlint.ledger.runs.catalog import MOST_REMEMBERED, unversioned, words_of
from claimlint.shell.inert import is_inert
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from claimlint.ledger.hits import OutputRules
    from claimlint.ledger.runs.catalog import Catalog
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_PROGRAM = {"id": "", "role": "program"}
_SCRIPT = {"id": "", "role": "task", "home-made": True}


class CheckCall(Record):
    """One thing that a step asks for. `make lint test` asks for two."""

    verifier: Table  # for a task or a script, with the kinds that its name promises
    names: Sequence[str] = ()
    targets: Sequence[str] = ()
    filters: Sequence[str] = ()
    may_run_checks: bool = False
    is_general: bool = False  # its name promises all the checks, as `check` and `ci` do
    idle: bool = False  # it only lists or compiles its checks
    watches: bool = False
    excludes: bool = False  # a flag leaves named tests out
    reruns_failed: bool = False
    serves: bool = False  # it starts a server, or is left running in the background
    may_serve: bool = False  # it is given no input, so it only starts a server if its output says that
    uses_browser: bool = False


def calls_of(step: Step, catalog: Catalog) -> list[CheckCall]:
    """Empty for a step that runs none of the project's code."""
    if not step.program or step.words[0] in catalog.idle:
        return []
    key = (step.cwd, hash(step.stdin), step.background, step.joined == "|", tuple(step.packages), *step.words)
    remembered = catalog.book.built(_remembered_calls)
    if key not in remembered:
        if len(remembered) > MOST_REMEMBERED:
            remembered.clear()
        remembered[key] = [_with_purpose(call, step, catalog) for call in _calls(step, catalog)]
    return remembered[key]


def _remembered_calls(book: Rulebook) -> dict[tuple[object, ...], list[CheckCall]]:
    """Agents repeat their steps, so each is worked out once."""
    return {}


def _with_purpose(call: CheckCall, step: Step, catalog: Catalog) -> CheckCall:
    """The call with what its words say of tests left out, of servers and of browsers."""
    general, verifier = catalog.general, call.verifier
    if verifier.get("role") == "hooks":
        return call
    if "tests" in verifier.get("kinds", ()) or call.may_run_checks:
        words = [part for word in step.words[1:] for part in word.split("=", word.startswith("-"))]
        call.excludes = has_any(words, [*general["excluding-flags"], *verifier.get("excluding-flags", ())])
        call.reruns_failed = has_any(words, general["rerun-flags"])
    call.uses_browser = bool(catalog.browsers.tables_for(step)) or (
        "kinds" not in verifier and drives_browser(" ".join([*step.words, step.stdin]), catalog)
    )
    call.may_serve = not (step.stdin or step.joined == "|")
    call.serves = call.may_serve and (step.background or bool(catalog.servers.tables_for(step)))
    return call


def drives_browser(code: str, rules: OutputRules) -> bool:
    """Whether a script imports a library that drives a browser."""
    return bool(find_hits(code, rules.general["browser-imports"], rules))


def _calls(step: Step, catalog: Catalog) -> list[CheckCall]:
    arguments = catalog.find(step.program, step.words[1:])
    role = arguments.verifier.get("role") if arguments else None
    if arguments and role != "program" and has_any(arguments.words, catalog.general["help-flags"]):
        return []
    if arguments and role == "hooks":
        return [CheckCall(verifier=arguments.verifier)]
    if arguments and (role != "task" or "kinds" in arguments.verifier):
        return [_call(arguments, step)]
    if is_inert(step, catalog.book):
        return []
    return _tasks(arguments, step, catalog) if arguments else [_program(step, catalog)]


def _call(arguments: Arguments, step: Step) -> CheckCall:
    verifier = arguments.verifier
    targets, filters = arguments.scope(step.cwd)
    return CheckCall(
        verifier=verifier,
        names=verifier.get("names", [step.program.lower()]),
        targets=[*(package for package in step.packages if package.strip("*")), *targets],
        filters=filters,
        idle=has_any(arguments.words, verifier.get("idle-flags", ())),
        watches=has_any(arguments.words, verifier.get("watch-flags", ())),
    )


def _tasks(arguments: Arguments, step: Step, catalog: Catalog) -> list[CheckCall]:
    runner, words, operands = arguments.verifier, arguments.words, arguments.operands
    if not operands or runner.get("operands") == "other":
        call = _call(arguments, step).replace(may_run_checks=True)
        # A flag that names tasks may take several: `-t lint test`.
        more = [words[place] for place in operands if arguments.tasks and words[place] in catalog.task_words]
        return [_named(call, name, catalog) for name in (*arguments.tasks, *more)] or [call]
    first = words[operands[0]]
    if runner.get("runs-programs"):
        rest = [word for word in words[operands[0] :] if word != "--"]
        tool = catalog.find(first, rest[1:])
        if tool and "role" not in tool.verifier:
            return [_call(tool, step)]
        if (
            tool
            and tool.verifier["role"] == "task"
            and tool.operands
            and not tool.verifier.get("runs-programs")
        ):
            return _tasks(tool, step, catalog) if "kinds" not in tool.verifier else [_call(tool, step)]
        if "." in first:
            return [_program(step.replace(words=rest, program=first.rpartition("/")[2]), catalog)]
    goals = [words[place] for place in operands if not words[place].isdigit()]
    names = goals if goals and runner.get("operands") == "goals" else [first]
    arguments.operands = operands[1:]
    plain = _call(arguments, step)
    calls = [_named(plain, name, catalog) for name in names]
    return [call for call in calls if call.may_run_checks or call.verifier["kinds"]] or calls[:1]


def _named(call: CheckCall, name: str, catalog: Catalog) -> CheckCall:
    """The call with what its task's name promises."""
    project = ""
    if call.verifier.get("qualified-tasks"):
        project, _, name = name.strip(":").rpartition(":")
    entry, is_part = catalog.task(name)
    is_part = is_part and not has_any([name], call.verifier.get("whole", ()))
    kinds = entry.get("kinds", ())
    implies = [*entry.get("implies", ()), *(call.verifier.get("implies", ()) if "tests" in kinds else ())]
    return call.replace(
        verifier=call.verifier | {"kinds": kinds, "implies": implies, "silent": entry.get("silent", False)},
        names=[name.lower(), *call.verifier.get("names", ())],
        targets=[project, *call.targets] if project else call.targets,
        filters=[name, *call.filters] if kinds and is_part else call.filters,
        may_run_checks=entry.get("opaque", not entry),
        is_general=entry.get("opaque", False) and not is_part,
    )


def _program(step: Step, catalog: Catalog) -> CheckCall:
    """A program that no verifier knows. A script's name may still say what it is for."""
    path, *operands = [step.words[0], *(word for word in step.words[1:] if not word.startswith("-"))]
    if unversioned(step.program) in catalog.general["interpreters"]:
        if step.stdin or not operands or has_any(step.words[1:3], catalog.general["inline-flags"]):
            return CheckCall(verifier=_PROGRAM, names=[step.program.lower()])
        path = operands.pop(0)
    file = path.replace("\\", "/").rpartition("/")[2]
    stem, dot, suffix = file.partition(".")
    if "bin/" in path and path != step.words[0]:  # `php vendor/bin/phpunit`
        tool = catalog.find(stem, step.words[step.words.index(path) + 1 :])
        if tool and "role" not in tool.verifier:
            return _call(tool, step.replace(program=stem))
    call = CheckCall(verifier=_PROGRAM, names=[file.lower()])
    is_script = suffix in catalog.general["script-suffixes"]
    neutral = catalog.general["whole-task-words"]
    words = [word for word in words_of(stem) if word in catalog.task_words or word not in neutral]
    known = [catalog.task_words[word] for word in words if word in catalog.task_words]
    # `run_tests.sh` and `bin/lint` are tasks. `test-harness.sh` may be anything.
    if known and len(known) == len(words) and (is_script or (not dot and "/" in path)):
        task = _named(call.replace(verifier=_SCRIPT, filters=operands), stem, catalog)
        return task.replace(
            names=call.names, may_run_checks=task.may_run_checks or bool(task.verifier["kinds"])
        )
    return call.replace(may_run_checks=is_script or any(entry.get("opaque", True) for entry in known))
