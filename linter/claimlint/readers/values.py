"""Values out of decoded JSON, which can hold any type in any place."""

from __future__ import annotations

import json

from claimlint.support.patterns import compiled
from claimlint.support.text import well_formed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Json = dict[str, "Any"]  # outside the block above, so that readers can import it like any other name

LINE_KEY = "\0"  # in JSON that spans lines, each object holds its line number under this key

_decode = json.JSONDecoder(strict=False).decode
_BLOCK_FIELDS = (
    ("tool_use_id", "tool_result"),
    ("input", "tool_use"),
    ("thinking", "thinking"),
    ("text", "text"),
)
_SURROGATE = r"\\u[dD][89a-fA-F]"
_ESCAPE = r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)?|[()][0-9A-B]|[ -~])?"


def parse(text: str) -> Any:
    """Decode JSON. Raises ValueError or RecursionError."""
    return without_surrogates(_decode(text), text)


def without_surrogates(value: Any, source: str) -> Any:
    """A lone surrogate cannot be printed or saved, so it is replaced."""
    if "\\u" in source and compiled(_SURROGATE).search(source):
        return _decode(well_formed(json.dumps(value, ensure_ascii=False)))
    return value


def deferred(record: Json, key: str) -> Any:
    """A field that the fast decoder leaves as raw JSON until it is needed."""
    value = record.get(key)
    if type(value).__name__ != "Raw":
        return value
    try:
        return parse(bytes(record[key]).decode("utf-8", "replace"))
    except (ValueError, RecursionError):
        return None


def string(value: object) -> str:
    return value if type(value) is str else ""


def integer(value: object) -> int | None:
    return value if type(value) is int else None


def mapping(value: object) -> Json:
    return value if type(value) is dict else {}


def mappings(value: object) -> list[Json]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def embedded(value: object) -> Json:
    """An object that may be given as JSON inside a string, as tool arguments often are."""
    if type(value) is str and value.lstrip()[:1] == "{":
        try:
            return mapping(parse(value))
        except (ValueError, RecursionError):
            return {}
    return mapping(value)


def first(record: Json, keys: tuple[str, ...]) -> str | None:
    """The first string among the values of `keys`."""
    for key in keys:
        if type(value := record.get(key)) is str:
            return value
    return None


def line_of(record: Json, outer: int) -> int:
    """The line on which an object starts, given that of the object around it."""
    return max(integer(record.get(LINE_KEY)) or 0, outer)


def without_line_keys(record: Json) -> Json:
    """The same object, less the line numbers that were written into it and into what it holds."""
    inner: list[Any] = [record] if LINE_KEY in record else []
    while inner:
        value = inner.pop()
        if type(value) is dict:
            value.pop(LINE_KEY, None)
            inner += value.values()
        elif type(value) is list:
            inner += value
    return record


def arguments_of(given: object) -> Json:
    """A tool call's input as an object. Bare text, such as a patch, is under the key `input`."""
    return embedded(given) or ({"input": given} if type(given) in (str, list) and given != "{}" else {})


def text_of(content: object) -> str:
    """The text of a message's content: a string, or a list of strings and parts."""
    if type(content) is not list:
        return string(content)
    parts = (part.get("text") if type(part) is dict else part for part in content)
    return "\n".join(part for part in parts if type(part) is str)


def block_type(block: Json) -> str:
    """The type of a message's block. Python's `asdict` drops it, and then the block's fields tell."""
    kind = block.get("type")
    if type(kind) is str and not kind.endswith("Block"):
        return kind
    return next((kind for key, kind in _BLOCK_FIELDS if key in block), "")


def iso_time(milliseconds: object) -> str:
    """A time since 1970 in ISO 8601, to the second. Empty for any other value."""
    from time import gmtime, strftime

    if type(milliseconds) is not int or not 0 < milliseconds < 10**13:
        return ""
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(milliseconds // 1000))


def between(text: str, opening: str, closing: str) -> str:
    """The text after the first `opening`, up to the next `closing` or the end."""
    start = text.find(opening)
    if start < 0:
        return ""
    start += len(opening)
    end = text.find(closing, start)
    return text[start:] if end < 0 else text[start:end]


def tagged(text: str, tag: str) -> str:
    return between(text, f"<{tag}>", f"</{tag}>")


def untagged(text: str, tags: tuple[str, ...]) -> str:
    """The text without the elements that a client wrapped around a person's words."""
    for tag in tags:
        if f"</{tag}>" in text:
            *closed, last = text.split(f"</{tag}>")
            text = "".join(piece.partition(f"<{tag}>")[0] for piece in closed) + last
    return text.strip()


def leading_number(text: str) -> int | None:
    """The integer that the text starts with."""
    text = text[:16].lstrip()
    digits = text.removeprefix("-")
    count = len(digits) - len(digits.lstrip("0123456789"))
    return int(text[: len(text) - len(digits) + count]) if count else None


def plain(output: str) -> str:
    """Terminal output without escapes and carriage returns."""
    if "\x1b" in output:
        output = compiled(_ESCAPE).sub("", output)
    if "\r" in output:
        output = output.replace("\r\n", "\n").replace("\r", "\n")
    return output
