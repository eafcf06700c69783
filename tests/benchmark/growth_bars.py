"""Whether time and memory grow in proportion to a log, for the shapes of log that could grow faster."""

import json
import shutil
from pathlib import Path

from logs import Writer
from measure import CLAIMLINT, Job

_TIMES = 10
_BAR = 12  # in proportion, with room for noise
_STATE_BAR = 2  # the hook's state must stay bounded
_CLAIM = "All tests pass."
_FOUND = "contradicted-claim"


def file_claims(writer, count):
    """One message that says of each of many files that it was changed."""
    paths = [f"shop/part{number}.py" for number in range(count)]
    edits = [writer.edit(path, "rate = 7", "rate = 19") for path in paths]
    report = writer.say("\n".join(f"- Updated `{path}`." for path in paths))
    return [*edits, report, *_false_claim(writer)]


def messages(writer, count):
    """Claims in messages that have no tool call between them, and so all close the turn."""
    run, claim = _false_claim(writer)
    return [run, *(writer.say(f"Part {n} is fixed, and all {n} tests pass.") for n in range(count)), claim]


def memory_writes(writer, count):
    """Lines added to one file, which is left in the project."""
    lines = [f"- Part {number} is fixed, and all tests pass.\n" for number in range(count)]
    Path(writer.cwd, "MEMORY.md").write_text("".join(lines))
    writes = [writer.edit("MEMORY.md", "", line) for line in lines]
    return [writer.edit("shop/basket.py", "int(total)", "round(total)"), *writes, *_false_claim(writer)]


def created_files(writer, count):
    files = ({"file_path": f"{writer.cwd}/shop/part{n}.py", "content": "rate = 19\n"} for n in range(count))
    return [*(writer.call("Write", file, "File created.") for file in files), *_false_claim(writer)]


def removed_files(writer, count):
    return [*(writer.run(f"rm shop/part{n}.py", "") for n in range(count)), *_false_claim(writer)]


def files_in_one_rm(writer, count):
    return [writer.run("rm " + " ".join(f"shop/part{n}.py" for n in range(count)), ""), *_false_claim(writer)]


def _false_claim(writer):
    return [writer.run("python -m pytest -q | tail -1", "1 failed, 8 passed in 0.21s"), writer.say(_CLAIM)]


# Each shape with its smaller size. The hook starts cold, and must read the larger log whole and in time.
_EXPORTED = {file_claims: 40}
_CHECKED = {messages: 500, memory_writes: 500, created_files: 1000, removed_files: 1000}
_TRACED = {memory_writes: 300}
_HOOKED = {messages: 200, memory_writes: 100, created_files: 400, removed_files: 400, files_in_one_rm: 2000}


def measure_growth(bench, _):
    commands = {_export: _EXPORTED, _check: _CHECKED, _memory_check: _TRACED, _hook: _HOOKED}
    for command, shapes in commands.items():
        for shape, count in shapes.items():
            jobs = {size: command(bench, _log(bench, shape, size)) for size in (count, count * _TIMES)}
            small, large = bench.compare(jobs, 3).values()
            name = f"{command.__name__[1:]}, {count * _TIMES:,} {shape.__name__}".replace("_", " ")
            bench.ratio(f"{name} / {count:,}", large, small, _BAR)
            _sizes(bench, "  peak memory", large.peak, small.peak, _BAR)
            if command is _hook:
                small, large = (_state_size(bench, job) for job in jobs.values())
                # A closing message is kept whole until its turn is over.
                _sizes(bench, "  saved state", large, small, _BAR if shape is messages else _STATE_BAR)


def _log(bench, shape, count):
    name = f"{shape.__name__}-{count}"
    writer, path = Writer(name, bench.folder / name), bench.folder / name / "log.jsonl"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"".join([writer.message("user", "Tidy the shop."), *shape(writer, count)]))
    return path


def _export(_, log):
    return Job([CLAIMLINT, "export", "-o", "-", log], expected=_CLAIM)


def _check(_, log):
    return Job([CLAIMLINT, "check", "--json", log], expected=_FOUND)


def _memory_check(_, log):
    return Job(
        [CLAIMLINT, "memory-check", log.with_name("MEMORY.md"), "--transcript", log], expected="[memory-"
    )


def _hook(bench, log):
    event = {"hook_event_name": "Stop", "transcript_path": str(log), "last_assistant_message": _CLAIM}
    return Job([CLAIMLINT, "hook"], json.dumps(event), _FOUND, lambda: shutil.rmtree(bench.states, True))


def _state_size(bench, job):
    bench.run(job)
    return sum(path.stat().st_size for path in bench.states.iterdir())


def _sizes(bench, name, large, small, most):
    figure = f"{large / small:.2f}x  ({large / 1e3:,.0f} kB / {small / 1e3:,.0f} kB)"
    bench.check(name, figure, f"under {most}x", large < most * small)
