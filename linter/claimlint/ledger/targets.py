"""Which files a command writes, from its arguments, its patch or its inline script."""

from __future__ import annotations

from itertools import islice

from claimlint.shell.commands import flag_values
from claimlint.support.patterns import compiled
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import EditAction
    from claimlint.rulebook.book import Table
    from claimlint.shell.steps import Step

MAX_TARGETS = 200
_PATCHED = r"(?m)^(?:\*\*\* (Add|Update|Delete) File: (.+)|--- (?:a/)?(\S+).*\n\+\+\+ (?:b/)?(\S+))"
_SUBSTITUTION = r"s([/|#@,])((?:(?!\1)[^\\]|\\.){0,300}+)\1((?:(?!\1)[^\\]|\\.){0,300}+)\1"
_ASSIGNED = r"""(?m)\b(\w++) ?= ?(?:[\w.]{1,30}\()?r?['"]([^'"\n]{1,200}+)['"]\)?;?[ \t]*+(?:$|;|#)"""


class Target(Record):
    path: str  # as written; empty when the command does not say
    action: EditAction = "edit"
    certain: bool = True
    copy_of: str = ""  # the name of the file that is copied or moved onto it
    from_top: bool = False  # git names files from the top of the repository, wherever it runs
    old: str | None = None
    new: str | None = None


def operands(step: Step, writer: Table) -> list[str]:
    """The arguments that are neither flags, their values, nor subcommands."""
    found: list[str] = []
    takes_value = [*writer.get("value-flags", ()), *writer.get("script-flags", ())]
    words = iter(step.words[1:])
    for word in words:
        if word == "--":
            return list(words) if writer.get("subcommands") else [*found, *words]
        if word in takes_value:
            next(words, "")
        elif word and word[0] != "-":
            found.append(word)
    return found[writer.get("subcommands", 0) :]


def targets_of(step: Step, writer: Table, patch: str, output: str) -> list[Target]:
    """`patch` is the text that the step reads, from a heredoc or an earlier step."""
    files, action = writer.get("files", "unknown"), writer.get("action", "edit")
    if files == "script":
        return _script_targets("\n".join([*step.words[1:], patch]), writer)
    if files == "patch":
        found = _patch_targets("\n".join([patch, *step.words[1:]]))
    elif files == "copy":
        found = _copy_targets(operands(step, writer), action)
    elif files == "after-script":
        found = _stream_targets(step, writer)
    elif files in ("operands", "first"):
        named = flag_values(step.words, writer.get("path-flags", ())) or operands(step, writer)
        found = [Target(path=path, action=action) for path in named[: 1 if files == "first" else None]]
    else:
        found = []
    if not found and "reports" in writer:
        found = [
            Target(path=path, from_top=step.program == "git")
            for path in compiled(writer["reports"]).findall(output)
        ]
    if step.more_words:
        found = [target for target in found if target.path not in ("{}", "%")]
    if found or (
        "files" in writer and files != "patch" and not step.more_words and not writer.get("defaults")
    ):
        return found[:MAX_TARGETS]
    return [Target(path="", action=action, certain=not step.more_words)]


def _copy_targets(paths: list[str], action: EditAction) -> list[Target]:
    if len(paths) < 2:
        return []
    *sources, destination = paths[-MAX_TARGETS:]
    found = []
    for source in sources:
        name = source.rstrip("/").rpartition("/")[2]
        last = destination.rpartition("/")[2]
        into = (
            len(sources) > 1
            or last in ("", ".", "..")
            or ("." in name and "." not in last and last not in name)
        )
        if action == "move":
            found.append(Target(path=source, action="move"))
        path = f"{destination}/{name}" if into else destination
        found.append(Target(path=path, action="write", copy_of=name))
    return found


def _stream_targets(step: Step, writer: Table) -> list[Target]:
    """The files of sed and its kin, with what a plain `s/old/new/` takes out and puts in."""
    paths = operands(step, writer)
    scripts = flag_values(step.words, writer.get("script-flags", ()))
    if not scripts:
        scripts, paths = paths[:1], paths[1:]
    change = compiled(_SUBSTITUTION).search(scripts[0][:1000]) if len(scripts) == 1 else None
    if not change:
        return [Target(path=path) for path in paths]
    old, new = (text.replace("\\n", "\n").replace("\\", "") for text in (change[2], change[3]))
    return [
        Target(path=path, old=old.lstrip("^"), new=new.replace("&", old.lstrip("^"), 1)) for path in paths
    ]


def _patch_targets(patch: str) -> list[Target]:
    found = []
    headers = list(compiled(_PATCHED).finditer(patch))[:MAX_TARGETS]
    for header, end in zip(headers, [*(each.start() for each in headers[1:]), len(patch)], strict=False):
        verb, named, before, after = header.groups()
        gone, fresh = verb == "Delete" or after == "/dev/null", verb == "Add" or before == "/dev/null"
        lines = patch[header.end() : end].split("\n")[1:]
        found.append(
            Target(
                path=named or (before if gone else after),
                action="delete" if gone else "write" if fresh else "edit",
                old="\n".join(line[1:] for line in lines if line[:1] in (" ", "-")),
                new="\n".join(line[1:] for line in lines if line[:1] in (" ", "+")),
            )
        )
    return found


def _script_targets(script: str, writer: Table) -> list[Target]:
    """Each call that writes a file. Its path is known when it is a literal, or a variable set to one."""
    if not any(keyword in script for keyword in writer.get("keywords", ("",))):
        return []
    assignments = list(islice(compiled(_ASSIGNED).finditer(script), MAX_TARGETS))
    found: dict[str, Target] = {}
    calls: list[tuple[str, EditAction]] = [(pattern, "edit") for pattern in writer.get("writes", ())]
    calls += [(pattern, "delete") for pattern in writer.get("deletes", ())]
    for pattern, action in calls:
        for call in islice(compiled(pattern).finditer(script), MAX_TARGETS):
            literal = compiled(r"""r?['"]([^'"]+)['"]""").fullmatch(call[1])
            values = [each[2] for each in assignments if each[1] == call[1] and each.start() < call.start()]
            path = literal[1] if literal else values[-1] if values else ""
            found[path] = Target(path=path, action=action, certain=bool(path))
    return list(found.values())
