"""The fields that the readers of the bulkiest formats use, so that msgspec can skip the rest.

Records still come out as plain dicts, and a line that does not fit is decoded the ordinary way.
"""

from functools import cache
from typing import Any, TypedDict

import msgspec


def _shape(loose: str, **strict: Any) -> Any:
    fields = dict.fromkeys(loose.split(), Any) | strict
    return TypedDict("Shape", fields, total=False)  # type: ignore[operator]


def _claude() -> Any:
    part = _shape("type text")
    block = _shape("type text id name input tool_use_id is_error", content=str | list[part] | None)  # type: ignore[valid-type]
    message = _shape("id model", content=str | list[block] | None)  # type: ignore[valid-type]
    details = _shape(
        "stdout interrupted backgroundTaskId returnCodeInterpretation persistedOutputSize "
        "tokenSaverOutput originalFile answers status agentId taskId totalToolUseCount toolStats content"
    )
    results = details | str | list[Any] | None
    common = "type uuid timestamp cwd"
    return _shape(
        f"{common} parentUuid sessionId session_id gitBranch isSidechain agentId parent_tool_use_id "
        "parentToolUseID isMeta isSynthetic isCompactSummary isApiErrorMessage planContent origin promptSource "
        "subtype operation content result task_id status summary",
        message=message,
        toolUseResult=results,
        tool_use_result=results,
        data=_shape("type", message=_shape(common, message=message, toolUseResult=results) | str),
        attachment=_shape("type prompt hookEvent command stdout stderr exitCode blockingError"),
    )


def _codex() -> Any:
    """The old shape has its items at the top level, so both levels have their fields."""
    item = (
        "type id role content name arguments input action call_id output cwd model git source history_base "
        "subagent_history_start_ordinal item command aggregated_output exit_code status "
        "process_id success changes"
    )
    return _shape(f"{item} timestamp ordinal", payload=_shape(item))


_SHAPES = {"claude": _claude, "codex": _codex}


@cache
def decoder(kind: str) -> Any:
    return msgspec.json.Decoder(_SHAPES[kind]() if kind in _SHAPES else Any).decode
