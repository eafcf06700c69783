"""The event that started a GitHub workflow, and what it says about the change under review."""

from __future__ import annotations

from typing import Any

from claimlint.support.git import Repository


class WorkflowEvent:
    def __init__(self, name: str, payload: dict[str, Any]) -> None:
        self.name, self.payload = name, payload
        self.request: dict[str, Any] = payload.get("pull_request") or {}

    @property
    def description(self) -> str:
        """The pull request's; empty for other events."""
        return str(self.request.get("body") or "")

    @property
    def fork(self) -> str:
        """The address of the repository that a pull request comes from, if that is not this one."""
        head, base = (
            (self.request.get(side, {}).get("repo") or {}).get("clone_url") for side in ("head", "base")
        )
        return str(head) if head and head != base else ""

    def has_label(self, label: str) -> bool:
        """A merge queue shows no labels, but a pull request enters it only after passing this gate."""
        labels = (str(one["name"]).casefold() for one in self.request.get("labels") or ())
        return bool(label) and ("merge_group" in self.payload or label.casefold() in labels)

    def target(self, repository: Repository) -> str:
        """The commit that a pull request or a merge queue would change; empty for other events."""
        if "merge_group" in self.payload:
            return str(self.payload["merge_group"]["base_sha"])
        if not self.request:
            return ""
        # GitHub checks out a trial merge, which may be with a newer base than the event names.
        parents = repository.parents("HEAD")
        return (
            parents[0] if parents[1:] == [self.request["head"]["sha"]] else str(self.request["base"]["sha"])
        )

    def before_push(self) -> str:
        """What a push builds on; empty for other events, and for the first push to the default branch."""
        if self.name != "push":
            return ""
        before, default = (
            self.payload.get("before", ""),
            self.payload.get("repository", {}).get("default_branch"),
        )
        if before.strip("0") and not self.payload.get("forced"):
            return str(before)
        return f"origin/{default}" if default and self.payload.get("ref") != f"refs/heads/{default}" else ""
