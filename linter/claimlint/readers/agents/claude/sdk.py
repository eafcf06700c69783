"""The Claude Agent SDK's messages as Python saves them: by `asdict`, with the class's name, or by `repr`.

Each is turned back into the stream-json record that it was made from.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Sequence
from typing import Any

from claimlint.model.events import Format
from claimlint.readers.agents.claude.session import ClaudeReader
from claimlint.readers.formats import SDK_CLASS_KEYS
from claimlint.readers.gaps import UNREADABLE
from claimlint.readers.sides import SideFiles
from claimlint.readers.values import Json, block_type, mapping, parse, string
from claimlint.support.text import well_formed

_TYPES = {
    "AssistantMessage": "assistant",
    "UserMessage": "user",
    "SystemMessage": "system",
    "ResultMessage": "result",
    "StreamEvent": "stream_event",
    "RateLimitEvent": "rate_limit_event",
}
_TYPE_BY_FIELD = (
    ("num_turns", "result"),
    ("subtype", "system"),
    ("event", "stream_event"),
    ("rate_limit_info", "rate_limit_event"),
    ("model", "assistant"),
    ("content", "user"),
)
_REPR = re.compile(r"\[?[A-Z]\w*(?:Message|Block|Event)\(\w+=")


class SdkReader(ClaudeReader):
    format = Format(name="claude-agent-sdk", agent="Claude Agent SDK")
    types = ()

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        """The SDK gives a subagent's messages among those of the session."""
        return False

    def knows(self, record: Json) -> bool:
        opens_stream_json = record.get("type") == "system" and "session_id" in record and "data" not in record
        return not opens_stream_json and bool(_as_stream_record(record))

    def read(self, item: Any, line: int) -> None:
        for message in self._printed(item, line) if type(item) is str else [item]:
            if record := _as_stream_record(mapping(_revived(message))):
                super().read(record, line)

    def _printed(self, text: str, line: int) -> list[Any]:
        """A line holds one message's `repr`, or a list of them, perhaps as strings in JSON."""
        text = text.strip().removesuffix(",")
        if not _REPR.match(text.lstrip('["')):
            return []
        try:
            value = _revived(parse(text) if text.lstrip("[").startswith('"') else text)
        except (ValueError, RecursionError):
            value = None
        if type(value) not in (dict, list):
            self.census.unknown += 1
            self.gap(line, UNREADABLE)
        return value if type(value) is list else [value]


def _as_stream_record(message: Json) -> Json:
    """Empty for an object that is no message of the SDK's."""
    named = next((_TYPES[name] for key in SDK_CLASS_KEYS if (name := string(message.get(key))) in _TYPES), "")
    if named and "subtype" not in message:  # the fields may be one level down, or all in a `repr`
        inner = (_revived(message.get(key)) for key in ("data", "message", "content", "repr"))
        message = next((one for one in inner if type(one) is dict), message)
    elif "role" in message or "message" in message or "source" in message:
        return {}
    given = message.get("type") if message.get("type") in _TYPES.values() else ""
    kind = named or given or next((kind for key, kind in _TYPE_BY_FIELD if key in message), "")
    if kind == "system":
        return {**message, **mapping(message.get("data")), "type": kind}
    if kind not in ("assistant", "user"):
        return {**message, "type": kind} if kind else {}
    content = _revived(message.get("content"))
    if type(content) is list:
        blocks = (mapping(_revived(block)) for block in content)
        content = [{**block, "type": block_type(block)} for block in blocks]
    elif content is None:
        return {}
    inner_message = {"content": content, "model": message.get("model"), "id": message.get("message_id")}
    return {
        **message,
        "type": kind,
        "message": inner_message,
        "isApiErrorMessage": bool(message.get("error")),
    }


def _revived(value: Any) -> Any:
    """The fields in a `repr` such as `TextBlock(text='Hi')`. Any other value stays. Nothing is evaluated."""
    if type(value) is not str or not _REPR.match(value):
        return value
    try:
        with warnings.catch_warnings(action="ignore"):
            return _value_of(ast.parse(value, mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return value


def _value_of(node: ast.expr | None) -> Any:
    if isinstance(node, ast.Call):
        fields = {field.arg or "": _value_of(field.value) for field in node.keywords}
        return {**fields, "type": getattr(node.func, "id", "")}
    if isinstance(node, ast.Dict):
        return {
            string(_value_of(key)): _value_of(value)
            for key, value in zip(node.keys, node.values, strict=True)
        }
    if isinstance(node, ast.List | ast.Tuple):
        return list(map(_value_of, node.elts))
    value = node.value if isinstance(node, ast.Constant) else None
    return well_formed(value) if type(value) is str else value if type(value) in (int, float, bool) else None


READER = SdkReader
