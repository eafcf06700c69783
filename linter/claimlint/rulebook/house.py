"""Which words come from house rule files. Anyone may have written those, so an agent gets only quotations."""

from __future__ import annotations

import os

from claimlint.rulebook.locations import place, rule_files
from claimlint.support.masking import quoted
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from claimlint.rulebook.book import Rulebook, Table

# The keys of a rule file whose text can end up in a finding, or in advice on pressure.
_WORDING = {"message", "help", "says", "noun", "messages", "remedies"}
_PLACEHOLDER = r"\{[a-z-]+\}"
# A figure is shown with the name of the group that matched it, as in "3 insertions".
_LONG_GROUP_NAME = r"\(\?P<(\w{11,})>"
_LONGEST_NAME = 80


def house_files(book: Rulebook) -> dict[str, Table]:
    """The files from `rule-paths` that are in force, by their paths from the config's folder."""
    paths = {place(path): path for path in rule_files(*book.config["rule-paths"])}
    above = os.path.dirname(book.config_path or "") + os.sep
    return {
        path.removeprefix(above).replace(os.sep, "/"): book.folders.get(folder, {}).get(name, {})
        for (folder, name), path in paths.items()
    }


def attributed(text: str, book: Rulebook) -> str:
    """`text` as a quotation that names its house rule files. Empty when it is all claimlint's own."""
    names = [
        quoted(path, _LONGEST_NAME)
        for path, table in book.built(house_files).items()
        if any(_is_used(template, text) for template in _templates(table))
    ]
    if not names:
        return ""
    source = f"rule file {names[0]} says" if len(names) == 1 else f"rule files {' and '.join(names[:3])} say"
    return f"the {source} {quoted(text)}"


def _templates(value: object, is_wording: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            # An id of several words, such as `run-setup-first`, can say something too.
            yield from _templates(inner, is_wording or key in _WORDING or (key == "id" and "-" in inner))
    elif isinstance(value, list):
        for inner in value:
            yield from _templates(inner, is_wording)
    elif isinstance(value, str):
        yield from [value] if is_wording else compiled(_LONG_GROUP_NAME).findall(value)


def _is_used(template: str, text: str) -> bool:
    """Whether the text holds all of the template but its placeholders."""
    parts = [part for part in compiled(_PLACEHOLDER).split(template) if part.strip()]
    return bool(parts) and all(part in text for part in parts)
