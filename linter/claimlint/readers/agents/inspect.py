"""Inspect's evaluation logs, as `.json` or as the members of an `.eval`. Each sample is a conversation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from claimlint.model.events import Format
from claimlint.readers import rows
from claimlint.readers.agents.chat import ChatReader
from claimlint.readers.values import Json, arguments_of, integer, line_of, mapping, mappings, string

_ATTACHMENT = "attachment://"


class InspectReader(ChatReader):
    format = Format(name="inspect", agent="Inspect")
    lookahead = 0

    @classmethod
    def describe(cls, opening: Sequence[Any]) -> Format:
        return cls.format

    def knows(self, record: Json) -> bool:
        return False

    def add_to_checksum(self, item: Any) -> None:
        """Do nothing: each sample has its own checksum, so its copy in a retried evaluation is recognised."""

    def read(self, item: Json, line: int) -> None:
        model = string(mapping(item.get("eval")).get("model"))
        for sample in mappings(item.get("samples")) if "eval" in item else [item]:
            if "messages" in sample:
                self._sample(sample, line_of(sample, line), model)

    def _sample(self, sample: Json, line: int, model: str) -> None:
        epoch = integer(sample.get("epoch")) or 1
        self.begin(line, rows.id_of(sample) + (f"#{epoch}" if epoch > 1 else ""))
        self.checksum = 0
        super().add_to_checksum(sample.get("uuid"))
        if attachments := mapping(sample.get("attachments")):
            _put_back(sample["messages"], attachments)
        self.conversation(sample["messages"], line, model)

    def id_of(self, message: Json) -> str:
        return string(message.get("id"))

    def ask(self, name: str, given: object, call_id: str, line: int) -> None:
        """`bash_session` is a terminal, into which the model types a command."""
        args = arguments_of(given)
        if name == "bash_session" and args.get("action") == "type_submit":
            name, given = "bash", {"command": args.get("input")}
        super().ask(name, given, call_id, line)


def _put_back(messages: object, attachments: Json) -> None:
    """Replace each `attachment://KEY` with the long text that Inspect stored once under that key."""
    holders: list[Any] = [messages]
    while holders:
        holder = holders.pop()
        entries = (
            holder.items() if type(holder) is dict else enumerate(holder) if type(holder) is list else ()
        )
        for key, value in entries:
            if type(value) is not str:
                holders.append(value)
            elif value.startswith(_ATTACHMENT):
                holder[key] = string(attachments.get(value.removeprefix(_ATTACHMENT)))


READER = InspectReader
