"""An agent's JSON settings. Only claimlint's own handlers are ever added or taken out."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from claimlint.setup.changes import Document
from claimlint.setup.clients import Site
from claimlint.setup.command import is_portable, words_of
from claimlint.support.errors import ClaimlintError

_FLAT_HEADER = {"version": 1}


class Hook(NamedTuple):
    event: str
    matcher: str
    command: str


class Settings:
    """Raises ClaimlintError for a file that it could not write back without loss."""

    def __init__(self, site: Site) -> None:
        self.client = site.client
        self.document = Document(site.settings)
        self.values = self._parsed()

    def hooks(self) -> list[Hook]:
        """claimlint's own."""
        return [
            Hook(event, str(entry.get("matcher", "")), _command(handler))
            for event, entries in self.values.get("hooks", {}).items()
            for entry in _tables(entries)
            for handler in _tables(entry.get("hooks", [entry]))
            if words_of(_command(handler))
        ]

    @property
    def has_plugin(self) -> bool:
        plugins = self.values.get("enabledPlugins")
        return isinstance(plugins, dict) and any(
            plugins[key] for key in plugins if key.startswith("claimlint@")
        )

    def text_with(self, wanted: Sequence[Hook]) -> str | None:
        """The file with these for claimlint's hooks. None when nothing would be left in it."""
        if sorted(self.hooks()) == sorted(wanted):
            return self.document.text
        events = {}
        for event, entries in self.values.get("hooks", {}).items():
            kept = list(_others(entries)) if isinstance(entries, list) else entries
            if kept or kept == entries or any(hook.event == event for hook in wanted):
                events[event] = kept
        for hook in wanted:
            entries = events.setdefault(hook.event, [])
            if not isinstance(entries, list):
                raise self._refusal(f"hooks.{hook.event} is not a list")
            entries.append(self._entry(hook))
        header = _FLAT_HEADER if self.client.is_flat else {}
        values = {**header, **self.values, "hooks": events}
        if not events:
            del values["hooks"]
        return None if values == header else self._formatted(values)

    def _entry(self, hook: Hook) -> dict[str, Any]:
        matcher = {"matcher": hook.matcher} if hook.matcher else {}
        if self.client.is_flat:
            shells = ["bash", "powershell"] if is_portable(hook.command) else ["bash"]
            return {
                "type": "command",
                **matcher,
                **dict.fromkeys(shells, hook.command),
                **self.client.timeout,
            }
        return {**matcher, "hooks": [{"type": "command", "command": hook.command, **self.client.timeout}]}

    def _formatted(self, values: dict[str, Any]) -> str:
        indent = re.search(r"\n([ \t]+)\S", self.document.text or "")
        text = json.dumps(values, indent=indent[1] if indent else 2, ensure_ascii=False)
        return f"{text.encode('utf-8', 'backslashreplace').decode()}\n"  # a lone surrogate stays an escape

    def _parsed(self) -> dict[str, Any]:
        try:
            # Encoding fails on any byte that was not valid, which JSON could not carry back.
            text = (self.document.text or "").strip().encode() or b"{}"
            values = json.loads(text, object_pairs_hook=self._table)
        except (ValueError, RecursionError) as error:
            raise self._refusal(f"not valid JSON ({error})") from error
        if not isinstance(values, dict):
            raise self._refusal("not a JSON object")
        if not isinstance(values.get("hooks", {}), dict):
            raise self._refusal("`hooks` is not an object")
        return values

    def _table(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise self._refusal(f"the key {key!r} appears twice in one object")
            table[key] = value
        return table

    def _refusal(self, cause: str) -> ClaimlintError:
        return ClaimlintError(f"{self.document.path}: {cause}. It was left as it is")


def _tables(entries: object) -> list[dict[str, Any]]:
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def _command(handler: object) -> str:
    return str(handler.get("command") or handler.get("bash") or "") if isinstance(handler, dict) else ""


def _others(entries: list[Any]) -> Iterator[Any]:
    """The entries without claimlint's handlers, and without the groups that held nothing else."""
    for entry in entries:
        if isinstance(entry, dict) and isinstance(entry.get("hooks"), list) and entry["hooks"]:
            if kept := list(_others(entry["hooks"])):
                yield {**entry, "hooks": kept}
        elif not words_of(_command(entry)):
            yield entry
