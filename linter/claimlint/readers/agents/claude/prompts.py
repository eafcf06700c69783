"""Who is speaking in a `user` record. Few of them are a person."""

from __future__ import annotations

from claimlint.readers.values import (
    between,
    mapping,
    string,
    tagged,
    untagged,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.values import Json

NOTIFICATIONS = ("<task-notification>", "<bash-notification>", "<agent-notification>")

_WRAPPERS = (
    "system-reminder",
    "system_instruction",
    "system-instruction",
    "ide_opened_file",
    "ide_selection",
)
_OPENINGS = (
    (NOTIFICATIONS, "notification"),
    (("[Request interrupted by user",), "interruption"),
    (("Stop hook feedback:", "SubagentStop hook feedback:", "Operation stopped by hook:"), "hook"),
    (("This session is being continued from",), "summary"),
    (("<bash-input>",), "shell input"),
    (("<bash-stdout>", "<bash-stderr>"), "shell output"),
    (("<local-command-", "Caveat: The messages below", "<command-name>"), "meta"),
    (("<teammate-message", "Another Claude session sent a message"), "machine"),
    (("Implement the following plan:",), "plan"),
)


def classify(record: Json, text: str) -> tuple[str, str]:
    """The kind of a message, and its words without the client's wrappers."""
    text = untagged(text, _WRAPPERS)
    if record.get("isCompactSummary"):
        return "summary", text
    for openings, kind in _OPENINGS:
        if text.startswith(openings):
            return kind, text
    if record.get("isMeta") or record.get("isSynthetic"):
        return "meta", text
    if record.get("planContent"):
        return "plan", text
    if text.startswith("<command-message>"):
        return "human", f"{tagged(text, 'command-name')} {tagged(text, 'command-args')}".strip()
    origin = mapping(record.get("origin")).get("kind", "human")
    by_machine = origin != "human" or record.get("promptSource") == "system" or record.get("isSidechain")
    return "machine" if by_machine else "human", text


def words_in_result(tool: str, text: str, details: Json) -> str:
    """What a person typed in answer to a question, or as the reason for a refusal."""
    if tool == "AskUserQuestion":
        return "\n".join(filter(None, map(string, mapping(details.get("answers")).values())))
    if text.startswith("The user doesn't want to"):
        return between(text, "the user said:", "\n\nNote: ").strip()
    return ""
