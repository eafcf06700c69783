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
    costs = bench.compare(
        {"ours": _lint(folder), "yardstick": Job([sys.executable, "-c", _YARDSTICK, folder])}, 5
    )
    bench.ratio("--sarif --jobs 1 / yardstick", costs["ours"], costs["yardstick"], 1.5)


def measure_peers(bench, folder):
    history = peers.history_folder(bench)
    theirs = {name: Job(command, expected="{") for name, command in peers.audit_commands(history).items()}
    if not theirs:
        return
    history.mkdir(parents=True)
    for number, path in enumerate(claude_logs(folder)):
        shutil.copy(path, history / f"{number}.jsonl")
    costs = bench.compare({"ours": _lint(history), **theirs}, 3)
    for name in theirs:
        bench.ratio(f"--sarif --jobs 1 / {name}", costs["ours"], costs[name], 1)


def measure_jobs(bench, folder):
    copies = bench.folder / "copies"
    copies.mkdir()
    for number, path in enumerate(logs_in(folder) * 10):
        (copies / f"{number}.jsonl").write_bytes(copy_of(path, number))
    one, default = bench.compare({"one": _lint(copies), "default": _lint(copies, jobs=())}, 1).values()
    shutil.rmtree(copies)
    gain, is_same = one.wall / default.wall, one.output == default.output
    figure = f"{gain:.2f}x  ({seconds(one.wall)} / {seconds(default.wall)})"
    bench.check("ten copies, wall clock: --jobs 1 / default", figure, "at least 1.6x", gain >= 1.6)
    bench.check("their output", "identical" if is_same else "different", "identical", is_same)


def measure_huge(bench, folder):
    paths = {size: bench.folder / f"{size}.jsonl" for size in (10**8, 10**9)}
    for size, path in paths.items():
        with path.open("wb") as file:
            file.writelines(pieces(claude_logs(folder), size))
    tenth, whole = bench.compare({size: _lint(path) for size, path in paths.items()}, 1).values()
    for path in paths.values():
        path.unlink()
    bench.ratio("one log of 1 GB / one of 100 MB", whole, tenth, 12)  # in proportion, with room for noise
    bench.memory("peak memory at 1 GB", whole.peak, 200)


def measure_start(bench, _):
    jobs = {option: Job([CLAIMLINT, option], expected="claimlint") for option in ("--version", "--help")}
    costs = bench.compare({"bare": BARE, **jobs}, 21)
    for option in jobs:
        bench.ratio(f"{option} / bare Python", costs[option], costs["bare"], 10)


def _lint(path, jobs=("--jobs", "1")):
    return Job([CLAIMLINT, "check", "--sarif", "--require-logs", *jobs, path], expected='"results"')
