"""Whole processes, timed in turns, so that whatever else the machine does falls on all of them alike."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

CLAIMLINT = str(Path(sys.executable).with_name("claimlint"))

# A child's peak memory starts at its parent's, so a small process stands between this one and the command.
_LAUNCHER = """
import os, sys, time
start = time.monotonic()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
cost = [used.ru_utime + used.ru_stime, time.monotonic() - start, peak, os.waitstatus_to_exitcode(status)]
print(file=sys.stderr)
print(cost, file=sys.stderr)
"""


class Job(NamedTuple):
    command: list
    stdin: str = ""
    expected: str = ""  # in its output: a run that gives up early must not count as a fast one
    prepare: Callable[[], object] = lambda: None


class Cost(NamedTuple):
    cpu: float  # seconds, user and system, with its workers
    wall: float
    peak: int  # bytes
    output: bytes


BARE = Job([sys.executable, "-c", "pass"])


class Bench:
    """A scratch home and project to run commands in, and the bars that they met or missed."""

    def __init__(self, folder, rounds):
        self.folder, self.rounds, self.missed = folder, rounds, []
        self.home, self.project = folder / "home", folder / "project"
        self.states = self.home / ".cache/claimlint/sessions"  # the hook's
        self.home.mkdir()
        self.project.mkdir()
        self.environment = {
            "HOME": str(self.home),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "CODEX_HOME": str(self.home / ".codex"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
        }

    def forget_results(self):
        for name in ("reports", "passes"):
            shutil.rmtree(self.home / ".cache/claimlint" / name, ignore_errors=True)

    def run(self, job):
        job.prepare()
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, *map(str, job.command)],
            input=job.stdin.encode(),
            capture_output=True,
            cwd=self.project,
            env=self.environment,
        )
        errors, _, last = done.stderr.decode(errors="replace").rstrip().rpartition("\n")
        *cost, status = [-1] if done.returncode else json.loads(last)
        if status not in (0, 1) or "Traceback" in errors or job.expected.encode() not in done.stdout:
            raise SystemExit(f"{job.command} did not do its work:\n{done.stdout[:500]}\n{done.stderr[-900:]}")
        return Cost(*cost, done.stdout)

    def compare(self, jobs, rounds):
        """For each job, its median times and highest peak. `rounds` gives way to the user's number."""
        runs = [[self.run(job) for job in jobs.values()] for _ in range(self.rounds or rounds)]
        return {name: _typical(costs) for name, costs in zip(jobs, zip(*runs, strict=True), strict=True)}

    def show(self, name, figure):
        print(f"  {name:<52}{figure}", flush=True)

    def check(self, name, figure, bar, is_met):
        self.show(name, f"{figure:<32}{bar:<16}{'met' if is_met else 'MISSED'}")
        if not is_met:
            self.missed.append(name)

    def ratio(self, name, cost, base, most):
        figure = f"{cost.cpu / base.cpu:.2f}x  ({seconds(cost.cpu)} / {seconds(base.cpu)})"
        self.check(name, figure, f"under {most}x", cost.cpu < most * base.cpu)

    def memory(self, name, peak, most):
        self.check(name, f"{peak / 1e6:.0f} MB", f"under {most} MB", peak < most * 1e6)


def seconds(time):
    return f"{time * 1000:.0f} ms" if time < 1 else f"{time:.2f} s"


def _typical(costs):
    cpu, wall, peak, outputs = zip(*costs, strict=True)
    return Cost(median(cpu), median(wall), max(peak), outputs[-1])
