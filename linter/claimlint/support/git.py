"""Questions to git. Only a command given to `Repository.run` can change a repository or reach a remote."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple, cast

from claimlint.support.errors import ClaimlintError
from claimlint.support.paths import is_inside, resolve
from claimlint.support.text import decode, new_lines, read_text

INDEX = ""  # in place of a commit: what is staged
_FILE_MODES = ("100644", "100755")  # not links or submodules
_LINK_MODE = "120000"


class Blob(NamedTuple):
    """A file in a commit."""

    path: str
    id: str
    size: int


class ChangedFile(NamedTuple):
    """`old` is empty for an added file, and `new` for a deleted one. They differ for a renamed one."""

    old: str
    new: str


class Repository:
    """The repository that holds `folder`. Its paths start at `root`, and have forward slashes."""

    def __init__(self, folder: str = ".") -> None:
        self.root = folder
        try:
            self.root = os.path.realpath(self._text("rev-parse", "--show-toplevel"))
        except ClaimlintError as error:
            raise ClaimlintError(f"{os.path.abspath(folder)}: {error}") from error

    def path_of(self, file: str) -> str:
        """A file on disk as git names it. It starts with `../` when the file lies outside."""
        return os.path.relpath(os.path.realpath(file), self.root).replace(os.sep, "/")

    def holds(self, file: str) -> bool:
        return is_inside(resolve(os.path.realpath(file)), resolve(self.root))

    def branch(self) -> str:
        """The branch that is checked out; empty when HEAD is detached."""
        return self._text("branch", "--show-current")

    def is_shallow(self) -> bool:
        return self._text("rev-parse", "--is-shallow-repository") == "true"

    def find(self, ref: str) -> str:
        """The commit that `ref` names here or on origin, where CI's clones keep branches. Empty if none."""
        for name in (ref, f"origin/{ref}"):
            found = self._text(
                "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}", ok=(0, 1, 128)
            )
            if found:
                return found
        return ""

    def commit(self, ref: str) -> str:
        """Like `find`, but a missing commit is an error that says how to fetch it."""
        if found := self.find(ref):
            return found
        name = ref.removeprefix("origin/")
        is_branch = not set(name) <= set("0123456789abcdef") and not set(name) & set("~^@")
        fetch = f"origin {name}:refs/remotes/origin/{name}" if is_branch else "origin"
        if self.is_shallow():
            raise ClaimlintError(f"this shallow clone lacks {ref}. {_how_to_deepen(fetch)}")
        raise ClaimlintError(f"{ref} names no commit in this repository. To fetch it: `git fetch {fetch}`")

    def fork_point(self, ref: str) -> str:
        """The last commit that HEAD shares with `ref`, so that later work on `ref` is not taken for ours."""
        if found := self.merge_base(self.commit(ref), "HEAD"):
            return found
        if self.is_shallow():
            raise ClaimlintError(
                f"this shallow clone ends before HEAD meets {ref}. {_how_to_deepen('origin')}"
            )
        raise ClaimlintError(f"{ref} and HEAD have no commit in common")

    def lacks_commits_since(self, commit: str) -> bool:
        """Whether a shallow clone cuts off some of the commits that HEAD adds to `commit`."""
        return self.is_shallow() and bool(self._text("rev-list", "--max-parents=0", f"{commit}..HEAD", "--"))

    def refs(self, prefix: str) -> list[str]:
        return self._text("for-each-ref", "--format=%(refname)", prefix).split()

    def merge_base(self, one: str, other: str) -> str:
        """Empty when two commits share none."""
        return self._text("merge-base", one, other, ok=(0, 1))

    def worktrees(self) -> list[str]:
        rows = self._text("worktree", "list", "--porcelain").split("\n")
        return [row.removeprefix("worktree ") for row in rows if row.startswith("worktree ")]

    def ignores(self, path: str) -> bool:
        return bool(self._text("check-ignore", "--", path, ok=(0, 1, 128)))

    def paths(self, commit: str | None) -> list[str]:
        """The files in a commit or in the INDEX. For None, also those on disk that git would add."""
        if commit:
            return self._fields("ls-tree", "-r", "--name-only", "-z", commit)
        return self._fields("ls-files", "-z", *(["-co", "--exclude-standard"] if commit is None else []))

    def parents(self, commit: str) -> list[str]:
        """Read from the commit itself, since a shallow clone hides them from other commands."""
        header = self._text("cat-file", "commit", commit).partition("\n\n")[0]
        return [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]

    def messages(self, revisions: str, since: str = "") -> str:
        """The messages of some commits, one after another."""
        limit = [f"--since={since}"] if since else []
        return self._text("log", "--no-show-signature", "--format=%B", *limit, revisions, "--")

    def files(self, commit: str) -> list[Blob]:
        """The regular files in a commit."""
        return self._blobs(commit, _FILE_MODES)

    def links(self, commit: str) -> list[Blob]:
        """The symbolic links in a commit. A link's content is its target."""
        return self._blobs(commit, (_LINK_MODE,))

    def files_written(self, revisions: str) -> Iterator[tuple[str, Blob]]:
        """Each file that one of these commits added or changed, with that commit. Newest first."""
        options = ["--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AMT", "--format=%H"]
        fields = iter(self._fields("log", "--no-show-signature", *options, revisions, "--"))
        commit, found = "", []
        for field in fields:
            if field.lstrip().startswith(":"):
                _, mode, _, blob, _ = field.split()
                path = next(fields)
                found += [(commit, path, blob)] if mode in _FILE_MODES else []
            else:
                commit = field
        sizes = self.run("cat-file", "--batch-check=%(objectsize)", lines=[blob for _, _, blob in found])
        for (commit, path, blob), size in zip(found, sizes.split(), strict=True):
            yield commit, Blob(path, blob, int(size))

    def files_holding(self, texts: Iterable[str], commit: str, glob: str) -> list[str]:
        """The files in a commit that match `glob` and hold any of `texts`."""
        found = self.run("grep", "-lzF", "--no-color", "-f", "-", commit, "--", glob, lines=texts, ok=(0, 1))
        return [name.partition(":")[2] for name in os.fsdecode(found).split("\0")[:-1]]

    def changes(self, commit: str = "", *, staged: bool = False, until: str = "") -> list[ChangedFile]:
        """How tracked files, their `staged` versions, or those of the commit `until`, differ from `commit`.

        With `staged`, leave `commit` out to mean HEAD: that works before the first commit too.
        """
        options = [
            "--name-status",
            "-z",
            "--find-renames",
            "--no-ext-diff",
            *(["--cached"] if staged else []),
        ]
        fields = iter(self._fields("diff", *options, *filter(None, (commit, until)), "--"))
        changes = []
        for status in fields:
            first = next(fields)
            second = next(fields) if status[0] in "RC" else first
            changes.append(ChangedFile("" if status == "A" else first, "" if status == "D" else second))
        return changes

    def text(self, commit: str, path: str) -> str | None:
        """A file's text in a commit or in the INDEX; None when it is not there."""
        blob = self._text("rev-parse", "-q", "--verify", f"{commit or ':0'}:{path}", ok=(0, 1, 128))
        return decode(self.read(blob)) if blob else None

    def added_lines(self, path: str, commit: str) -> set[int]:
        """The 1-based lines of a file on disk that `commit` lacks."""
        old_path = next((old for old, new in self.changes(commit) if new == path and old), path)
        return new_lines(self.text(commit, old_path) or "", read_text(os.path.join(self.root, path)))

    def read(self, blob: str) -> bytes:
        return self.run("cat-file", "blob", blob)

    @contextmanager
    def stream(self, blob: str) -> Iterator[BinaryIO]:
        """A blob's content, without holding it all in memory."""
        command = ["git", "-C", self.root, "cat-file", "blob", blob]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            content = cast(BinaryIO, process.stdout)
            yield content
            if not content.read(1) and process.wait():
                raise ClaimlintError(f"git could not read the object {blob}")

    def _blobs(self, commit: str, modes: tuple[str, ...]) -> list[Blob]:
        rows = (row.split("\t", 1) for row in self._fields("ls-tree", "-r", "-l", "-z", commit))
        entries = ((path, *about.split()) for about, path in rows)
        return [Blob(path, blob, int(size)) for path, mode, _, blob, size in entries if mode in modes]

    def _fields(self, *arguments: str) -> list[str]:
        return os.fsdecode(self.run(*arguments)).split("\0")[:-1]

    def _text(self, *arguments: str, ok: tuple[int, ...] = (0,)) -> str:
        return os.fsdecode(self.run(*arguments, ok=ok)).rstrip("\n")

    def run(
        self,
        *arguments: str,
        ok: tuple[int, ...] = (0,),
        lines: Iterable[str] = (),
        variables: Mapping[str, str] | None = None,
    ) -> bytes:
        """The output of a git command that reads `lines`. A status that is not `ok` raises ClaimlintError."""
        try:
            done = subprocess.run(
                ["git", "-C", self.root, *arguments],
                input=os.fsencode("".join(f"{line}\n" for line in lines)),
                capture_output=True,
                # The environment is kept: during `git commit -a`, GIT_INDEX_FILE names what is committed.
                env={**os.environ, **(variables or {})},
            )
        except FileNotFoundError as error:
            raise ClaimlintError("git is needed for this, and is not on PATH") from error
        if done.returncode not in ok:
            raise ClaimlintError(os.fsdecode(done.stderr).strip().removeprefix("fatal: "))
        return b"" if done.returncode else done.stdout


def _how_to_deepen(fetch: str) -> str:
    return (
        f"Run `git fetch --unshallow {fetch}`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab."
    )
