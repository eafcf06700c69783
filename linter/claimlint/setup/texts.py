"""Skills, and a note in the agent's standing instructions. The plugin shares the skills."""

from __future__ import annotations

from pathlib import Path

from claimlint.setup.changes import Document, FileEdit
from claimlint.setup.clients import Site

_HERE = Path(__file__).parent
_SIGNATURE = "<!-- Written by `claimlint install`. Delete this line to keep your own edits. -->"


def skill_path(site: Site, name: str) -> Path:
    return site.folder / "skills" / name / "SKILL.md"


def has_skill(site: Site, name: str) -> bool:
    return _SIGNATURE in (Document(skill_path(site, name)).text or "")


def skill_change(site: Site, name: str, wanted: bool) -> FileEdit:
    """A skill of the same name that claimlint did not write is left alone."""
    document = Document(skill_path(site, name))
    if document.text and _SIGNATURE not in document.text:
        return FileEdit(document, document.text)
    source = next(_HERE.glob(f"**/skills/{name}/SKILL.md"))
    text = f"{source.read_text('utf-8')}\n{_SIGNATURE}\n" if wanted else None
    return FileEdit(document, text, has_own_folder=True)


def has_note(site: Site, name: str) -> bool:
    return bool(_around(Document(site.note).text or "", name)[1])


def with_note(text: str | None, name: str, wanted: bool) -> str | None:
    """The standing instructions with or without the note in the file `name`. None if that leaves nothing."""
    before, old, after = _around(text or "", name)
    if wanted:
        start, end = _fences(name)
        note = f"{start}{(_HERE / name).read_text('utf-8')}{end}"
        return f"{before}{note}{after}" if old else f"{before}\n{note}\n" if before else f"{note}\n"
    if not old:
        return text
    after = after.removeprefix("\n")
    return (before + after if after else before.removesuffix("\n")) or None


def _fences(name: str) -> tuple[str, str]:
    return f"<!-- claimlint {Path(name).stem}: start -->\n", f"<!-- claimlint {Path(name).stem}: end -->"


def _around(text: str, name: str) -> tuple[str, str, str]:
    start, end = _fences(name)
    last = text.rfind(end)
    first = text.rfind(start, 0, max(last, 0))
    return (
        (text, "", "")
        if first < 0
        else (text[:first], text[first : last + len(end)], text[last + len(end) :])
    )
