"""The bytes of a log as UTF-8, however it was compressed or encoded."""

from __future__ import annotations

import codecs
import io
import sys
from itertools import chain

from claimlint.support.errors import ClaimlintError
from claimlint.support.text import encoding_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, BinaryIO

HEAD_BYTES = 1 << 16
MAX_UNPACKED_BYTES = 8 << 30
# Real logs shrink to between a third and a thirtieth. Only a large file is held to the ratio.
MAX_RATIO = 200
RATIO_APPLIES_FROM = 64 << 20
LINES_APPLY_FROM = 500_000

_GZIP = b"\x1f\x8b"
_ZSTD = b"\x28\xb5\x2f\xfd"


def unpack(stream: BinaryIO, name: str) -> tuple[bytes, BinaryIO]:
    """The start of the text, and a stream of the whole of it."""
    head = stream.read(HEAD_BYTES)
    packed = is_packed(head)
    if not packed and encoding_of(head) == "utf-8" and not _ends_lines_with_cr(head) and stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    chunks: Iterator[bytes] = chain([head], iter(lambda: stream.read(HEAD_BYTES), b""))
    if packed:
        head, chunks = _peek(_decompress(_Chunks(chunks), head.startswith(_GZIP), name))
    if (encoding := encoding_of(head)) != "utf-8":
        head, chunks = _peek(text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    if _ends_lines_with_cr(head):
        head, chunks = _peek(chunk.replace(b"\r", b"\n") for chunk in chunks)
    return head, io.BufferedReader(_Chunks(chunks), HEAD_BYTES)


def is_packed(head: bytes) -> bool:
    return head.startswith((_GZIP, _ZSTD))


def _ends_lines_with_cr(head: bytes) -> bool:
    return b"\n" not in head and b"\r" in head[:-1]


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


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= HEAD_BYTES:
            break
    return head, chain([head], chunks)


def _decompress(packed: _Chunks, is_gzip: bool, name: str) -> Iterator[bytes]:
    read, damage = _gzip(packed) if is_gzip else _zstd(packed, name)
    size = lines = 0
    try:
        while chunk := read(HEAD_BYTES):
            size += len(chunk)
            lines += chunk.count(b"\n")
            if limit := _limit_passed(size, lines, packed.given):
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
    # Time goes by the line, so a flood of empty lines is refused long before its size would tell.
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
