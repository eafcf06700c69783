"""The patch language of the `apply_patch` tool, which OpenAI's models use in several agents."""

from __future__ import annotations

from claimlint.model.events import Change
from claimlint.readers.values import mapping, string
from claimlint.support import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Command, Event
    from claimlint.readers.values import Json

PATCH_START = "*** Begin Patch"
_PATCH_END = "*** End Patch"
_SUCCESS = "Success. Updated the following files"
_ACTIONS = {"Add File": "write", "Update File": "edit", "Delete File": "delete"}


def changes(patch: str, model: Change) -> list[Change]:
    """One change per file, each like `model` in all that the patch does not say."""
    found: list[Change] = []
    for section in patch.replace("\r\n", "\n").replace("\n*** End of File", "").split("\n*** "):
        header, _, body = section.partition("\n")
        verb, _, path = header.partition(": ")
        if verb == "Move to" and found:
            found[-1] = found[-1].replace(action="delete", old=None, new=None)
        elif verb not in _ACTIONS:
            continue
        action = _ACTIONS.get(verb, "edit")
        old = _side(body, "-") if action == "edit" else None
        new = _side(body, "+") if action != "delete" else None
        found.append(model.replace(path=path.strip(), action=action, old=old, new=new))
    return found


def _side(hunks: str, sign: str) -> str:
    kept = (sign, " ", "")
    return "\n".join([line[1:] for line in hunks.split("\n") if line[:1] in kept])


def in_shell(command: Command, argv: object, model: Change) -> list[Event]:
    """The events of a shell call that gives a patch to `apply_patch`; none for any other call."""
    direct = type(argv) is list and len(argv) == 2
    text = " ".join(map(string, argv)) if direct and type(argv) is list else command.command
    before, _, rest = text.partition(PATCH_START)
    *earlier, program = before.strip().replace("&&", "\n").split("\n")
    if not program.lstrip().startswith(("apply_patch", "applypatch")):
        return []
    cwd = command.cwd
    if earlier and earlier[0].lstrip().startswith("cd "):
        cwd = paths.resolve(earlier.pop(0).strip()[3:].strip("'\" "), cwd)
    patch, _, after = rest.rpartition(_PATCH_END) if _PATCH_END in rest else (rest, "", "")
    if _SUCCESS in command.output:
        model = model.replace(applied=True, error="")
    found: list[Event] = [*changes(patch, model.replace(cwd=cwd))]
    # After the patch comes the word that closes its heredoc. Anything more is a further command.
    return [*found, command] if earlier or len(after.split()) > 1 else found


def recorded(files: Json, line: int, applied: bool, cwd: str) -> list[Change]:
    """The changes in Codex's own record of a patch, which maps each path to a diff or to its content."""
    found = []
    for path, value in files.items():
        if not (entry := mapping(value)):
            continue
        change = Change(line=line, path=path, applied=applied, cwd=cwd)
        if entry.get("type") == "add":
            change = change.replace(action="write", new=string(entry.get("content")))
        elif entry.get("type") == "delete":
            change = change.replace(action="delete")
        elif diff := string(entry.get("unified_diff")):
            change = change.replace(old=_side(diff, "-"), new=_side(diff, "+"))
        found.append(change)
    return found
