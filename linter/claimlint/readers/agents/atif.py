"""Harbor's Agent Trajectory Interchange Format, which wraps the tool calls of whatever agent was run."""

from __future__ import annotations

from claimlint.model.events import Format, Prompt
from claimlint.readers.agents.mini import fenced_command
from claimlint.readers.gaps import CONTINUED
from claimlint.readers.relay import RelayReader
from claimlint.readers.tools import ToolResult
from claimlint.readers.values import embedded, first, line_of, mapping, mappings, string, text_of
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.values import Json

_FILLER = r"Executed \S+ \S+"  # what older converters write for a step without words
_FAILURE = "[error] tool reported failure"
_COPIES = ("\n\n[stdout]\n", "\n\n[stderr]\n", "\n\n[metadata] {")
_TYPED = "typed"  # the id of the keys that a step sends to a terminal


class AtifReader(RelayReader):
    format = Format(name="atif", agent="Harbor")

    def read(self, item: Json, line: int) -> None:
        if "steps" not in item:
            return
        agent = mapping(item.get("agent"))
        self.begin(line, string(item.get("session_id")), string(mapping(agent.get("extra")).get("cwd")))
        copied = False
        for step in mappings(item.get("steps")):
            at = line_of(step, line)
            self.count(step, step.get("source") in ("agent", "user", "system") and "message" in step)
            if step.get("is_copied_context"):
                copied = True
                continue
            if copied:
                self.gap(at, CONTINUED)
                copied = False
            self._step(step, at, string(step.get("model_name") or agent.get("model_name")))
            if string(agent.get("name")).startswith("mini-swe-agent"):
                self._fenced(step, at)
            self._observe(step, at, flagged=agent.get("name") == "claude-code")

    def _step(self, step: Json, line: int, model: str) -> None:
        text, time = text_of(step.get("message")), string(step.get("timestamp"))
        inner = bool(mapping(step.get("extra")).get("is_sidechain"))
        if step.get("source") == "user" and not inner and not self._screen(text, line):
            self.prompt(Prompt(line=line, text=text, time=time))
        if step.get("source") != "agent":
            return
        calls = mappings(step.get("tool_calls"))
        keys = [mapping(call.get("arguments")) for call in calls]
        if '"keystrokes"' in text and (reply := embedded(text)):
            text, keys = first(reply, ("analysis", "state_analysis")) or "", mappings(reply.get("commands"))
        if not inner and not compiled(_FILLER).fullmatch(text):
            self.say(line, text, time=time, model=model)
        if typed := "".join(string(entry.get("keystrokes")) for entry in keys).strip():
            self.ask("bash", {"command": typed}, _TYPED, line)
        for call in calls:
            if "keystrokes" not in mapping(call.get("arguments")):
                name, call_id = string(call.get("function_name")), string(call.get("tool_call_id"))
                self.ask(name, call.get("arguments"), call_id, line_of(call, line))

    def _fenced(self, step: Json, line: int) -> None:
        """In mini-swe-agent's text mode, the command is in the message, and Harbor makes no call of it."""
        is_text_mode = step.get("source") == "agent" and not step.get("tool_calls")
        if is_text_mode and (command := fenced_command(text_of(step.get("message")))):
            self.abandon()
            self.ask("bash", {"command": command}, "", line)

    def _observe(self, step: Json, line: int, flagged: bool) -> None:
        for result in mappings(mapping(step.get("observation")).get("results")):
            text, at = text_of(result.get("content")), line_of(result, line)
            if self._screen(text, at) or not self.calls:
                continue
            call_id = string(result.get("source_call_id")) or self.calls[0].id
            if result.get("subagent_trajectory_ref") and (call := self.take(call_id)):
                self.settle(call.replace(name="task"), ToolResult(line=at, text=text))
                continue
            failed = text.endswith(_FAILURE)
            self.answer(call_id, _as_the_agent_saw_it(text), at, failed if failed or flagged else None)

    def _screen(self, text: str, line: int) -> bool:
        """A terminal's screen answers the keys that were sent to it. It shows only so much."""
        if call := self.take(_TYPED):
            self.settle(call.replace(id=""), ToolResult(line=line, text=text, cut=True))
        return call is not None


def _as_the_agent_saw_it(text: str) -> str:
    """Harbor adds a second copy of Claude Code's output, and its own notes."""
    text = "\n\n" + text.removesuffix(_FAILURE)
    for heading in _COPIES:
        text = text.partition(heading)[0]
    return text.strip("\n")


READER = AtifReader
