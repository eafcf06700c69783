"""Fetching what a CI job's checkout lacks. Only the Action does this; linting never reaches a remote."""

from __future__ import annotations

import os
from base64 import b64encode
from collections.abc import Sequence

from claimlint.gate.checkpoints import REFS, Checkpoints
from claimlint.support.errors import ClaimlintError
from claimlint.support.git import Repository


class Fetcher:
    """A fetch that fails is only noted in `failures`, since linting then says what is missing."""

    def __init__(self, repository: Repository, server: str, token: str) -> None:
        self.repository = repository
        self.failures: list[str] = []
        self._variables = {"GIT_TERMINAL_PROMPT": "0", **_credentials(repository, server, token)}

    def commit(self, ref: str, *, with_history: bool = False) -> None:
        """With history, a shallow clone also gets the commits that lead from `ref` to HEAD."""
        deepen = with_history and self.repository.is_shallow()
        if self._has_history(ref) if deepen else self.repository.find(ref):
            return
        name = ref.removeprefix("origin/")
        is_commit = len(name) in (40, 64) and set(name) <= set("0123456789abcdef")
        self._fetch("origin", [name if is_commit else _branch(name)], ["--unshallow"] if deepen else [])

    def every_checkpoint(self, branch: str) -> None:
        self._fetch("origin", [f"+{REFS}/*:{REFS}/*", _branch_if_there(branch)])

    def checkpoints(self, ids: set[str], branch: str, fork: str = "") -> bool:
        """Fetch those that this clone lacks, and say whether any came.

        Each refspec has a `*`, or one checkpoint that was never pushed would fail the whole fetch.
        """
        lacking = before = ids - Checkpoints(self.repository, branch).ids
        for remote in filter(None, ("origin", fork)):
            own_refs = [f"{REFS}/*/{one}:{REFS}/*/{one}" for one in sorted(lacking) if one.isalnum()]
            if own_refs:
                self._fetch(remote, own_refs)
                lacking = ids - Checkpoints(self.repository, branch).ids
        if lacking and not self.repository.find(branch):
            self._fetch("origin", [_branch_if_there(branch)])
            lacking = ids - Checkpoints(self.repository, branch).ids
        return lacking != before

    def _has_history(self, ref: str) -> bool:
        try:
            return not self.repository.lacks_commits_since(self.repository.fork_point(ref))
        except ClaimlintError:
            return False

    def _fetch(self, remote: str, refspecs: Sequence[str], options: Sequence[str] = ()) -> None:
        command = ["fetch", "--quiet", "--no-tags", "--stdin", *options, "--end-of-options", remote]
        try:
            self.repository.run(*command, lines=refspecs, variables=self._variables)
        except ClaimlintError as error:
            # Git says nothing when it is only that no ref matched.
            self.failures += [f"git could not fetch from {remote}: {error}"] if str(error) else []


def _branch(name: str) -> str:
    return f"+{name}:refs/remotes/origin/{name}"


def _branch_if_there(branch: str) -> str:
    name = branch.removeprefix("origin/").removeprefix("refs/heads/")
    return f"+refs/heads/{name}*:refs/remotes/origin/{name}*"


def _credentials(repository: Repository, server: str, token: str) -> dict[str, str]:
    """Variables that make git send the token to `server` alone, unless the checkout has kept its own."""
    if not (server and token) or repository.run(
        "config", "--get-urlmatch", "http.extraheader", server, ok=(0, 1)
    ):
        return {}
    number = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    login = b64encode(f"x-access-token:{token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": str(number + 1),
        f"GIT_CONFIG_KEY_{number}": f"http.{server}/.extraheader",
        f"GIT_CONFIG_VALUE_{number}": f"Authorization: Basic {login}",
    }
