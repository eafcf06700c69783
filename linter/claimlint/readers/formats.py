"""Which reader a log needs, judged by its content. Only that reader is imported."""

from __future__ import annotations

from claimlint.readers.framing import MAX_BANNER_LINES, quotes_a_log, text_log_opened_by
from claimlint.readers.rows import records_in
from claimlint.readers.values import mapping, mappings, string, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.reader import Reader
    from claimlint.readers.values import Json

ROW = "row"  # no format of its own: the row of a data set, which holds records of another

# Only logs have these near their start, so a file that has one and cannot be decoded is a damaged log.
_SIGNATURES = (
    b'"task_version"',
    b'"trajectory": [',
    b'"projectHash"',
    b'"ATIF-v',
    b'"ses_',
    b'"mini_version"',
    b'"exit_status"',
    b'"parentUuid"',
)
# Every JSON log has one of these near its start, so other files are refused without being decoded.
_KEYS = (
    b'"role"',
    b'"sessionId"',
    b'"session_id"',
    b'"payload"',
    b'"instructions"',
    b'"thread_id"',
    b'"leafUuid"',
    b'"claimlint-export"',
    b'"trajectory"',
    b'"instance_id"',
    b'"say"',
    b'"subtype"',
    b'"parent_tool_use_id"',
    b"AssistantMessage",
    *(
        b'"source":%s"%s"' % (gap, source)
        for gap in (b"", b" ")
        for source in (b"agent", b"user", b"environment")
    ),
)
_KEYS_OF_FRAGMENTS = (
    b'"messageId"',
    b'"assistant"',
    b'"item.completed"',
    b'"toolCallId"',
    b'"queue-operation"',
    b'"tool_use_id"',
    b'"model"',
)

_TAR_MARK_AT = 257
_ZIP_NAME_AT = 30

_CLAUDE_OPENERS = {
    "summary": "leafUuid",
    "file-history-snapshot": "messageId",
    "queue-operation": "operation",
}
_CODEX_TYPES = ("session_meta", "response_item", "turn_context", "event_msg")
_COPILOT_TYPES = ("session.start", "session.resume", "user.message", "assistant.message")
SDK_CLASS_KEYS = ("type", "_type", "__type__", "message_type", "class", "__class__", "kind")
_CLINE_OPENERS = ("<task>", "<user_message>")
_TRIED_IN_ROW = 20


def is_archive(head: bytes) -> bool:
    """Tar, and zip without compression, show their members' lines, which would read as one session."""
    return head.startswith(b"PK\x03\x04") or head.startswith((b"ustar\0", b"ustar  \0"), _TAR_MARK_AT)


def is_inspect_archive(head: bytes, name: str) -> bool:
    """Inspect's `.eval` is a zip file, and its first member is its journal unless it was rewritten."""
    is_zip = head.startswith(b"PK\x03\x04")
    return is_zip and (name.endswith(".eval") or head.startswith(b"_journal/", _ZIP_NAME_AT))


def may_be_json_log(head: bytes) -> bool:
    return any(key in head for key in _KEYS + _KEYS_OF_FRAGMENTS) or has_signature(head)


def has_signature(head: bytes) -> bool:
    return any(signature in head for signature in _SIGNATURES)


def of_record(record: Json) -> str:
    """The name of the reader's module, or ROW. Nothing when this record does not tell."""
    kind = string(record.get("type"))
    return _of_typed_record(record, kind) or _of_document(record) or _of_message(record) or _of_row(record)


def is_bare_message(record: Json) -> bool:
    """Whether only a message's shape shows the format. A client's own new records may have such a shape."""
    return not (
        _of_typed_record(record, string(record.get("type"))) or _of_document(record) or _of_row(record)
    )


def of_records(records: list[Json]) -> str:
    """The reader for the records in a row."""
    kinds = (
        _of_typed_record(one, string(one.get("type"))) or _of_message(one) for one in records[:_TRIED_IN_ROW]
    )
    return next(filter(None, kinds), "")


def _of_typed_record(record: Json, kind: str) -> str:
    if kind in ("user", "assistant") and "content" in mapping(record.get("message")):
        return "claude"
    if _CLAUDE_OPENERS.get(kind) in record:
        return "claude"
    if kind in ("system", "result") and "session_id" in record and "subtype" in record:
        return "claude"
    if kind in _CODEX_TYPES and "payload" in record:
        return "codex"
    if kind == "thread.started" or (kind == "item.completed" and "item" in record):
        return "codex.stream"
    return "copilot" if kind in _COPILOT_TYPES and "data" in record else ""


