"""What it costs to lint many logs, or one huge log, and to start at all."""

import shutil
import sys

import peers
from logs import claude_logs, copy_of, logs_in, pieces
from measure import BARE, CLAIMLINT, Job, seconds

_YARDSTICK = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    with open(path, "rb") as file:
        for line in file:
            try:
                json.loads(line)
            except ValueError:
                pass
"""


def measure_bulk(bench, folder):
    """A repeat run follows the first run, and finds what that has left in the cache."""
    jobs = {
        "first": _lint(bench, folder),
        "repeat": _lint(bench, folder)._replace(prepare=lambda: None),
        "yardstick": Job([sys.executable, "-c", _YARDSTICK, folder]),
    }
    first, repeat, yardstick = bench.compare(jobs, 5).values()
    bench.ratio("first run, --sarif --jobs 1 / yardstick", first, yardstick, 3)
    bench.ratio("repeat run / yardstick", repeat, yardstick, 0.3)
    uncached = bench.run(_lint(bench, folder, ("--no-cache",)))
    _check_same(bench, "their output, and that of --no-cache", first, repeat, uncached)


def measure_peers(bench, folder):
    history = peers.history_folder(bench)
    theirs = {name: Job(command, expected="{") for name, command in peers.audit_commands(history).items()}
    if not theirs:
        return
    history.mkdir(parents=True)
    for number, path in enumerate(claude_logs(folder)):
        shutil.copy2(path, history / f"{number}.jsonl")
    costs = bench.compare({"ours": _lint(bench, history), **theirs}, 3)
    for name in theirs:
        bench.ratio(f"first run, --sarif --jobs 1 / {name}", costs["ours"], costs[name], 0.9)


def measure_jobs(bench, folder):
    copies = bench.folder / "copies"
    copies.mkdir()
    for number, path in enumerate(logs_in(folder) * 10):
        (copies / f"{number}.jsonl").write_bytes(copy_of(path, number))
    one, default = bench.compare(
        {"one": _lint(bench, copies), "default": _lint(bench, copies, ())}, 1
    ).values()
    shutil.rmtree(copies)
    gain = one.wall / default.wall
    figure = f"{gain:.2f}x  ({seconds(one.wall)} / {seconds(default.wall)})"
    bench.check("ten copies, wall clock: --jobs 1 / default", figure, "at least 1.6x", gain >= 1.6)
    _check_same(bench, "their output", one, default)


def measure_huge(bench, folder):
    paths = {size: bench.folder / f"{size}.jsonl" for size in (10**8, 10**9)}
    for size, path in paths.items():
        with path.open("wb") as file:
            file.writelines(pieces(claude_logs(folder), size))
    tenth, whole = bench.compare({size: _lint(bench, path) for size, path in paths.items()}, 1).values()
    for path in paths.values():
        path.unlink()
    bench.ratio("one log of 1 GB / one of 100 MB", whole, tenth, 12)  # in proportion, with room for noise
    bench.memory("peak memory at 1 GB", whole.peak, 200)


def measure_start(bench, _):
    jobs = {option: Job([CLAIMLINT, option], expected="claimlint") for option in ("--version", "--help")}
    costs = bench.compare({"bare": BARE, **jobs}, 21)
    for option in jobs:
        bench.ratio(f"{option} / bare Python", costs[option], costs["bare"], 10)


def _lint(bench, path, options=("--jobs", "1")):
    """A first run: it finds no results in the cache, and pays for writing them."""
    command = [CLAIMLINT, "check", "--sarif", "--require-logs", *options, path]
    return Job(command, expected='"results"', prepare=bench.forget_results)


def _check_same(bench, name, *costs):
    is_same = len({cost.output for cost in costs}) == 1
    bench.check(name, "identical" if is_same else "different", "identical", is_same)
