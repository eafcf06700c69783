"""Payloads and logs that the real clients wrote."""

import json
import re

import pytest

from claimlint.hook.main import answer
from hook.live import is_block
from workbench import CHECKOUT, write

SAMPLES = CHECKOUT.parent / "shared" / "corpus" / "hook-samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the corpus is not beside the checkout")


def recorded(path):
    """The payload, with its logs where they now lie."""
    text = re.sub(r"/home/dev/[\w-]+/cfg/", f"{path.parent.as_posix()}/", path.read_text("utf-8"))
    return json.loads(text)


def reply_to(payload, *arguments):
    return answer(json.dumps(payload).encode(), arguments)


def as_it_stood(payload, folder):
    """The samples hold each log's final state, so it is cut after the message."""
    key = "agent_transcript_path" if "agent_transcript_path" in payload else "transcript_path"
    with open(payload[key], encoding="utf-8") as file:
        lines = list(file)
    said = f'"text":"{payload["last_assistant_message"]}"'
    end = next(number for number, line in enumerate(lines, 1) if said in line.replace('": "', '":"'))
    return payload | {key: str(write(folder / "log.jsonl", "".join(lines[:end])))}


@pytest.mark.parametrize("client", ["claude-2.1.358", "codex-0.177.3"])
@pytest.mark.parametrize("name", ["basic/Stop", "subagent/SubagentStop"])
def test_the_false_claim_is_blocked_and_the_correction_is_not(live, client, name):
    claim, correction = (recorded(SAMPLES / client / f"{name}-{number}.stdin.json") for number in (1, 2))
    assert is_block(reply_to(as_it_stood(claim, live.folder)))
    assert reply_to(as_it_stood(correction, live.folder)) is None


def test_the_claim_is_blocked_on_the_log_as_the_terminal_client_had_it(live):
    folder = SAMPLES / "claude-2.1.358" / "tui"
    payload = recorded(folder / "Stop-1.stdin.json")
    assert is_block(reply_to(payload | {"transcript_path": str(folder / "Stop-1.at-stop.jsonl")}))


def test_compaction_is_passed_over(live):
    assert reply_to(recorded(SAMPLES / "claude-2.1.358/compact/SubagentStop-1.stdin.json")) is None


def test_no_payload_causes_a_fault_or_rejects_a_prompt(live):
    payloads = [recorded(path) for path in sorted(SAMPLES.glob("*/*/*.stdin.json"))]
    replies = [(payload["hook_event_name"], reply_to(payload, "--pressure")) for payload in payloads]
    assert {event for event, reply in replies if is_block(reply)} <= {"Stop", "SubagentStop"}
    assert len({event for event, _ in replies}) == 5
