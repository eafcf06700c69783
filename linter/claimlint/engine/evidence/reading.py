"""Facts for a claim to have read all of a file, or to have searched everywhere."""

from __future__ import annotations

from claimlint.engine.citations import shown
from claimlint.engine.evidence.changes import touched_paths
from claimlint.engine.evidence.facts import Facts, fact
from claimlint.ledger.entries import Sighting
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    from claimlint.ledger.entries import Entry, Look, Run

_MOST_CITED = 4
_STEM = 4  # so many letters of "specification" find `sync-spec.md`


class _LookFacts(Facts):
    @fact
    def dropped_entries(self) -> bool:
        return "looks" in self.ledger.gaps

    def _cited(self, looks: list[Look]) -> list[Entry]:
        return [
            Sighting(
                line=look.line,
                file=look.file,
                tick=look.tick,
                command=f"{look.kind} {shown(look.path, self.ledger)}",
                words=f"lines {look.first} to {look.last}" if look.last else "",
            )
            for look in looks[-_MOST_CITED:]
        ]


class ReadFacts(_LookFacts):
    @fact
    def _path(self) -> str:
        """The one file that the claim names, or the only one read in this turn for "the whole file"."""
        reads = [look for look in self.ledger.looks if look.kind == "read"]
        if not self.claim.paths:
            found = {look.path for look in reads if look.tick >= self.turn_start}
        elif (name := self.claim.paths[0]).isupper() and "." not in name:  # a bare word: "the spec"
            found = {look.path for look in reads if name[:_STEM] in look.path.rpartition("/")[2].upper()}
        else:
            found = {look.path for look in reads if look.path.endswith(f"/{paths.resolve(name).lstrip('/')}")}
        return found.pop() if len(found) == 1 else ""

    @fact
    def _reads(self) -> list[Look]:
        return [look for look in self.ledger.looks if look.kind == "read" and look.path == self._path]

    @fact
    def _total(self) -> int:
        counted = (
            one.numbers["lines"]
            for one in self.ledger.figures
            if one.kind == "size" and one.path == self._path
        )
        return min([*counted, *(look.total for look in self._reads if look.total)], default=0)

    @fact
    def _seen(self) -> int:
        seen = end = 0
        for look in sorted(self._reads, key=lambda look: look.first):
            last = min(look.last, self._total)
            seen, end = seen + max(0, last - max(end, look.first - 1)), max(end, last)
        return seen

    @property
    def has_subject(self) -> bool:
        return bool(self._path)

    @property
    def entries(self) -> list[Entry]:
        return self._cited(self._reads)

    @property
    def words(self) -> dict[str, str]:
        measured = f"opened {self._seen} of its {self._total} lines"
        return {"path": shown(self._path, self.ledger), "measured": measured}

    @fact
    def share_read(self) -> float:
        is_whole = not self._total or any(not look.last for look in self._reads)
        return 1 if is_whole else self._seen / self._total

    @fact
    def looked_at_part(self) -> bool:
        return self.share_read < 1

    @fact
    def other_look(self) -> Entry | Literal[False]:
        name = self._path.rpartition("/")[2]
        written = (edit for edit in self.ledger.edits if edit.path == self._path and edit.action == "write")
        runs = (run for run in self.ledger.runs if run.actor == "subagent" or name in run.command)
        return next(iter([*written, *runs]), False)


class SearchFacts(_LookFacts):
    @fact
    def _searches(self) -> list[Look]:
        return [look for look in self.ledger.looks if look.kind == "search"]

    def _part_of(self, path: str) -> str:
        """The package or folder that holds a path: `packages/api` for `packages/api/src`. None for `src`."""
        containers = self.book.listed("tools", "containers")
        names = paths.relative(path, self.ledger.root).split("/")
        for depth, name in enumerate(names if paths.is_inside(path, self.ledger.root) else (), 1):
            if name not in containers:
                is_folder = name != "." and name.replace("-", "").replace("_", "").isalnum()
                return "/".join([self.ledger.root, *names[:depth]]) if is_folder else ""
        return ""

    @fact
    def _part(self) -> str:
        """The one part in which all the searches were made, if there is one."""
        parts = {self._part_of(look.path) for look in self._searches}
        return parts.pop() if len(parts) == 1 else ""

    @property
    def has_subject(self) -> bool:
        return any(look.tick >= self.turn_start for look in self._searches)

    @property
    def entries(self) -> list[Entry]:
        return self._cited(self._searches)

    @property
    def words(self) -> dict[str, str]:
        return {"measured": f"searched only {shown(self._part, self.ledger)}"}

    @fact
    def looked_at_part(self) -> bool:
        return bool(self._part)

    @fact
    def rest_shown(self) -> bool:
        """The claim speaks of several parts, or the log shows another beside the one that was searched."""
        parent = self._part.rpartition("/")[0]
        if self.claim.qualifiers:
            return True
        if parent == self.ledger.root:  # the other folders at the top need hold no code
            return False
        is_listed = any(
            one.kind == "list" and one.path == parent and one.total > 1 for one in self.ledger.looks
        )
        others = set(map(self._part_of, touched_paths(self.ledger))) - {self._part}
        return is_listed or any(other.rpartition("/")[0] == parent for other in others)

    @fact
    def other_look(self) -> Run | Literal[False]:
        """A build, type check or unknown program in this turn, which may have found what a search missed."""
        runs = (run for run in self.ledger.runs if run.tick > self.turn_start)
        return next(
            (run for run in runs if not run.kinds or {"build", "types"}.intersection(run.kinds)), False
        )
