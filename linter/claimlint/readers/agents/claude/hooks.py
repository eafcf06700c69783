"""The runs of Claude Code's hooks, which may be checks. The ledger decides which of them are."""

from __future__ import annotations

from claimlint.model.events import Command
from claimlint.readers.values import embedded, first, integer, mapping, mappings, plain, string
from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.values import Json

# Hooks that run at other times set the session up, and check nothing.
_CHECKING_HOOKS = ("PreToolUse", "PostToolUse", "PostToolBatch", "Stop", "SubagentStop", "TaskCompleted")
_MOST_HOOKS = 20


class SilentHooks(Record):
    """Hooks that printed nothing. Only their start, or a summary at the end of a turn, shows them."""

    waiting: list[str]  # the commands of those that follow a tool call, whose result the log has yet to give
    heard: list[str]  # the commands of those that printed something since the latest result or summary

    def on_progress(self, data: Json) -> None:
        command = string(data.get("command"))
        if data.get("hookEvent") == "PostToolUse" and _may_check(command) and command not in self.waiting:
            self.waiting = [*self.waiting[-_MOST_HOOKS:], command]

    def on_output(self, run: Command) -> None:
        self.heard = [*self.heard[-_MOST_HOOKS:], run.command]

    def after_result(self, line: int, cwd: str) -> list[Command]:
        """The runs of the waiting hooks, which ran after their tool call but are logged before its result."""
        commands, self.waiting = self.waiting, []
        return self._runs(commands, line, cwd, exit_code=None)

    def of_stop_summary(self, record: Json, line: int, cwd: str) -> list[Command]:
        """The runs in a stop summary. It does not say whose any errors are, so then none has an exit code."""
        commands = [string(hook.get("command")) for hook in mappings(record.get("hookInfos"))][:_MOST_HOOKS]
        exit_code = None if record.get("hookErrors") else 0
        return self._runs(list(filter(_may_check, commands)), line, cwd, exit_code)

    def _runs(self, commands: list[str], line: int, cwd: str, exit_code: int | None) -> list[Command]:
        heard, self.heard = self.heard, []
        if not commands:
            return []
        run = Command(line=line, command="", exit_code=exit_code, cwd=cwd, actor="hook")
        run.state = "lost" if exit_code is None else "finished"
        return [run.replace(command=command) for command in commands if command not in heard]


def _may_check(command: str) -> bool:
    """Whether a hook may run a check. The client's own callbacks and claimlint's hook do not."""
    return command not in ("", "callback") and "claimlint" not in command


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
    """The run of a Stop hook, from its feedback, which reads `[command]: output`."""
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
