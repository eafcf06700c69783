"""Files that may hold a log, but not in a form that can be read."""

from __future__ import annotations

from claimlint.readers.formats import is_archive, may_be_json_log
from claimlint.readers.framing import MAX_BANNER_LINES, json_start

_OTHER_COMPRESSION = (b"BZh", b"\xfd7zXZ\0")
_LFS_POINTER = b"version https://git-lfs."


def obstacle(head: bytes) -> str:
    """What keeps a file that starts with `head` from being read as a log. Empty when it is just no log."""
    if is_archive(head):
        return "an archive: unpack it, and name the folder"
    if head.startswith(_OTHER_COMPRESSION):
        return "compressed, but not with gzip or Zstandard: unpack it first"
    if head.startswith(_LFS_POINTER):
        return "a Git LFS pointer: check out its content, with `git lfs pull` or with `lfs: true` on GitHub"
    if b'\n{"' in head and may_be_json_log(head) and json_start(head) < 0:
        return (
            f"taken for a text that only quotes a log, since a code fence or over {MAX_BANNER_LINES} lines "
            "stand above the first record"
        )
    return ""
