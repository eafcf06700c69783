"""The samples in Inspect's `.eval`: a zip file with one JSON document for each sample and epoch."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from claimlint.readers.decompress import MAX_UNPACKED_BYTES, unpack
from claimlint.readers.records import MAX_DOCUMENT_BYTES, Records
from claimlint.readers.values import LINE_KEY, Json, mapping, mappings, parse
from claimlint.support.errors import ClaimlintError, DamagedLogError

_ZSTANDARD = 93  # the number of that method in a zip file; Python reads it only from 3.14 on
_LOCAL_HEADER = struct.Struct("<26xHH")  # it ends with the lengths of the name and of the extra field


def samples(records: Records) -> Iterator[tuple[Json, int]]:
    """An archive has no lines, so its messages are numbered instead, from 1 through all the samples."""
    file = records.stream if records.stream.seekable() else io.BytesIO(records.rest())
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise DamagedLogError(f"the Inspect log is damaged or cut off ({error})") from error
    # A sample that was run again is written again under its name, and the last one counts.
    members = {one.filename: one for one in archive.infolist() if one.filename.startswith("samples/")}
    if sum(member.file_size for member in members.values()) > MAX_UNPACKED_BYTES:
        raise DamagedLogError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 30} GB")
    line = 1
    for name, member in members.items():
        if member.is_dir():
            continue
        try:
            sample = mapping(parse(_content(archive, file, member).decode("utf-8", "replace")))
        except (
            zipfile.BadZipFile,
            zlib.error,
            struct.error,
            ClaimlintError,
            EOFError,
            ValueError,
            RuntimeError,
        ):
            records.skip(line, f"would start a sample that is damaged or too large ({name[:80]!a})")
            continue
        messages = mappings(sample.get("messages"))
        for number, message in enumerate(messages, line):
            message[LINE_KEY] = number
        yield sample, line
        line += len(messages) or 1


def _content(archive: zipfile.ZipFile, file: BinaryIO, member: zipfile.ZipInfo) -> bytes:
    """A member past the limit comes out cut off, and so fails to decode."""
    if member.compress_type != _ZSTANDARD:
        with archive.open(member) as stream:
            return stream.read(MAX_DOCUMENT_BYTES)
    file.seek(member.header_offset)
    file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
    packed = io.BytesIO(file.read(min(member.compress_size, MAX_DOCUMENT_BYTES)))
    return unpack(packed, member.filename)[1].read(min(member.file_size, MAX_DOCUMENT_BYTES))
