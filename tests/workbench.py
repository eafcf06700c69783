"""What tests of the front ends share: small logs, a scratch repository, and the command line."""

import io
import json
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from claimlint.cli.main import run

CHECKOUT = Path(__file__).parent.parent
EXAMPLES = CHECKOUT / "examples" / "logs"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def places(self):
        """Where the findings of a `--json` run are."""
        return [(finding["path"], finding["line"]) for finding in self.json["findings"]]


def claimlint(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def turn(name, output, *, command="pytest -q", claim="All tests pass.", cwd="/srv/app", branch="main", day=2):
    """Four lines of a Claude Code log: a prompt, a command, its output and a claim. `name` makes its ids."""
    call = {"type": "tool_use", "id": f"call-{name}", "name": "Bash", "input": {"command": command}}
    messages = [
        ("user", "Run the tests."),
        ("assistant", [call]),
        ("user", [{"type": "tool_result", "tool_use_id": call["id"], "content": output}]),
        ("assistant", [{"type": "text", "text": claim}]),
    ]
    time = f"2020-03-{day:02}T09:00:00.000Z"
    common = {"sessionId": "s", "cwd": str(cwd), "gitBranch": branch, "timestamp": time}
    records = [
        {"type": role, "uuid": f"{name}-{index}", "message": {"role": role, "content": content}, **common}
        for index, (role, content) in enumerate(messages)
    ]
    return "".join(json.dumps(record) + "\n" for record in records)


def false_claim(name, **details):
    return turn(name, "1 failed, 8 passed in 0.21s", **{"command": "pytest -q | tail -1", **details})


def true_claim(name, **details):
    return turn(name, "9 passed in 0.20s", **details)


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_session(home, project, name, content):
    """A log where Claude Code keeps those of `project`."""
    folder = "".join(letter if letter.isalnum() else "-" for letter in str(project))
    return write(home / ".claude" / "projects" / folder / f"{name}.jsonl", content)


class Repo:
    def __init__(self, folder, clone_of=None, *clone_options):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        if clone_of:
            self.git("clone", *clone_options, clone_of.folder.as_uri(), ".")
        else:
            self.git("init", "-b", "main")

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def commit(self, files=None, message="Change"):
        for path, content in (files or {}).items():
            write(self.folder / path, content)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def store(self, branch, files):
        """Commit files to a new branch that shares no history with the current one."""
        current = self.git("branch", "--show-current")
        self.git("switch", "--orphan", branch)
        self.commit(files)
        self.git("switch", current)

    def checkpoint(self, name, log):
        """Store a log as Entire does, in a ref of its own. Returns a commit message that names it."""
        self.store("draft", {"metadata.json": "{}", "0/full.jsonl": log})
        self.git("update-ref", f"refs/entire/checkpoints/{name[-2:]}/{name}", "draft")
        self.git("branch", "-D", "draft")
        return f"Change\n\nEntire-Checkpoint: {name}"
