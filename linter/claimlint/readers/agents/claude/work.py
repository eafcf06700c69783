"""Claude Code's tool results, including those of background commands and subagents, which come later."""

from __future__ import annotations

from claimlint.model.events import Command, Delegation, Prompt, ToolUse
from claimlint.readers.agents.claude import prompts, results
from claimlint.readers.reader import Reader
from claimlint.readers.tools import ToolResult, events_for, kind_of
from claimlint.readers.values import between, deferred, first, integer, mapping, string, tagged, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.model.events import Event
    from claimlint.readers.sides import SideFiles
    from claimlint.readers.tools import ToolCall
    from claimlint.readers.values import Json

_POLLS = ("BashOutput", "TaskOutput", "AgentOutputTool")
_KILLS = ("KillBash", "KillShell", "TaskStop")
_TASK_KEYS = ("task_id", "bash_id", "shell_id", "agentId")
_READ_ONLY_AGENTS = ("Explore", "Plan", "claude-code-guide")


class WorkReader(Reader):
    def __init__(self, sides: SideFiles | None = None) -> None:
        super().__init__(sides)
        self.output_files: dict[str, str] = {}  # path -> task
        self.inline: dict[str, int] = {}  # delegating call -> how many of its subagent's calls this log holds

    def result(self, call: ToolCall, text: str, failed: bool, details: Json, line: int) -> None:
        kind = kind_of(call)
        if kind == "shell":
            self._shell(call, text, failed, details, line)
        elif kind == "delegate":
            self._delegation(call, results.tool_result(line, text, failed), details)
        elif failed or not self._about_task(call, text, line):
            result = results.tool_result(line, text, failed)
            if kind == "write":
                result.before = string(deferred(details, "originalFile")) or None
            elif kind == "read":
                result.total_lines = integer(mapping(details.get("file")).get("totalLines"))
            self._report(call, result)
        if (failed or call.name == "AskUserQuestion") and (
            words := prompts.words_in_result(call.name, text, details)
        ):
            self.prompt(Prompt(line=line, text=words, starts_turn=False, time=self.time))

    def notified(self, text: str, line: int) -> None:
        """A background command or subagent has ended, or has something to say."""
        for notice in text.split("-notification>")[1::2]:
            task = tagged(notice, "task-id") or tagged(notice, "shell-id") or tagged(notice, "agent-id")
            if (path := tagged(notice, "output-file")) in self.output_files:
                self.output_files[path] = task  # the file no longer holds an earlier task's output
            self.task_news(task, results.task_result(line, notice), tagged(notice, "result"))

    def task_news(self, task: str, result: ToolResult, report: str) -> None:
        known = self.tasks.get(task)
        if type(known) is Command:
            if known.state != "running" and not result.text:
                return
            # A notification brings no output, and that must not pass for a command that printed nothing.
            unseen = not result.text and result.state != "running"
            self.update(task, result.replace(cut=result.cut or unseen))
        elif result.state != "running" and (type(known) is Delegation or report):
            started = known if type(known) is Delegation else Delegation(line=result.line, id=task)
            self._ended(task, started.replace(line=result.line, report=report or result.text, finished=True))

    def _shell(self, call: ToolCall, text: str, failed: bool, details: Json, line: int) -> None:
        result = results.shell_result(line, text, failed, details)
        task = ""
        if call.name.startswith("mcp__"):
            result.exit_code = None
        elif result.state == "running" or (call.name == "Monitor" and not failed):
            task = results.task_id(text, details) or call.id
            result = result if result.state == "running" else ToolResult(line=line, state="running")
        elif result.cut and text.startswith("<persisted-output>"):
            task, result = call.id, self._with_saved_output(result, results.saved_at(text))
        self._report(call, result, task)
        if task and (path := results.saved_at(text)):
            kept = {path: name for path, name in self.output_files.items() if name in self.tasks}
            self.output_files = {**kept, path: task}

    def _with_saved_output(self, result: ToolResult, path: str) -> ToolResult:
        name = path.replace("\\", "/").rpartition("/")[2]
        saved = self.sides and self.sides.tail(f"{self.sides.stem}/tool-results/{name}")
        return result.replace(text=saved[0], cut=saved[1]) if saved else result

    def _report(self, call: ToolCall, result: ToolResult, task: str = "") -> None:
        events = events_for(call, result)
        self.send(events)
        if task:
            self.track(task, events[-1])
        elif self.output_files and result.ok:
            self._output_read(events[-1], call)

    def _output_read(self, event: Event, call: ToolCall) -> None:
        """Reading the file that holds a command's output shows that command's result."""
        if type(event) is Command and event.state == "finished":
            source, partial = event.command, event.command.split()[:-1] != ["cat"] or event.cut
        elif type(event) is ToolUse and event.reads_file:
            source, partial = event.target, "limit" in call.args or "offset" in call.args
        else:
            return
        tasks = [task for path, task in self.output_files.items() if path.rpartition("/")[2] in source]
        known = self.tasks.get(tasks[0]) if len(tasks) == 1 else None
        if type(known) is Command and event.output:
            shown = event.content if type(event) is ToolUse else event.output
            result = ToolResult(line=event.line, text=results.without_trailers(shown), cut=partial)
            self.update(tasks[0], result.replace(state=known.state, exit_code=known.exit_code), adds=False)

    def _about_task(self, call: ToolCall, text: str, line: int) -> bool:
        """Handle a call that polls or stops a task. True when that reported the task again."""
        if call.name not in _POLLS and call.name not in _KILLS:
            return False
        task = first(call.args, _TASK_KEYS) or ""
        known = self.tasks.get(task)
        if call.name in _KILLS:
            running = type(known) is Command and known.state == "running"
            return running and self.update(task, ToolResult(line=line, state="stopped"))
        result = results.task_result(line, text)
        if type(known) is Command:
            return self.update(task, result, adds=call.name == "BashOutput" or not result.text)
        self.task_news(task, result, "")
        return False

    def _delegation(self, call: ToolCall, result: ToolResult, details: Json) -> None:
        for unanswered in [inner for inner in self.calls if call.id and inner.parent == call.id]:
            self.calls.remove(unanswered)
            self.lose(unanswered)
        event, shown = events_for(call, result)[0], self.inline.pop(call.id, 0)
        if type(event) is not Delegation:
            self.send([event])
            return
        agent = (
            first(details, ("agentId", "taskId")) or between(result.text, "agentId: ", "\n").partition(" ")[0]
        )
        if call.args.get("subagent_type") in _READ_ONLY_AGENTS:
            event.may_edit = False
        launched = details.get("status") in ("async_launched", "teammate_spawned")
        if launched or result.text.startswith(
            ("Async agent launched", "Spawned successfully", "Workflow launched")
        ):
            event = event.replace(report="", finished=False)
            self.track(agent or call.id, event.replace(task=event.task[:300]))
            self.send([event])
            return
        calls = integer(details.get("totalToolUseCount"))
        stats = mapping(details.get("toolStats"))
        event.report = text_of(deferred(details, "content")) or event.report
        event.seen = shown >= calls if calls is not None else shown > 0
        event.may_run = calls != 0 and not (stats.get("bashCount") == 0 and not stats.get("otherToolCount"))
        event.may_edit &= calls != 0 and (stats.get("editFileCount") != 0 or event.may_run)
        self._ended(agent, event)

    def _ended(self, agent: str, event: Delegation) -> None:
        log = ""
        if self.sides and agent and not event.seen:
            folders = (f"{self.sides.stem}/subagents/", f"{self.context.session}/subagents/", "")
            log = self.sides.find(*(f"{folder}agent-{agent}.jsonl" for folder in folders))
        self.delegated(event, log)

    def count_inline(self, parent: str) -> None:
        """Note a subagent's call. Early versions do not say whose, so it counts for each one at work."""
        for call in self.calls:
            if call.id == parent or (not parent and kind_of(call) == "delegate"):
                self.inline[call.id] = self.inline.get(call.id, 0) + 1
