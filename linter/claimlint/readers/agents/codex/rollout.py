"""The records of a Codex rollout. Where Codex logs a thing twice, the copy that all shapes have is read."""

from __future__ import annotations

from claimlint.model.events import Command, Delegation, Format, Prompt
from claimlint.readers.agents.codex import results, script
from claimlint.readers.gaps import COMPACTED, CONTINUED
from claimlint.readers.patch import recorded
from claimlint.readers.reader import MAX_TURNS_BACK, Reader
from claimlint.readers.tools import ToolCall, ToolResult, command_line, kind_of
from claimlint.readers.values import (
    arguments_of,
    between,
    deferred,
    embedded,
    integer,
    mapping,
    mappings,
    plain,
    string,
    tagged,
    text_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import Speaker
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output", "local_shell_call_output")
_SILENT_ITEMS = ("reasoning", "ghost_snapshot", "web_search_call", "agent_message", "compaction")
_ENVELOPES = (
    "response_item",
    "event_msg",
    "turn_context",
    "session_meta",
    "compacted",
    "world_state",
    "token_usage_record",
    "inter_agent_communication_metadata",
)
_MAX_FORKS = 20
_IDE_REQUEST = "## My request for Codex:"


class CodexReader(Reader):
    format = Format(name="codex", agent="Codex")
    types = (*_ENVELOPES, *_CALLS, *_OUTPUTS, *_SILENT_ITEMS)
    has_run_ids = True

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.model = ""
        self.worked = False
        self.sessions: list[str] = []  # its own id, and those of the sessions that it was forked from
        self.is_subagent = False
        self.own_from = 0  # a subagent's log can start with a copy of its parent's history
        self.ends: dict[str, Json] = {}  # the client's own record of a call whose output is yet to come
        self.recorded: list[str] = []  # the kinds of step that the client recorded of the running script
        self.turn_lines: list[int] = []  # of the latest prompts, which a rollback counts back through

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        parent = _parent(mapping(opening[-1].get("payload")))
        return bool(parent and not sides.stem.endswith(parent) and sides.find_ending(f"{parent}.jsonl"))

    def knows(self, record: Json) -> bool:
        """The old shape has its messages at the top level, where they look like those of a chat log."""
        return record.get("type") == "message"

    def read(self, item: Json, line: int) -> None:
        kind, payload = item.get("type"), item.get("payload")
        if type(payload) is not dict:
            kind, payload = ("response_item" if kind else "session_meta"), item
        if self.own_from and (integer(item.get("ordinal")) or self.own_from) < self.own_from:
            return
        if kind == "response_item":
            self.time = string(item.get("timestamp"))
            self._response(payload, line)
        elif kind == "event_msg":
            self._event(payload, line)
        elif kind == "turn_context":
            self.model = string(payload.get("model"))
            self.locate(line, cwd=string(payload.get("cwd")))
        elif (
            kind == "session_meta"
            and "id" in payload
            and (kind == item.get("type") or "instructions" in item)
        ):
            self._meta(payload, line)
        elif kind == "compacted" and not self.worked:
            self.gap(line, COMPACTED)

    def _meta(self, meta: Json, line: int) -> None:
        """A fork repeats its parent's first record, and a resume its own. Any other starts a joined log."""
        session = string(meta["id"])
        if self.worked and self.sessions and session not in self.sessions:
            self.begin(line, session)
        is_first, self.sessions = not self.sessions, [*self.sessions[:_MAX_FORKS], session]
        if not is_first:
            return
        branch = string(mapping(meta.get("git")).get("branch"))
        self.locate(line, session, string(meta.get("cwd")), branch)
        self.is_subagent = bool(_parent(meta))
        self.own_from = integer(meta.get("subagent_history_start_ordinal")) or 0
        if meta.get("history_base") or self.own_from:
            self.gap(line, CONTINUED)

    def _response(self, item: Json, line: int) -> None:
        kind = item.get("type")
        if kind in _CALLS:
            self._call(item, line)
        elif kind in _OUTPUTS:
            if call := self.take(string(item.get("call_id"))):
                output = item.get("output")
                self.answer(call, text_of(output) or text_of(mapping(output).get("content")), line)
        elif kind == "message" and item.get("role") == "assistant":
            self.worked = True
            self.go_on()
            self.say(line, text_of(item.get("content")), string(item.get("id")), self.time, self.model)
        elif kind == "message" and item.get("role") == "user":
            self._user(item.get("content"), line)
        elif kind not in _SILENT_ITEMS and item.get("role") not in ("developer", "system"):
            self.census.unknown += 1

    def _call(self, item: Json, line: int) -> None:
        self.worked = True
        self.go_on()
        args = arguments_of(item.get("arguments") or item.get("action") or item.get("input"))
        name, cwd = string(item.get("name")) or "shell", self.context.cwd
        call = ToolCall(name=name, args=args, line=line, id=string(item.get("call_id")), cwd=cwd)
        if cwd[1:3] == ":\\" and kind_of(call) == "shell":
            args.setdefault("shell", "powershell")
        self.call(call)

    def answer(self, call: ToolCall, text: str, line: int) -> None:
        if script.is_script(call) or "cell_id" in call.args:
            self._script(call, text, line)
            return
        self.remember(call.id)
        result, process = results.decode(line, text)
        if (end := self.ends.pop(call.id, None)) and (result.cut or result.exit_code is None):
            result, process = results.of_item(end, line), ""
        if call.name == "write_stdin":
            task = str(call.args.get("session_id"))
            known = self.tasks.get(task)
            # The client's own record of the command's end may have come first.
            if result.ok and getattr(known, "state", "") == "running" and self.update(task, result):
                return
        elif call.name == "spawn_agent" and (agent := string(embedded(text).get("agent_id"))):
            self.settle(call, ToolResult(line=line, state="running"), agent)
            return
        self.settle(call, result, process if kind_of(call) == "shell" else "")
        if call.name in ("wait", "wait_agent"):
            for agent, status in mapping(embedded(text).get("status")).items():
                self._agent_ended(agent, status, line)

    def _script(self, call: ToolCall, text: str, line: int) -> None:
        cell = script.cell(text)
        if script.is_script(call):
            for step, result in script.steps(call, text, line, self.recorded):
                running = result.state == "running" and step.name == "shell"
                self.settle(step, result, f"cell {cell}" if running else "")
        elif "shell" not in self.recorded:
            result = script.outcome(text, line)
            if not self.update(f"cell {call.args['cell_id']}", result):
                self.settle(call, result)
        self.recorded = []

    def _event(self, event: Json, line: int) -> None:
        kind = event.get("type")
        if kind == "item_completed":
            event = mapping(event.get("item"))
            kind = event.get("type")
        if kind == "exec_command_end" or kind == "CommandExecution":
            self._command_ended(event, line)
        elif kind == "patch_apply_end" or kind == "FileChange":
            self._patch_ended(event, line)
        elif kind == "task_started" and self.said_last:
            self.may_start_turn(line)
        elif kind == "thread_rolled_back" and (count := integer(event.get("num_turns")) or 0) > 0:
            if abandoned := self.turn_lines[-count:]:
                del self.turn_lines[-count:]
                self.rewind(line, abandoned[0])
        elif kind == "turn_aborted":
            self.prompt(Prompt(line=line, text="", source="interruption", time=self.time))

    def _command_ended(self, event: Json, line: int) -> None:
        call_id = string(event.get("call_id") or event.get("id"))
        if any(call.id == call_id and not script.is_script(call) for call in self.calls):
            self.ends = {call.id: self.ends[call.id] for call in self.calls if call.id in self.ends}
            self.ends[call_id] = {key: event.get(key) for key in ("status", "exit_code", "aggregated_output")}
            return
        result = results.of_item(event, line)
        if self.update(string(event.get("process_id")), result, adds=False):
            return
        # A command that no call asked for was started by a script. The user's own come as messages.
        if self.is_new(call_id) and event.get("source") != "user_shell":
            self.recorded = list({*self.recorded, "shell"}) if self._in_script() else []
            folder = string(event.get("cwd")).removeprefix("file://")
            call = ToolCall(
                name="shell", args={"command": event.get("command"), "workdir": folder}, line=line
            )
            self.settle(call.replace(id=call_id, cwd=self.context.cwd), result)

    def _patch_ended(self, event: Json, line: int) -> None:
        if not self._in_script():
            return
        self.recorded = list({*self.recorded, "patch"})
        applied = event.get("success") is not False and event.get("status") not in ("failed", "declined")
        self.send(recorded(mapping(deferred(event, "changes")), line, applied, self.context.cwd))

    def _in_script(self) -> bool:
        return any(script.is_script(call) or "cell_id" in call.args for call in self.calls)

    def _agent_ended(self, agent: str, status: object, line: int) -> None:
        started = self.tasks.get(agent)
        if type(started) is not Delegation or status in ("running", "pending_init"):
            return
        report = string(mapping(status).get("completed"))
        if started.finished and started.report == report[:200]:
            return
        ended = started.replace(line=line, report=report, finished=True)
        self.track(agent, ended.replace(report=report[:200]))
        self.delegated(ended, self.sides.find_ending(f"{agent}.jsonl") if self.sides else "")

    def _user(self, content: object, line: int) -> None:
        parts = mappings(content) or [{"text": content}]
        words = [
            text
            for part in parts
            if (text := string(part.get("text")).strip()) and self._is_spoken(text, line)
        ]
        has_image = any(part.get("type") == "input_image" for part in parts)
        if words or has_image:
            text = "\n".join(words).rpartition(_IDE_REQUEST)[2].strip()
            self.turn_lines = [*self.turn_lines[1 - MAX_TURNS_BACK :], line]
            source: Speaker = "machine" if self.is_subagent else "human"
            self.prompt(Prompt(line=line, text=text, source=source, has_image=has_image, time=self.time))

    def _is_spoken(self, text: str, line: int) -> bool:
        """False for the text that the client puts into user messages, which is acted on here."""
        if not text.startswith("<"):
            return not text.startswith(("# AGENTS.md instructions", "Warning: apply_patch was requested"))
        tag = between(text[:80], "<", ">").partition(" ")[0]
        if tag == "environment_context":
            cwd = tagged(text, "cwd") or between(text, "Current working directory: ", "\n")
            self.locate(line, cwd=cwd.strip())
        elif tag == "hook_prompt":
            self.prompt(
                Prompt(line=line, text=between(text, ">", "</hook_prompt>"), source="hook", time=self.time)
            )
        elif tag == "subagent_notification":
            notice = embedded(tagged(text, tag))
            self._agent_ended(
                string(notice.get("agent_path") or notice.get("agent_id")), notice.get("status"), line
            )
        elif tag == "user_shell_command":
            result = results.decode(line, tagged(text, "result").strip())[0]
            command, output = command_line(tagged(text, "command").strip()), plain(result.text)
            ran = Command(
                line=line, command=command, output=output, exit_code=result.exit_code, cut=result.cut
            )
            self.send([ran.replace(cwd=self.context.cwd, actor="user")])
        elif tag == "user_action":
            self.may_start_turn(line, text)
        return not (text.endswith(f"</{tag}>") or tag in ("image", "/image"))


def _parent(meta: Json) -> str:
    spawn = mapping(mapping(mapping(meta.get("source")).get("subagent")).get("thread_spawn"))
    return string(spawn.get("parent_thread_id"))
