"""What the export hook adds to a commit, for someone with a long history."""

import shutil
import subprocess

from logs import Writer, claude_logs, copy_of
from measure import BARE, CLAIMLINT, Job, seconds

_OTHER_PROJECTS, _OTHER_BRANCHES, _ROUNDS = 500, 20, 11


def measure_commit(bench, folder):
    """The branch has one session, of median size. The rest are of other branches and projects."""
    paths = sorted(claude_logs(folder), key=lambda path: path.stat().st_size)
    typical, store = paths[len(paths) // 2], bench.home / ".claude/projects/all"
    store.mkdir(parents=True)
    subprocess.run(["git", "init", "-q", "-b", "topic"], cwd=bench.project, env=bench.environment, check=True)
    for number in range(_OTHER_PROJECTS):
        shutil.copy(paths[0], store / f"elsewhere-{number}.jsonl")
    writers = [Writer(f"session-{number}", bench.project) for number in range(_OTHER_BRANCHES + 1)]
    for number, writer in enumerate(writers):
        opening = writer.message("user", "Carry on.", gitBranch=f"old-{number}" if number else "topic")
        (store / f"{writer.name}.jsonl").write_bytes(opening + copy_of(typical, number))

    def grow():
        with (store / f"{writers[0].name}.jsonl").open("ab") as log:
            log.write(writers[0].run("pytest -q", "9 passed in 0.20s") + writers[0].say("All tests pass."))

    hook = [CLAIMLINT, "export", "--stage"]
    bench.show("the first commit", seconds(bench.run(Job(hook, expected=".jsonl")).cpu))
    jobs = {"bare": BARE, "grown": Job(hook, expected=".jsonl", prepare=grow), "idle": Job(hook)}
    costs = bench.compare(jobs, _ROUNDS)
    bench.ratio("no session grew / bare Python", costs["idle"], costs["bare"], 20)
    name = f"a session of {typical.stat().st_size / 1e6:.1f} MB grew / bare Python"
    bench.ratio(name, costs["grown"], costs["bare"], 40)
    for made in (store, bench.project / ".git", bench.project / ".agent-logs"):
        shutil.rmtree(made)
