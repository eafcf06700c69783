"""Who is speaking in a `user` record. Few of them are a person."""

from __future__ import annotations

from claimlint.model.events import Command
from claimlint.readers.values import (
    between,
    embedded,
    first,
    integer,
    mapping,
    plain,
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
# Hooks that run at other times set the session up, and check nothing.
_CHECKING_HOOKS = ("PreToolUse", "PostToolUse", "PostToolBatch", "Stop", "SubagentStop", "TaskCompleted")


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


def hook_run(attachment: Json, line: int, cwd: str) -> Command | None:
    """The run of a hook that printed something, which may be the result of a check."""
    if attachment.get("hookEvent") not in _CHECKING_HOOKS:
        return None
    blocking = mapping(attachment.get("blockingError"))
    stdout = string(attachment.get("stdout")) or string(blocking.get("blockingError"))
    if is_json := stdout.lstrip().startswith(('{"', "{}", "{\n")):
        reply = embedded(stdout)
        said = {**reply, **mapping(reply.get("hookSpecificOutput"))}
        stdout = first(said, ("additionalContext", "reason", "systemMessage")) or ""
    output = f"{stdout}\n{string(attachment.get('stderr'))}".strip()
    command = string(attachment.get("command") or blocking.get("command"))
    # A hook that answers in JSON exits with 0 whatever it found.
    return _hook(command, output, line, cwd, None if is_json else integer(attachment.get("exitCode")))


def hook_in_feedback(text: str, line: int, cwd: str) -> Command | None:
    """The same from the feedback of a Stop hook, which reads `[command]: output`."""
    body = text.partition("\n")[2].removeprefix("- ")
    command, named, output = body[1:].partition("]: ")
    return _hook(command, output, line, cwd, None) if body.startswith("[") and named else None


def _hook(command: str, output: str, line: int, cwd: str, exit_code: int | None) -> Command | None:
    # claimlint's own reply quotes the claim and the runs that it was compared with.
    if not output or "claimlint" in command or output.startswith("claimlint"):
        return None
    return Command(
        line=line, command=command, output=plain(output), exit_code=exit_code, cwd=cwd, actor="hook"
    )
