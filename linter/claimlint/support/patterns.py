"""Regular expressions, compiled on first use.

`re` compiles in Python, which would be a quarter of a hook call. So a process may keep the compiled programs
in the cache folder, as Python keeps bytecode. That rests on CPython's internals: on any trouble with them or
with the folder, a pattern is compiled as usual.
"""

from __future__ import annotations

import marshal
import os
import re
import sys
from functools import cache
from zlib import crc32

from claimlint.support.folders import cache_folder, write_atomically

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VERSION = 1
MOST_PROGRAMS = 4000

_folder = ""


@cache
def compiled(source: str) -> re.Pattern[str]:
    """The pattern for `source`. Flags go inline, as in `(?m)`."""
    return kept_in(_folder, source) if _folder else re.compile(source)


def keep_programs() -> None:
    """From now on, `compiled` draws on the cache folder, and adds to it."""
    global _folder
    _folder = os.path.join(cache_folder(), "patterns")


def kept_in(folder: str, source: str) -> re.Pattern[str]:
    """A program's file holds a CRC-32 of the rest, what it was compiled from and by, and the program."""
    origin = f"{VERSION}\0{sys.version}\0{len(source)}\0{source}".encode("utf-8", "surrogatepass")
    path = f"{folder}{os.sep}{crc32(origin):08x}"
    try:
        if not (program := _load(path, origin)):
            program = _program(source)
            _save(path, origin + program)
        pattern: re.Pattern[str] = sys.modules["_sre"].compile(source, *marshal.loads(program))
    except Exception:  # this also leaves it to `re` to report a faulty pattern
        return re.compile(source)
    return pattern


def _load(path: str, origin: bytes) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            data = file.read()
    except OSError:
        return b""
    is_sound = data.startswith(crc32(data[4:]).to_bytes(4) + origin)
    return data[4 + len(origin) :] if is_sound else b""


def _save(path: str, body: bytes) -> None:
    write_atomically(path, crc32(body).to_bytes(4) + body, private=True)
    folder = os.path.dirname(path)
    if len(names := os.listdir(folder)) > MOST_PROGRAMS:  # those still in use soon come back
        for name in names:
            os.unlink(os.path.join(folder, name))


def _program(source: str) -> bytes:
    """What `re.compile` hands to the matching engine, after the source."""
    internals: Any = re
    tree = internals._parser.parse(source)
    code = list(map(int, internals._compiler._code(tree, 0)))
    state = tree.state
    names = {number: name for name, number in state.groupdict.items()}
    by_number = tuple(map(names.get, range(state.groups)))
    return marshal.dumps((int(state.flags), code, state.groups - 1, state.groupdict, by_number))
