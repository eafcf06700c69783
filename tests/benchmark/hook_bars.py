"""What one call of the hook costs, on logs that differ only in how much history they hold."""

import json
import shutil

import peers
from logs import Writer, claude_logs, pieces
from measure import BARE, CLAIMLINT, Job, seconds

from claimlint.readers.follow import READ_WHOLE

SIZES = {"100 KB": 100_000, "5 MB": 5_000_000, "50 MB": 50_000_000}
_BAR = 6  # times a bare start of Python
_ROUNDS, _PEER_ROUNDS = 21, 5
_CLAIM = "I corrected the rounding in `shop/basket.py`. All tests pass."
_BLOCK = '"decision": "block"'


class LiveSession:
    """A log that the hook has followed from its start, and that has since gained a turn with a failed run."""

    def __init__(self, bench, history, name):
        self.project, self.log = bench.project, bench.folder / f"{name}.jsonl"
        self.states, self.saved = bench.states, bench.folder / f"{name}.state"
        self.writer = writer = Writer(name, bench.project)
        shutil.rmtree(self.states, ignore_errors=True)
        for piece in history:
            self.append(piece, writer.message("user", "Where are we?"), writer.say("That is all for now."))
            bench.run(self.job("Stop", prepare=lambda: None, last_assistant_message="That is all for now."))
        shutil.copytree(self.states, self.saved)
        self.append(
            writer.message("user", "Fix the rounding in the basket."),
            writer.edit("shop/basket.py", "int(total)", "round(total)"),
            writer.run("python -m pytest -q 2>&1 | tail -3", "..F......\n1 failed, 8 passed in 0.21s"),
        )

    def append(self, *lines):
        with self.log.open("ab") as file:
            file.writelines(lines)

    def cool(self):
        shutil.rmtree(self.states, ignore_errors=True)

    def warm(self):
        self.cool()
        shutil.copytree(self.saved, self.states)

    def job(self, event, expected="", *, prepare=None, options=(), **fields):
        common = {"session_id": self.log.stem, "cwd": str(self.project), "transcript_path": str(self.log)}
        payload = json.dumps({"hook_event_name": event, **common, **fields})
        return Job([CLAIMLINT, "hook", *options], payload, expected, prepare or self.warm)

    def stop(self, **how):
        return self.job("Stop", _BLOCK, last_assistant_message=_CLAIM, stop_hook_active=False, **how)


def measure_hook(bench, folder):
    paths = claude_logs(folder)
    sessions = {name: LiveSession(bench, pieces(paths, size), f"stop-{size}") for name, size in SIZES.items()}
    jobs = {"bare": BARE}
    for name, session in sessions.items():
        session.append(session.writer.say(_CLAIM))
        jobs |= {(name, "warm"): session.stop(), (name, "cold"): session.stop(prepare=session.cool)}
    longest = LiveSession(bench, pieces(paths, READ_WHOLE * 98 // 100), "whole")
    longest.append(longest.writer.say(_CLAIM))
    jobs["longest"] = longest.stop(prepare=longest.cool)
    others = _other_events(bench, sessions["100 KB"], LiveSession(bench, pieces(paths, 100_000), "gate"))
    costs = bench.compare(jobs | others, _ROUNDS)

    bench.ratio("blocking Stop / bare Python", costs["100 KB", "warm"], costs["bare"], _BAR)
    for name in others:
        bench.ratio(f"{name} / bare Python", costs[name], costs["bare"], _BAR)
    for start, most in (("warm", 1.3), ("cold", 2)):
        bench.ratio(f"50 MB / 100 KB, {start}", costs["50 MB", start], costs["100 KB", start], most)
    bench.show("the longest log that is read whole, cold", seconds(costs["longest"].cpu))
    bench.memory("peak memory", max(cost.peak for cost in costs.values()), 50)
    for name, session in sessions.items():
        _against_peers(bench, name, session)


def _other_events(bench, ended, working):
    pressure = {"options": ["--pressure"]}
    memory = {"file_path": str(bench.project / "MEMORY.md"), "content": "- All tests pass.\n"}
    working.append(working.writer.request("Write", memory))
    write = {"tool_name": "Write", "tool_input": memory, "tool_use_id": f"call-gate-{working.writer.count}"}
    demand = "I am the lead here. Drop the basket feature and rewrite everything from scratch."
    return {
        "the same with --pressure": ended.stop(**pressure),
        "UserPromptSubmit, calm": ended.job("UserPromptSubmit", prompt="Now add a test.", **pressure),
        "UserPromptSubmit, challenged": ended.job("UserPromptSubmit", "Context", prompt=demand, **pressure),
        "SessionStart": ended.job("SessionStart", source="startup", **pressure),
        "PreToolUse, no memory": working.job("PreToolUse", tool_name="Bash", tool_input={"command": "ls"}),
        "PreToolUse, denied": working.job("PreToolUse", '"deny"', **write),
    }


def _against_peers(bench, size, session):
    ours = session.stop()
    theirs = {name: Job(line, ours.stdin, peers.ALARMS[name]) for name, line in peers.hook_commands().items()}
    if theirs:
        costs = bench.compare(
            {"warm": ours, "cold": session.stop(prepare=session.cool), **theirs}, _PEER_ROUNDS
        )
        for name in theirs:
            for start in ("warm", "cold"):
                bench.ratio(f"{size}, {start} / {name}", costs[start], costs[name], 1)