def _of_document(record: Json) -> str:
    if "claimlint-export" in record:
        return "exported"
    if "projectHash" in record and "sessionId" in record:
        return "gemini"
    if record.get("record_type") == "state" or record.keys() >= {"id", "timestamp", "instructions"}:
        return "codex"
    if string(record.get("schema_version")).startswith("ATIF-"):
        return "atif"
    if "eval" in record and "task" in mapping(record["eval"]) and "version" in record:
        return "inspect"
    if _has_swe_agent_steps(record) or any(map(_has_swe_agent_steps, mappings(record.get("attempts")))):
        return "swe_agent"
    if "messages" not in record:
        return ""
    info = mapping(record.get("info"))
    if string(info.get("id")).startswith("ses_"):
        return "opencode"
    if string(record.get("trajectory_format")).startswith("mini-swe-agent") or "mini_version" in info:
        return "mini"
    if record.keys() >= {"epoch", "input", "target"}:
        return "inspect"
    if "sessionId" in record and record.get("agent") in ("lead", "subagent", "teammate"):
        return "cline.sessions"
    kinds = map(_of_message, mappings(record["messages"]))
    return kind if (kind := next(filter(None, kinds), "")) in ("chat", "mini") else ""


def _has_swe_agent_steps(record: Json) -> bool:
    steps = record.get("trajectory")
    if type(steps) is not list:
        return False
    return record.keys() >= {"history", "info"} or any(
        step.keys() >= {"action", "observation", "thought"} for step in mappings(steps[:1])
    )


def _of_message(record: Json) -> str:
    role, content = record.get("role"), record.get("content")
    if role in ("user", "assistant") and "content" in mapping(record.get("message")):
        return "cursor"
    if role == "user" and (text := text_of(content)).startswith(_CLINE_OPENERS):
        return "cline.history" if "<environment_details>" in text else ""
    if role == "assistant" and ("content" in record or "tool_calls" in record):
        text = string(content)
        return (
            "mini"
            if "```mswea_bash_command" in text or (text[:8] == "THOUGHT:" and "```bash" in text)
            else "chat"
        )
    if record.get("object") == "response" and "output" in record:
        return "chat"
    if record.get("type") == "function_call" and "call_id" in record:
        return "chat"
    if record.get("source") in ("agent", "user", "environment") and _is_openhands_event(record):
        return "openhands"
    if record.get("type") in ("say", "ask") and "ts" in record:
        return "cline.panel"
    return "claude.sdk" if _is_sdk_message(record) else ""


def _is_openhands_event(record: Json) -> bool:
    return (
        record.keys() >= {"action", "args"}
        or record.keys() >= {"observation", "extras"}
        or ("timestamp" in record and string(record.get("kind")).endswith("Event"))
    )


def _is_sdk_message(record: Json) -> bool:
    """`asdict` leaves out a message's class, so its fields must tell."""
    if "subtype" in record and "session_id" in mapping(record.get("data")):
        return True
    if record.keys() >= {"subtype", "duration_api_ms", "num_turns"}:
        return True
    if record.keys() >= {"content", "parent_tool_use_id"}:
        return True
    if type(record.get("content")) is list and "role" not in record:
        return "model" in record or record.get("type") == "assistant" or _names_sdk_class(record)
    return _names_sdk_class(record)


def _names_sdk_class(record: Json) -> bool:
    """Whether the record names a message class of the SDK's that other libraries seldom use."""
    return any(record.get(key) in ("AssistantMessage", "ResultMessage") for key in SDK_CLASS_KEYS)


def _of_row(record: Json) -> str:
    return ROW if of_records(records_in(record)) else ""


def is_printed(kind: str, record: Json) -> bool:
    """Whether the log is what a client prints, in which case its diagnostics may be mixed in."""
    return kind == "codex.stream" or (
        kind == "claude" and "session_id" in record and "sessionId" not in record
    )


def of_text(head: bytes) -> str:
    """The reader for a log that is not JSON, judged by the start of the file."""
    top = head[:4096].removeprefix(b"\xef\xbb\xbf")
    if not any(word in top for word in (b"SpecStory", b"# aider", b"user:", b"Claude Code", b"Message(")):
        return ""
    for line in top.split(b"\n")[:MAX_BANNER_LINES]:
        kind = text_log_opened_by(line)
        if kind != "claude.sdk" and (quotes_a_log(line) or line.startswith(b'{"')):
            break
        if kind == "claude.export":
            return kind if "\n● ".encode() in head or "\n⏺ ".encode() in head else ""
        if kind:
            return kind
        if line.rstrip() == b"user:" and b"\n<user_query>" in head:
            return "cursor.text"
    return ""


def load(name: str) -> type[Reader]:
    reader: type[Reader] = __import__(f"claimlint.readers.agents.{name}", fromlist=["READER"]).READER
    return reader
