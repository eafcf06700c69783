"""Which reader a log needs, judged by its content. Only that reader is imported."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.reader import Reader
    from claimlint.readers.values import Json

# Every JSON log has one of these near its start, so other files are refused without being decoded.
_KEYS = (b'"role"', b'"type"')

_CLAUDE_OPENERS = {
    "summary": "leafUuid",
    "file-history-snapshot": "messageId",
    "queue-operation": "operation",
}


def may_be_json_log(head: bytes) -> bool:
    return any(key in head for key in _KEYS)


def of_record(record: Json) -> str:
    """The name of the reader's module, or nothing when this record does not tell."""
    kind = record.get("type")
    if type(kind) is str:
        if kind in ("user", "assistant") and type(record.get("message")) is dict:
            return "claude"
        if _CLAUDE_OPENERS.get(kind) in record or (kind in ("system", "result") and "session_id" in record):
            return "claude"
        if kind in ("session_meta", "response_item", "turn_context", "event_msg") and "payload" in record:
            return "codex"
    if "record_type" in record or record.keys() >= {"id", "timestamp", "instructions"}:
        return "codex"
    return ""


def of_text(head: bytes) -> str:
    """The same for a log that is not JSON, by the start of the file."""
    return ""


def load(name: str) -> type[Reader]:
    reader: type[Reader] = __import__(f"claimlint.readers.{name}", fromlist=["READER"]).READER
    return reader
