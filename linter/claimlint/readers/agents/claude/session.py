"""The records of a Claude Code session, in file order."""

from __future__ import annotations

import os
from zlib import crc32

from claimlint.model.events import Command, Format, Prompt
from claimlint.readers.agents.claude import hooks, prompts, results
from claimlint.readers.agents.claude.branches import Branches
from claimlint.readers.agents.claude.work import WorkReader
from claimlint.readers.gaps import COMPACTED, CONTINUED
from claimlint.readers.reader import UNIQUE_ID_LENGTH
from claimlint.readers.tools import ToolCall, kind_of
from claimlint.readers.values import mapping, mappings, plain, string, tagged, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from claimlint.model.events import Actor
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.values import Json

_READ_TYPES = "assistant user progress attachment system queue-operation result"
_BOOKKEEPING_TYPES = (
    "file-history-snapshot last-prompt permission-mode ai-title mode pr-link custom-title bridge-session "
    "agent-name summary stream_event rate_limit_event tool_progress tool_use_summary auth_status atis-latch "
    "file-history-delta worktree-state frame-link cost-state call-started tools-used api-request "
    "api-request-blob api-request-route api-request-shape"
)
_SILENT_BLOCKS = ("thinking", "redacted_thinking", "server_tool_use", "advisor_tool_result")
_MAX_WAITING = 20
_QUEUED_LENGTH = 4000


