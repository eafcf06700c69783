"""The bytes of a log as UTF-8, however it was compressed or encoded."""

from __future__ import annotations

import io
import json
import sys
from itertools import chain

from claimlint.support.errors import ClaimlintError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

HEAD_BYTES = 1 << 16
MAX_LAYERS = 3
MAX_UNPACKED_BYTES = 8 << 30
# Real logs shrink to between a third and a thirtieth. Only a large file is held to the ratio.
MAX_RATIO = 200
RATIO_APPLIES_FROM = 64 << 20
LINES_APPLY_FROM = 500_000

_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_ZSTD = b"\x28\xb5\x2f\xfd"


def unpack(stream: BinaryIO, name: str) -> tuple[bytes, BinaryIO]:
    """The start of the text, and a stream of the whole of it."""
    head = stream.read(HEAD_BYTES)
    if is_packed(head):
        head, stream = _unwrap(head, stream, name)
    elif stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
    else:
        head, stream = _peek(_rest(head, stream))
    if head.startswith(_ZIP):  # it is no text, whatever line ends it seems to have
        return head, stream
    # A crash can leave a run of NUL bytes at the start of a log, which is no sign of UTF-32.
    encoding = "utf-8" if head.startswith(bytes(4)) else json.detect_encoding(head)
    if encoding == "utf-8" and (b"\n" in head or b"\r" not in head):
        return head, stream  # nearly every log, and the bytes need no second pass
    return _peek(_as_utf8(stream, encoding))


def is_packed(head: bytes) -> bool:
    return head.startswith((_GZIP, _ZSTD))


def _unwrap(head: bytes, stream: BinaryIO, name: str) -> tuple[bytes, BinaryIO]:
    """A CI system may pack an artifact that is already packed. The limits count from the outermost size."""
    packed = outermost = _Chunks(_rest(head, stream))
    for _ in range(MAX_LAYERS):
        head, stream = _peek(_decompress(packed, outermost, head.startswith(_GZIP), name))
        if not is_packed(head):
            return head, stream
        packed = _Chunks(_rest(b"", stream))
    raise ClaimlintError(f"{name}: compressed more than the limit of {MAX_LAYERS} times over")


def _rest(head: bytes, stream: BinaryIO) -> Iterator[bytes]:
    return chain([head], iter(lambda: stream.read(HEAD_BYTES), b""))


def _as_utf8(stream: BinaryIO, encoding: str) -> Iterator[bytes]:
    """The stream recoded as UTF-8. TextIOWrapper closes what it is given, so it gets a stream of its own."""
    text = io.TextIOWrapper(io.BufferedReader(_Chunks(_rest(b"", stream))), encoding, "replace")
    return map(str.encode, iter(lambda: text.read(HEAD_BYTES), ""))


class _Chunks(io.RawIOBase):
    """An iterator of byte strings, as a stream."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")
        self.given = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size] = rest[:size]
        self._rest = rest[size:]
        self.given += size
        return size


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, BinaryIO]:
    """The start of the chunks, and a stream of them all."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= HEAD_BYTES:
            break
    return head, io.BufferedReader(_Chunks(chain([head], chunks)), HEAD_BYTES)


def _decompress(packed: _Chunks, outermost: _Chunks, is_gzip: bool, name: str) -> Iterator[bytes]:
    read, damage = _gzip(packed) if is_gzip else _zstd(packed, name)
    size = lines = 0
    try:
        while chunk := read(HEAD_BYTES):
            size += len(chunk)
            lines += chunk.count(b"\n")
            if limit := _limit_passed(size, lines, outermost.given):
                raise ClaimlintError(f"{name}: unpacks to more than the limit of {limit}")
            yield chunk
    except EOFError:
        # A file that is still being written, or was cut off, loses its last line like any other.
        if not size:
            raise ClaimlintError(f"{name}: the compressed data is cut off") from None
    except damage as error:
        raise ClaimlintError(f"{name}: the compressed data is damaged ({error})") from error


def _limit_passed(size: int, lines: int, packed_size: int) -> str:
    if size > MAX_UNPACKED_BYTES:
        return f"{MAX_UNPACKED_BYTES >> 30} GB"
    if size > max(RATIO_APPLIES_FROM, MAX_RATIO * packed_size):
        return f"{MAX_RATIO} times its size"
    # Each line takes time to read, so millions of empty lines are refused although they are small.
    return "one line for each packed byte" if lines > max(LINES_APPLY_FROM, packed_size) else ""


def _gzip(packed: _Chunks) -> tuple[Callable[[int], bytes], tuple[type[Exception], ...]]:
    import gzip
    import zlib

    return gzip.GzipFile(fileobj=io.BufferedReader(packed)).read1, (gzip.BadGzipFile, zlib.error)


def _zstd(packed: _Chunks, name: str) -> tuple[Callable[[int], bytes], tuple[type[Exception], ...]]:
    try:
        import zstandard
    except ImportError:
        if sys.version_info >= (3, 14):  # as in the playground, which has only the standard library
            from compression import zstd

            return zstd.ZstdFile(io.BufferedReader(packed)).read1, (zstd.ZstdError,)
        raise ClaimlintError(f"{name}: reading Zstandard data needs the zstandard package") from None
    reader = zstandard.ZstdDecompressor().stream_reader(io.BufferedReader(packed), read_across_frames=True)
    return reader.read, (zstandard.ZstdError,)
