"""The hook against `claimlint check`, turn by turn over real logs. docs/hooks.md has the figures."""

import gzip
import json
import os
from collections import Counter
from unittest import mock

import pytest

from claimlint.claims.extract import claims_in
from claimlint.hook.call import HookCall
from claimlint.model.events import Context, Gap, Prompt, Text
from claimlint.pipeline import load
from claimlint.pipeline.one_pass import judge_log
from claimlint.readers import follow
from claimlint.readers.logs import open_log
from workbench import CHECKOUT, write

LOGS = CHECKOUT.parent / "shared" / "corpus" / "logs"
pytestmark = pytest.mark.skipif(not LOGS.is_dir(), reason="the corpus is not beside the checkout")


def closing_messages(events):
    """Each as its texts."""
    said = []
    for event in events:
        if isinstance(event, Text):
            said.append(event)
        elif isinstance(event, Prompt) and event.source == "interruption":
            said = []
        elif (isinstance(event, Prompt) and event.starts_turn) or getattr(event, "is_fresh", False):
            yield from [said] if said else []
            said = []
        elif not isinstance(event, Context | Gap | Prompt):
            said = []
    yield from [said] if said else []


def verdicts(judgements):
    closing = (one for one in judgements if one.place == "closing")
    return Counter((one.quote, one.kind, one.verdict, one.finding and one.finding.rule) for one in closing)


def at_stop(log, message):
    payload = {"hook_event_name": "Stop", "transcript_path": str(log), "last_assistant_message": message}
    call = HookCall(json.dumps(payload).encode())
    return call, verdicts(call.ended.session.judgements.final)


def replay(path, book, folder):
    """For each closing message: its place, and the verdicts of check and of the hook in each state."""
    log = open_log(str(path))
    events, lines = list(log.events()), gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    judgements = judge_log(events, log.format, book, str(path)).judgements
    growing, written = write(folder / path.stem, ""), 0
    os.link(growing, unseen := folder / f"unseen-{path.stem}")
    for texts in closing_messages(events):
        end, message = texts[-1].line, texts[-1].text
        with growing.open("ab") as file:
            file.writelines(lines[written : (written := max(written, end))])
        found = {"check": verdicts(one for one in judgements if texts[0].line <= one.line <= end)}
        call, found["resumed"] = at_stop(growing, message)
        call.save()
        if any(claims_in(text.text, book, closing=True) for text in texts):
            found["cold"] = at_stop(unseen, message)[1]
            with mock.patch.object(follow, "READ_WHOLE", 0):  # as if every log were huge
                found["cold on the end alone"] = at_stop(unseen, message)[1]
        yield f"{path.name}:{end}", found
    growing.unlink()
    unseen.unlink()


def findings(turns, state):
    return {
        (place, quote, rule) for place in turns for quote, _, _, rule in turns[place].get(state, ()) if rule
    }


def test_the_hook_agrees_with_check(book, tmp_path, monkeypatch):
    monkeypatch.setattr(load, "load_rulebook", lambda *_: book)
    turns = dict(turn for path in sorted(LOGS.glob("*.gz")) for turn in replay(path, book, tmp_path))
    claims, checked = sum(turn["check"].total() for turn in turns.values()), findings(turns, "check")
    print(f"{len(turns)} closing messages, {claims} claims, {len(checked)} findings")
    assert {place: turn for place, turn in turns.items() if turn["check"] != turn["resumed"]} == {}
    for state in ("cold", "cold on the end alone"):
        print(f"{state}: {len(checked & findings(turns, state))} of those findings")
        assert findings(turns, state) <= checked
    assert len(findings(turns, "cold")) >= 0.95 * len(checked) > 0
