"""A repository as GitHub holds it, and the jobs that its events start."""

from itertools import count

import yaml

from installs.action_runner import Job
from workbench import CHECKOUT, Repo, false_claim


def example(name):
    """The workflow in examples/ci. That of a Markdown file is its front matter."""
    return next(yaml.safe_load_all((CHECKOUT / "examples/ci" / name).read_text("utf-8")))


def inputs_of(steps):
    """What these steps pass to the Action, as the strings that it gets."""
    (step,) = [step for step in steps if step.get("uses") == "OWNER/claimlint@COMMIT"]
    return {name: "true" if value is True else value for name, value in step["with"].items()}


class Host:
    """It starts with an old false claim on main."""

    def __init__(self, folder, action):
        self.folder, self.action, self.numbers = folder, action, count()
        self.repo = Repo(folder / "origin")
        self.repo.commit({"README.md": "An app.\n"})
        self.repo.commit({"logs/old.jsonl": false_claim("old")})

    def pull_request(self, files, merged_meanwhile=None, message="Change", **job):
        base = self.repo.git("rev-parse", "main")
        self.repo.git("switch", "-C", "topic", "main")
        self.repo.commit(files, message)
        self.repo.git("switch", "main")
        if merged_meanwhile:
            self.repo.commit(merged_meanwhile)
        return self.review("topic", base, **job)

    def review(self, branch, base="main", labels=(), body=None, fork=None, **job):
        """The job for a pull request from `branch`."""
        self.repo.git("switch", "--detach", "main")
        self.repo.git("merge", "--no-ff", "--no-edit", branch)
        self.repo.git("update-ref", "refs/pull/1/merge", "HEAD")
        self.repo.git("switch", "main")
        request = {"number": 1, "body": body, "labels": [{"name": name} for name in labels]}
        for side, ref, repo in (("base", base, self.repo), ("head", branch, fork or self.repo)):
            request[side] = {
                "sha": self.repo.git("rev-parse", ref),
                "repo": {"clone_url": repo.folder.as_uri()},
            }
        return self.job("pull_request", {"pull_request": request}, "refs/pull/1/merge", **job)

    def job(self, event_name, event, ref="refs/heads/main", inputs=None, **checkout):
        workspace = self.checkout(ref, **checkout)
        return Job(
            self.action, workspace.folder, workspace.folder.with_name("temp"), event_name, event, inputs or {}
        )

    def checkout(self, ref="refs/heads/main", can_fetch=True, depth=1, origin=None):
        """Of one commit, as actions/checkout makes it by default."""
        folder = self.folder / f"job {next(self.numbers)}"
        workspace = Repo(folder / "workspace")
        workspace.git("remote", "add", "origin", self.repo.folder.as_uri())
        workspace.git("fetch", f"--depth={depth}", "origin", ref)
        workspace.git("switch", "--detach", "FETCH_HEAD")
        if origin or not can_fetch:
            workspace.git("remote", "set-url", "origin", origin or str(folder / "gone"))
        return workspace
