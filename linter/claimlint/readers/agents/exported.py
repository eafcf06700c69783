"""The logs that `claimlint export` writes. docs/export.md defines the format, and it never changes."""

from __future__ import annotations

from claimlint.model.events import (
    Change,
    Command,
    Context,
    Delegation,
    Format,
    Gap,
    Prompt,
    Rewind,
    Text,
    ToolUse,
)
from claimlint.readers.reader import Reader
from claimlint.readers.values import string
from claimlint.support.errors import DamagedLogError
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import Event
    from claimlint.readers.values import Json

VERSION = 1
MARK = "claimlint-export"
KEEPS = "keeps"  # the header's key for which generation of evidence the export holds; it may be absent
LEFT_OUT = "…"
LONGEST_GAP = 500  # lines; a longer stretch that was left out of an output is read as this long

_AGENT = r"[A-Za-z][A-Za-z0-9 -]{0,29}"
_CHECKSUMS = r"([0-9a-f]{1,8}) ([0-9a-f]{1,8})"
_ACTORS = ("agent", "subagent", "user", "hook")
_STATES = ("finished", "running", "refused", "stopped", "lost")
_SOURCES = ("human", "plan", "hook", "machine", "interruption")

# For each kind of record: its event, and for each key the event's field and the values that it may have.
# A record's first key names its kind. A key that is left out has the first of its choices, or is empty.
KINDS: dict[str, tuple[type[Event], dict[str, tuple[str, Any]]]] = {
    "session": (
        Context,
        {
            "session": ("session", str),
            "cwd": ("cwd", str),
            "branch": ("branch", str),
            "fresh": ("is_fresh", (False, True)),
            "label": ("label", str),
        },
    ),
    "turn": (
        Prompt,
        {
            "turn": ("source", _SOURCES),
            "starts-turn": ("starts_turn", (True, False)),
            "time": ("time", str),
            "words": ("text", str),
        },
    ),
    "say": (
        Text,
        {
            "say": ("text", str),
            "id": ("id", str),
            "time": ("time", str),
            "model": ("model", str),
            "origin": ("origin", str),
        },
    ),
    "run": (
        Command,
        {
            "run": ("command", str),
            "exit": ("exit_code", int),
            "state": ("state", _STATES),
            "output": ("output", list),
            "cut": ("cut", (False, True)),
            "cwd": ("cwd", str),
            "shell": ("shell", ("posix", "powershell")),
            "by": ("actor", _ACTORS),
            "id": ("id", str),
        },
    ),
    "change": (
        Change,
        {
            "change": ("path", str),
            "action": ("action", ("edit", "write", "delete")),
            "applied": ("applied", (True, False)),
            "old": ("old", str),
            "new": ("new", str),
            "cwd": ("cwd", str),
            "by": ("actor", _ACTORS[:3]),
        },
    ),
    "tool": (
        ToolUse,
        {
            "tool": ("name", str),
            "target": ("target", str),
            "reads-file": ("reads_file", (False, True)),
            "total-lines": ("total_lines", int),
            "ok": ("ok", (True, False)),
            "arguments": ("arguments", dict),
            "output": ("output", list),
            "cwd": ("cwd", str),
        },
    ),
    "delegate": (
        Delegation,
        {
            "delegate": ("id", str),
            "finished": ("finished", (True, False)),
            "seen": ("seen", (False, True)),
            "may-run": ("may_run", (True, False)),
            "may-edit": ("may_edit", (True, False)),
            "output": ("report", list),
        },
    ),
    "gap": (Gap, {"gap": ("reason", str), "of": ("of", ("history", "outputs"))}),
}
# A call that showed nothing. It only tells that the words before it did not close the turn.
LOOK = ToolUse(line=0, name="read")


class ExportReader(Reader):
    format = Format(name="export", agent="unknown")
    has_run_ids = True

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        """The header's format. Outputs trust its texts, so none is copied unchecked."""
        header = opening[-1]
        calls, output = (header.get(key) is not False for key in ("shows-calls", "shows-output"))
        agent = string(header.get("agent"))
        limit = "comes from an abridged log" if header.get("abridged") is True else ""
        if not (calls and output):
            limit = f"comes from a log without {'output' if calls else 'every call'}"
        return cls.format.replace(
            agent=agent if compiled(_AGENT).fullmatch(agent) else cls.format.agent,
            shows_calls=calls,
            shows_output=output,
            limit=limit,
            is_early_export=KEEPS not in header,
        )

    def knows(self, record: Json) -> bool:
        return next(iter(record), "") in (*KINDS, "look")

    def add_to_checksum(self, item: Any) -> None:
        """An export stores the origin of each text, so it needs no checksum."""

    def read(self, item: Json, line: int) -> None:
        kind = next((key for key in item if key in KINDS and key != "session"), "session")
        if MARK in item:
            _check_version(item[MARK], line)
            self.census.messages += 1  # an export leaves out the messages that claim nothing
            if self.context.line:  # exports that were joined into one file
                self.out.append(Context(line=line, is_fresh=True, format=self.describe([item])))
        elif "look" in item:
            self.out.append(LOOK.replace(line=line))
        elif kind == "gap" and type(item.get("rewind")) is int:
            self.out.append(Rewind(line=line, to_line=line - 1 - item["rewind"]))
        elif kind in item:
            event = self._event(kind, item, line)
            self.context = event if isinstance(event, Context) else self.context
            self.out.append(event)
        else:
            raise DamagedLogError(f"line {line}: not a record of a claimlint export")

    def _event(self, kind: str, item: Json, line: int) -> Event:
        event, keys = KINDS[kind]
        fields: dict[str, Any] = {"cwd": self.context.cwd} if "cwd" in keys else {}
        if kind == "turn":
            fields["text"] = ""
        if item.get("cosmetic") is True:
            fields |= {"old": LEFT_OUT, "new": LEFT_OUT}
        if kind == "change" and (sums := compiled(_CHECKSUMS).fullmatch(string(item.get("sums")))):
            fields["checksums"] = [int(part, 16) for part in sums.groups()]
        for key, (field, allowed) in keys.items():
            if key in item:
                if not _fits(item[key], allowed):
                    raise DamagedLogError(f"line {line}: `{key}` has a value that no claimlint export holds")
                fields[field] = _text_of(item[key]) if allowed is list else item[key]
        return event(line=line, **fields)


def _check_version(version: object, line: int) -> None:
    if type(version) is int and version > VERSION:
        raise DamagedLogError(
            f"exported in format {version}, and this claimlint reads format {VERSION}: upgrade claimlint"
        )
    if version != VERSION:
        raise DamagedLogError(f"line {line}: `{MARK}` must be the number of a format, such as {VERSION}")


def _fits(value: Any, allowed: Any) -> bool:
    if allowed is list:
        return type(value) is list and all(type(part) in (str, int) for part in value)
    return value in allowed if isinstance(allowed, tuple) else type(value) is allowed


def _text_of(output: list[str | int]) -> str:
    """A number stands for so many lines that were left out."""
    return "\n".join(
        part if isinstance(part, str) else "\n".join(LEFT_OUT * min(part, LONGEST_GAP)) for part in output
    )


READER = ExportReader
