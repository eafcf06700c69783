"""Where the JSON of a log starts, and which lines around it are only text."""

from __future__ import annotations

from claimlint.support.patterns import compiled

MAX_BANNER_LINES = 30
FILLER = b" \t\r\n\0\xef\xbb\xbf"  # white space, NUL bytes and a BOM

_QUOTING = r"```|~~~|\"{3}|'{3}|<<|[=(] ?`"
# How programs start a line of diagnostics: "[DEBUG] ", "2026-03-01T", "10:42:07", "+ claude", "npm warn".
_DIAGNOSTIC = (
    r"(?i)\s*(?:\[[^\]!{\"]{1,40}\](?![(\[])|\d{4}.\d\d.\d\d|\d\d:\d\d:|\++ |npm |::\w"
    r"|(?:debug|trace|info|warn|warning|error)\b)"
)
_START_OF_RECORD = r'\s*\[?\{\s*(?:"|$)|.*?\{"type": ?"(?:assistant|user|result|item\.)'
_BINARY = r"[\0-\x06\ufffd]"
_LOOKED_AT = 2000  # characters at each end of a long line


def quotes_a_log(line: bytes) -> bool:
    """Whether a line above the first record marks a document or a program that holds an example."""
    return len(line) < 200 and compiled(_QUOTING).search(line.decode("latin-1")) is not None


def json_start(head: bytes) -> int:
    """The offset of the first line that opens a JSON object or a list of them, or -1."""
    if b"{" not in head:
        return -1
    offset = banner = 0
    while offset < len(head) and banner <= MAX_BANNER_LINES:
        end = head.find(b"\n", offset) + 1 or len(head)
        text = head[offset:end].strip(FILLER)
        # Under other text, indented JSON is a part of that text.
        if text.startswith((b"{", b"[")) and not (banner and head[offset] in b" \t"):
            packed = b"".join(head[offset : offset + 200].lstrip(FILLER).split())
            if packed.startswith((b'{"', b'[{"')):
                return offset
        if quotes_a_log(text):
            break
        banner += bool(text)
        offset = end
    return -1


def is_console_output(head: bytes, name: str) -> bool:
    """Whether a file looks like all that a program printed, so that a log may start anywhere in it."""
    if ".log" in name[-8:]:  # also "run.log.gz"
        return True
    if head.startswith(b"{"):
        return False
    lines = head[:8192].decode("utf-8", "replace").split("\n")[:MAX_BANNER_LINES]
    # Prompts and dumps of settings are printed too, so one line in six is enough.
    return 6 * sum(1 for line in lines if compiled(_DIAGNOSTIC).match(line)) >= len(lines)


def is_damaged_record(line: str) -> bool:
    """Whether a line that is not JSON once held a record. Other such lines are text, like "[DEBUG] ready"."""
    line = line if len(line) < 2 * _LOOKED_AT else line[:_LOOKED_AT] + line[-_LOOKED_AT:]
    if compiled(_START_OF_RECORD).match(line):
        return True
    if compiled(_DIAGNOSTIC).match(line):
        return False
    return bool(compiled(_BINARY).search(line) or (line.endswith("}") and '":' in line and line[0] != " "))
