"""Entire's checkpoints, in both of its layouts, and the commit trailers that name them.

Entire keeps a checkpoint either in a ref of its own, `refs/entire/checkpoints/<last two characters>/<id>`,
or in the folder `<first two digits>/<other ten>` on the branch `entire/checkpoints/v1`. One repository may
have both.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from claimlint.model.report import Report
from claimlint.support.git import Blob, Repository

REFS = "refs/entire/checkpoints"

_BRANCH = re.compile(r"(^|/)entire/checkpoints(/v1)?/?$")
_FOLDER = re.compile(r"([0-9a-f]{2})/([0-9a-f]{10})/")
# Not only in the last paragraph: a squashed commit has trailers all through its message.
_TRAILER = re.compile(r"(?im)^[ \t]*Entire-Checkpoint:[ \t]*(\w+|\S+)")
_HEX_DIGITS = 12


class Checkpoints:
    """The checkpoints that this clone has. `branch` is the name of Entire's branch, which may be missing."""

    def __init__(self, repository: Repository, branch: str) -> None:
        self.repository, self.branch = repository, branch
        self.own_refs = {ref.rpartition("/")[2]: ref for ref in repository.refs(REFS)}
        commit = repository.find(branch)
        self.branch_files = repository.files(commit) if commit else []
        self.on_branch: dict[str, list[Blob]] = {}
        for blob in self.branch_files:
            if folder := _FOLDER.match(blob.path):
                self.on_branch.setdefault("".join(folder.groups()), []).append(blob)

    @property
    def ids(self) -> set[str]:
        return {*self.own_refs, *self.on_branch}

    def files(self, checkpoint: str) -> tuple[str, list[Blob]]:
        """The ref that holds a checkpoint, and its files. As in Entire, its own ref wins over the branch."""
        if ref := self.own_refs.get(checkpoint):
            return ref, self.repository.files(ref)
        return self.branch, self.on_branch.get(checkpoint, [])


def is_entire(ref: str) -> bool:
    """Whether `ref` is the name of Entire's branch, which stands for both layouts."""
    return bool(_BRANCH.search(ref))


def named_by_change(repository: Repository, fork: str) -> set[str]:
    """The checkpoints that only the commits since `fork` name."""
    named = _ids(_TRAILER.findall(repository.messages(f"{fork}..HEAD")))
    return named and named - _ids(_TRAILER.findall(repository.messages(fork)))


def named_by_base(repository: Repository, fork: str, report: Report) -> set[str]:
    """The checkpoints of `fork` and its ancestors that may repeat the report's claims.

    Each checkpoint repeats its session so far, but only one that was made after a claim can hold it.
    """
    if not (report.judgements or report.findings):
        return set()
    since = min((claim.time for claim in report.judgements), default="")
    return _ids(_TRAILER.findall(repository.messages(fork, since)))


def _ids(values: Iterable[str]) -> set[str]:
    """Entire writes a hexadecimal id in lower case, and a ULID in upper case."""
    return {value.lower() if len(value) == _HEX_DIGITS else value.upper() for value in values}
