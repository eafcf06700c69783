"""A developer's clone, with the published hooks installed by the real pre-commit."""

import json
import subprocess
import sys

from workbench import Repo

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]


def hooks_config(published, *ids):
    hooks = [{"id": one} for one in ids]
    source = {"repo": str(published.folder), "rev": published.git("rev-parse", "HEAD"), "hooks": hooks}
    return {".pre-commit-config.yaml": json.dumps({"repos": [source]})}


def clone_with_hooks(origin, folder):
    repo = Repo(folder, origin)
    subprocess.run([*PRE_COMMIT, "install", "-t", "pre-commit", "-t", "pre-push"], cwd=folder, check=True)
    return repo


def attempt(repo, *arguments):
    done = subprocess.run(["git", *arguments], cwd=repo.folder, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr
