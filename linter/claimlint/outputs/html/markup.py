"""HTML built so that any plain string in it is text."""

from __future__ import annotations

from html import escape


class Markup(str):
    """HTML of our own making. Any other string is escaped on its way in."""


def joined(*parts: str) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else escape(part) for part in parts))


def tag(selector: str, /, *children: str, **attributes: object) -> Markup:
    """`selector` is a name with any classes, as in `p.hint`. In an attribute's name, `_` stands for `-`."""
    name, *classes = selector.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    pairs = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return Markup(f"<{name}{pairs}>" + ("" if name in ("input", "meta") else f"{joined(*children)}</{name}>"))
