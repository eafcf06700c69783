"""What a file is to the project, told from its path alone."""

from __future__ import annotations

from claimlint.ledger.comments import Syntax
from claimlint.shell.choices import Choices
from claimlint.shell.commands import is_any
from claimlint.support.paths import is_inside, relative, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.ledger.entries import Role
    from claimlint.rulebook.book import Rulebook, Table


class FileKinds:
    """The rule files' groups and places, indexed."""

    def __init__(self, book: Rulebook) -> None:
        self.groups: dict[str, Table] = {}
        self.by_extension: dict[str, Table] = {}
        self.by_name: dict[str, Table] = {}
        self.described: dict[tuple[str, str], tuple[Role, str]] = {}
        self._syntaxes: dict[str, Syntax] = {}
        self._book = book
        places: dict[str, list[str]] = {}
        for file in book.files("files"):
            for group in file.get("groups", ()):
                self.groups[group["name"]] = {**self.groups.get(group["name"], {}), **group}
                self.by_extension.update(dict.fromkeys(group.get("extensions", ()), group))
                self.by_name.update(dict.fromkeys(group.get("names", ()), group))
            for key, values in file.get("places", {}).items():
                places.setdefault(key, []).extend(values)
        self._places = {key: Choices(values) for key, values in places.items()}
        self._wild_names = Choices(name for name in self.by_name if "*" in name)

    def group_of(self, name: str) -> Table | None:
        if name in self.by_name:
            return self.by_name[name]
        if name in self._wild_names:
            return next(group for wild, group in self.by_name.items() if "*" in wild and is_any(name, [wild]))
        return self.by_extension.get(name.rpartition(".")[2].lower()) if "." in name else None

    def has(self, place: str, *names: str) -> bool:
        return place in self._places and self._places[place].has_any(names)

    def syntax(self, group: str) -> Syntax:
        if group not in self._syntaxes:
            self._syntaxes[group] = Syntax(self.groups.get(group, {}), self._book)
        return self._syntaxes[group]


def describe(path: str, root: str, book: Rulebook) -> tuple[Role, str]:
    """A path's role and file group. `root` is the project's folder, or empty when the log does not say."""
    kinds = book.built(FileKinds)
    if (path, root) not in kinds.described:
        if len(kinds.described) > 10_000:
            kinds.described.clear()
        kinds.described[path, root] = _describe(resolve(path, root), resolve(root), kinds)
    return kinds.described[path, root]


def _describe(path: str, root: str, kinds: FileKinds) -> tuple[Role, str]:
    parts = _project_parts(path, root, kinds)
    name = path.rpartition("/")[2]
    group = kinds.group_of(name)
    group_name = group["name"] if group else ""
    if parts is None or _is_scratch(parts, kinds):
        return "scratch", group_name
    folders = parts[:-1] if group else parts
    role: Role = group.get("role", "code") if group else "data" if "." in name else "code"
    if role == "code" and (kinds.has("test-folders", *folders) or (group and kinds.has("test-names", name))):
        return "test", group_name
    if not group and kinds.has("prose-folders", *folders[:1]):
        return "prose", group_name
    return role, group_name


def _is_scratch(parts: list[str], kinds: FileKinds) -> bool:
    return (
        kinds.has("scratch-top-folders", parts[0])
        or kinds.has("scratch-folders", *parts)
        or kinds.has("scratch-names", parts[-1])
    )


def _project_parts(path: str, root: str, kinds: FileKinds) -> list[str] | None:
    """The path's parts below the project that holds it, as far as can be told. None when no project does."""
    parts = relative(path, root).split("/")
    if kinds.has("worktree-folders", *parts[:-2]):
        return next(parts[at + 2 :] for at, part in enumerate(parts) if kinds.has("worktree-folders", part))
    # A session that starts in the home or temp folder itself does not make a project of all that is there.
    at_home = kinds.has("homes", root.rpartition("/")[0]) or root in ("/", "/root", "/tmp")
    if not path.startswith(("/", "~", "$")) or (root and not at_home and is_inside(path, root)):
        return parts
    if _is_temporary(path, kinds):
        return _sibling_parts(path, root, kinds)
    hidden = any(part.startswith(".") for part in path.split("/")[:5])  # in or near a home folder
    return None if hidden or kinds.has("system-folders", path) else parts


def _is_temporary(path: str, kinds: FileKinds) -> bool:
    return kinds.has("temp-folders", path + "/")


def _sibling_parts(path: str, root: str, kinds: FileKinds) -> list[str] | None:
    """The path's parts below another checkout of the project, in a temp folder.

    Such a checkout is named after the project, or shares a parent folder with it.
    """
    parent, _, project = root.rpartition("/")
    parts = path.split("/")
    for at, part in enumerate(parts[2:-1], 2):
        if len(project) > 3 and part.startswith(project):
            return parts[at + 1 :]
    if _is_temporary(parent.rpartition("/")[0], kinds) and is_inside(path, parent):
        return relative(path, parent).split("/")[1:] or None
    return None
