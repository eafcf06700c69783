"""A checksum of a log up to a message. A copy or a checkpoint of a run shares it; another run does not."""

from __future__ import annotations

from zlib import crc32

from claimlint.support.patterns import compiled

_GROWING_LISTS = ("messages", "steps", "trajectory")
_LINE_NUMBER = r"'\\x00': \d+(?:, )?"  # as `ascii` shows the key that is written into JSON that spans lines


def extended(checksum: int, record: object) -> int:
    """`checksum` with a record added. A trajectory adds only its scalars; its messages come one by one."""
    if type(record) is dict and any(type(record.get(key)) is list for key in _GROWING_LISTS):
        record = {key: value for key, value in record.items() if type(value) not in (dict, list)}
    try:
        text = ascii(record)
    except RecursionError:
        text = "nested too deeply"
    return crc32(compiled(_LINE_NUMBER).sub("", text).encode(), checksum)
