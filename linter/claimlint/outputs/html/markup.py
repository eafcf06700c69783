"""HTML built so that any plain string in it is text."""

from __future__ import annotations

from markupsafe import Markup

_VOID = ("input", "meta")


def joined(*parts: str) -> Markup:
    return Markup().join(parts)


def tag(selector: str, /, *children: str, **attributes: object) -> Markup:
    """`selector` is a name with any classes, as in `p.hint`.

    In an attribute's name, `_` stands for `-`, and is dropped at the end: `aria_label`, `for_`. An attribute
    whose value is None is left out.
    """
    name, *classes = selector.split(".")
    pairs = joined(
        *(
            Markup(' {}="{}"').format(key.rstrip("_").replace("_", "-"), value)
            for key, value in {"class": " ".join(classes) or None, **attributes}.items()
            if value is not None
        )
    )
    form = "<{0}{1}>" if name in _VOID else "<{0}{1}>{2}</{0}>"
    return Markup(form).format(name, pairs, joined(*children))