class ClaudeReader(WorkReader):
    format = Format(name="claude-code", agent="Claude Code")
    types = (*_READ_TYPES.split(), *_BOOKKEEPING_TYPES.split())
    has_run_ids = True

    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.linked = False  # a record with a parent link has been seen
        self.begun = False  # a message has been seen
        self.worked = False  # the agent has spoken or acted
        self.is_subagent = False  # the whole log is a subagent's
        self.early: list[list[Any]] = []  # results that came before their calls
        self.place: list[object] = []
        self.queue: list[str] = []
        self.delivered: list[int] = []  # checksums of the latest messages that were shown mid-turn
        self.typed = ""  # a `!` command that awaits its output
        self.given_up: list[ToolCall] = []  # the latest lost commands, whose results may yet turn up
        self.silent_hooks = hooks.SilentHooks(waiting=[], heard=[])
        self.branches = Branches(turns=[], links={})
        self.is_tree = False  # the agent's records name their parents

    @classmethod
    def has_parent(cls, opening: Sequence[Any], sides: SideFiles) -> bool:
        record = opening[-1]
        if not _is_side_record(record):
            return False
        session_folder, inside, _ = (sides.folder + os.sep).rpartition(f"{os.sep}subagents{os.sep}")
        if inside:
            return bool(sides.beside(session_folder).find(f"{os.path.basename(session_folder)}.jsonl"))
        session = string(record.get("sessionId"))
        return session != sides.stem and bool(sides.find(f"{session}.jsonl"))

    def read(self, item: Json, line: int) -> None:
        kind = item.get("type")
        if "parentUuid" in item and not self.linked:
            self._first_link(item, line)
        if kind == "assistant" or kind == "user":
            self._message(item, kind == "user", line)
            return
        if self.said_last and type(parent := item.get("parentUuid")) is str:
            self.branches.on_note(string(item.get("uuid")), parent)
        if kind == "progress":
            data = mapping(item.get("data"))
            if data.get("type") == "agent_progress":
                inner = {**mapping(data.get("message")), "cwd": item.get("cwd")}
                self._blocks(inner, line, string(item.get("parentToolUseID")))
            elif data.get("type") == "hook_progress":
                self.silent_hooks.on_progress(data)
        elif kind == "attachment":
            self._attachment(mapping(item.get("attachment")), line)
        elif kind == "system":
            self._system(item, line)
        elif kind == "queue-operation":
            self._queue(item.get("operation"), text_of(item.get("content")), line)
        elif kind == "result":
            if not self.worked and (answer := string(item.get("result"))):
                self.gap(line, "the log holds only the final answer")
                self.say(line, answer, string(item.get("uuid")))
            self.may_start_turn(line)

    def _first_link(self, record: Json, line: int) -> None:
        self.linked = True
        if record["parentUuid"] and not self.begun:
            self._locate(record, line)
            self.gap(line, CONTINUED)

    def _locate(self, record: Json, line: int) -> None:
        session = string(record.get("sessionId") or record.get("session_id"))
        self.locate(line, session, string(record.get("cwd")), string(record.get("gitBranch")))

    def _begin_if_another(self, first: Json, line: int) -> None:
        """Begin a new conversation where another session's log was appended to this one.

        A resumed session changes its id too, but has no second start.
        """
        session = string(first.get("sessionId") or first.get("session_id"))
        if self.worked and session and session != self.context.session and not first.get("isCompactSummary"):
            self.begin(line, session, string(first.get("cwd")))
            self.linked = True

    def _message(self, record: Json, from_user: bool, line: int) -> None:
        if "parentUuid" in record and not record["parentUuid"] and not record.get("isSidechain"):
            self._begin_if_another(record, line)
        if not self.begun:
            self.begun, self.is_subagent = True, _is_side_record(record)
        parent = record.get("parent_tool_use_id")
        if parent or (record.get("isSidechain") and not self.is_subagent):
            self._blocks(record, line, string(parent))
            return
        place = [record.get("sessionId"), record.get("cwd"), record.get("gitBranch")]
        if place != self.place:
            self.place = place
            self._locate(record, line)
        earlier, self.time = self.time, string(record.get("timestamp"))
        if not self._blocks(record, line, None) and from_user and self.is_new(string(record.get("uuid"))):
            content = mapping(record.get("message")).get("content")
            has_image = any(block.get("type") == "image" for block in mappings(content))
            kind, text = prompts.classify(record, text_of(content))
            if kind == "human" and (text or has_image):
                self._branch(record, line, is_later=self.time > earlier)
            self._user(kind, text, has_image, line)
        if self.branches.links:
            self.branches.links = {}

    def _branch(self, prompt: Json, line: int, is_later: bool) -> None:
        """A second root is a rewind to the start, unless it is a copy of the first or another session's."""
        parent = string(prompt.get("parentUuid"))
        if not parent and self.branches.turns and not (self.is_tree and is_later):
            return
        if abandoned := self.branches.on_prompt(parent or self.context.session, line):
            self.rewind(line, abandoned)

    def _worked(self, record: Json, line: int) -> None:
        self.worked, self.branches.worked_line = True, line
        self.is_tree = bool(record.get("parentUuid"))

    def _blocks(self, record: Json, line: int, parent: str | None) -> bool:
        """Read a message, which is a subagent's when `parent` is set. True if it held a result."""
        message = mapping(record.get("message"))
        content = message.get("content")
        speaks = parent is None and record.get("type") == "assistant"
        if type(content) is not list:
            content = [{"type": "text", "text": content}]
        words, answered = [], False
        for block in content:
            kind = block.get("type") if type(block) is dict else None
            if kind == "text" and speaks and type(block.get("text")) is str:
                words.append(block["text"])
            elif kind == "tool_use":
                if words:
                    self._say(record, message, words, line)
                    words, speaks = [], False
                self._call(record, message, block, line, parent)
            elif kind == "tool_result":
                details = mapping(record.get("toolUseResult") or record.get("tool_use_result"))
                self._result(record, block, details, line)
                answered = True
            elif speaks and kind not in _SILENT_BLOCKS:
                self.census.unknown += 1
        if words:
            self._say(record, message, words, line)
        return answered

    def _say(self, record: Json, message: Json, words: list[str], line: int) -> None:
        model, uuid = string(message.get("model")), string(record.get("uuid"))
        if model == "<synthetic>" or record.get("isApiErrorMessage") or not self.is_new(uuid):
            return
        self._worked(record, line)
        if self.calls and (message_id := string(message.get("id"))):
            self.abandon(keeping=message_id)
        if self.early:
            self.gap(line, "the log holds the result of a call, but not the call")
            self.early = []
        self.say(line, "\n\n".join(words), uuid, self.time, model)

    def _call(self, record: Json, message: Json, block: Json, line: int, parent: str | None) -> None:
        call_id, name, args = string(block.get("id")), string(block.get("name")), mapping(block.get("input"))
        if not self.is_new(call_id if len(call_id) >= UNIQUE_ID_LENGTH else _call_key(record, call_id)):
            return
        self._worked(record, line)
        if name == "SubagentHandback" and parent is None:
            self.say(line, string(args.get("message")), call_id, self.time)
            self.remember(call_id)  # so that its result is not taken for that of a missing call
            return
        if parent is not None:
            self.count_inline(parent)
        cwd = string(record.get("cwd")) or self.context.cwd
        actor: Actor = "agent" if parent is None else "subagent"
        message_id = string(message.get("id"))
        if parent is None and self.calls and message_id:
            self.go_on(message_id)
        call = ToolCall(name=name, args=args, line=line, id=call_id, cwd=cwd, actor=actor, message=message_id)
        self.call(call.replace(parent=parent) if parent else call)
        for early in self.early:
            if early[0] == call_id and (taken := self.take(call_id)):
                self.early.remove(early)
                self.result(taken, early[1], early[2], {}, early[3])
                break

    def _result(self, record: Json, block: Json, details: Json, line: int) -> None:
        call_id = string(block.get("tool_use_id"))
        text, failed = text_of(block.get("content")), bool(block.get("is_error"))
        if call := self.take(call_id):
            if len(call_id) < UNIQUE_ID_LENGTH:
                self.remember(string(record.get("uuid")))
            self.result(call, text, failed, details, line)
            self.send(self.silent_hooks.after_result(line, self.context.cwd))
        elif call := next((call for call in self.given_up if call.id == call_id), None):
            self.given_up.remove(call)
            self.result(call, text, failed, details, line)
        elif not any(key and key in self.ids for key in (call_id, string(record.get("uuid")))):
            self.early = [*self.early[-_MAX_WAITING:], [call_id, text, failed, line]]

    def lose(self, call: ToolCall) -> None:
        super().lose(call)
        if kind_of(call) == "shell" and len(call.id) >= UNIQUE_ID_LENGTH:
            self.given_up = [*self.given_up[-2:], call]

    def _user(self, kind: str, text: str, has_image: bool, line: int) -> None:
        if kind == "summary":
            self.abandon()  # a result that was not written before a compaction never will be
        if kind == "summary" and not self.worked:
            self.gap(line, COMPACTED)
        if kind == "shell input":
            self.typed = tagged(text, "bash-input")
        if kind in ("shell input", "shell output"):
            self._shell_output(text, line)
        elif kind in ("meta", "summary") or not (text or has_image):
            if self.said_last or not self.worked:
                self.may_start_turn(line)
        else:
            self._turn(kind, text, has_image, line)

    def _turn(self, kind: str, text: str, has_image: bool, line: int) -> None:
        if kind == "plan" and not self.worked:
            self.gap(line, "the log starts with a plan that was made in another session")
        source: Any = "machine" if kind == "notification" else kind
        self.prompt(Prompt(line=line, text=text, source=source, has_image=has_image, time=self.time))
        if kind == "notification":
            self.notified(text, line)
        elif kind == "hook" and (run := hooks.hook_in_feedback(text, line, self.context.cwd)):
            self._hook_output(run)

    def _shell_output(self, text: str, line: int) -> None:
        if self.typed and ("<bash-stdout>" in text or "<bash-stderr>" in text):
            output = plain(f"{tagged(text, 'bash-stdout')}\n{tagged(text, 'bash-stderr')}".strip("\n"))
            output = output.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
            self.send(
                [Command(line=line, command=self.typed, output=output, cwd=self.context.cwd, actor="user")]
            )
            self.typed = ""
            self.may_start_turn(line)

    def _system(self, record: Json, line: int) -> None:
        subtype = record.get("subtype")
        if subtype == "init":
            self._begin_if_another(record, line)
            self._locate(record, line)
            self.may_start_turn(line)
        elif subtype == "compact_boundary" and not record.get("isSidechain"):
            self.abandon()
        elif subtype == "stop_hook_summary":
            self.send(self.silent_hooks.of_stop_summary(record, line, self.context.cwd))
        elif subtype == "task_notification":
            notice = "".join(f"<{key}>{string(record.get(key))}</{key}>" for key in ("status", "summary"))
            self.task_news(string(record.get("task_id")), results.task_result(line, notice), "")

    def _attachment(self, attachment: Json, line: int) -> None:
        if attachment.get("type") == "queued_command":
            self._mid_turn(text_of(attachment.get("prompt")), line)
        elif run := hooks.hook_run(attachment, line, self.context.cwd):
            self._hook_output(run)

    def _hook_output(self, run: Command) -> None:
        self.silent_hooks.on_output(run)
        self.send([run])

    def _queue(self, operation: object, text: str, line: int) -> None:
        """A message that is dequeued becomes a `user` record. One that is removed was shown mid-turn."""
        if operation == "enqueue":
            self.queue = [*self.queue[-_MAX_WAITING:], text[:_QUEUED_LENGTH]]
        elif operation == "popAll":
            self.queue = []
        elif self.queue:
            oldest = self.queue.pop(self.queue.index(text) if text in self.queue else 0)
            if operation == "remove":
                self._mid_turn(text or oldest, line)

    def _mid_turn(self, text: str, line: int) -> None:
        # Newer versions write both a queue record and an attachment.
        mark = crc32(text[:_QUEUED_LENGTH].encode())
        if mark in self.delivered or text.startswith('{"task_id"'):
            return
        self.delivered = [*self.delivered[-_MAX_WAITING:], mark]
        kind, text = prompts.classify({}, text)
        if kind == "notification":
            self.notified(text, line)
        elif kind == "human" and text:
            self.prompt(Prompt(line=line, text=text, starts_turn=False, time=self.time))


def _is_side_record(record: Json) -> bool:
    """Whether the record is from a subagent's own log (Claude Code 2.0 and later), which names the agent."""
    return bool(record.get("isSidechain") and record.get("agentId"))


def _call_key(record: Json, call_id: str) -> str:
    uuid = string(record.get("uuid"))
    return f"{uuid} {call_id}" if uuid else ""
