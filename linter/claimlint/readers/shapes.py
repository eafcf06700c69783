"""The fields that the readers of the bulkiest formats use, so that msgspec can skip the rest.

Records still come out as plain dicts, and a line that does not fit is decoded the ordinary way.
A test holds these lists to the fields that the readers ask for.
"""

from functools import cache
from typing import Any, TypedDict

import msgspec


def _shape(loose: str, **strict: Any) -> Any:
    fields = dict.fromkeys(loose.split(), Any) | strict
    return TypedDict("Shape", fields, total=False)  # type: ignore[operator]


def _text_or(part: Any) -> Any:
    return str | list[part] | None


def _claude() -> Any:
    part = _shape("type text")
    block = _shape("type text id name input tool_use_id is_error", content=_text_or(part))
    message = _shape("id model", content=_text_or(block))
    details = _shape(
        "interrupted backgroundTaskId returnCodeInterpretation persistedOutputSize tokenSaverOutput answers "
        "status agentId taskId totalToolUseCount toolStats",
        file=_shape("totalLines"),
        **dict.fromkeys(("stdout", "originalFile", "content"), msgspec.Raw),  # large, and seldom needed
    )
    results = details | str | list[Any] | None
    common = "type uuid timestamp cwd"
    return _shape(
        f"{common} parentUuid sessionId session_id gitBranch isSidechain agentId parent_tool_use_id "
        "parentToolUseID isMeta isSynthetic isCompactSummary isApiErrorMessage planContent origin "
        "promptSource subtype operation content result task_id status summary hookInfos hookErrors",
        message=message,
        toolUseResult=results,
        tool_use_result=results,
        data=_shape(
            "type hookEvent command", message=_shape(common, message=message, toolUseResult=results) | str
        ),
        attachment=_shape("type prompt hookEvent command stdout stderr exitCode blockingError"),
    )


def _codex() -> Any:
    """The old shape has its items at the top level, so both levels have their fields."""
    item = (
        "type id role content name arguments input action call_id output cwd model git source history_base "
        "subagent_history_start_ordinal item command exit_code status process_id success num_turns"
    )
    return _shape(
        f"{item} timestamp ordinal instructions",
        payload=_shape(item, aggregated_output=msgspec.Raw, changes=msgspec.Raw),
    )


SHAPES = {"claude": _claude, "codex": _codex}


@cache
def decoder(kind: str) -> Any:
    return msgspec.json.Decoder(SHAPES[kind]() if kind in SHAPES else Any).decode
