"""Logs that lag, are missing or are half written, and the state that is kept between calls."""

import json
import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from claimlint.hook import transcript
from claimlint.readers.follow import READ_WHOLE
from claimlint.support.folders import cache_folder
from hook.live import CLAIM, Live, failing_work, idle_turns, is_block, passing_work, run_hook
from transcript import asked, called, edited, ran, said


def state_files():
    return list(Path(cache_folder(), "sessions").glob("*.v*"))


def test_the_claim_is_taken_from_the_payload_when_the_log_lacks_it(live):
    live.add(failing_work())
    assert is_block(live.stop())
    live.add(said(CLAIM))
    assert not is_block(live.stop())


def test_it_waits_for_a_result_that_is_on_its_way(live, monkeypatch):
    request, result = ran("pytest -q", "1 failed in 0.20s", True)
    live.add(asked("Fix the rate."), [request])
    monkeypatch.setattr(transcript, "PATIENCE", 60)
    monkeypatch.setattr(time, "sleep", lambda _: live.add([result], said(CLAIM)))
    assert "[contradicted-claim]" in live.stop()["reason"]


def test_a_result_that_never_arrives_is_no_ground_for_a_block(live):
    live.add(failing_work(), ran("pytest -q")[:1])
    assert live.stop() is None


def test_a_turn_that_never_arrives_is_no_ground_for_a_block(live):
    assert live.turn(failing_work(), message="One test fails.") is None
    assert live.stop() is None


def test_a_half_written_line_is_read_once_it_is_whole(live):
    live.add(failing_work())
    line = live.lines(said("One test fails."))
    live.append(line[:40])
    assert live.stop("One test fails.") is None
    live.append(line[40:])
    assert is_block(live.turn(asked("Are you sure?")))


def test_a_half_written_closing_message_is_still_blocked(live):
    live.add(failing_work())
    live.append(live.lines(said(CLAIM))[:-20])
    assert is_block(live.stop())


@pytest.mark.parametrize("content", [None, "", "not a log\n", '{"type": "user", "mess'])
def test_without_a_log_nothing_is_said(live, content):
    if content is not None:
        live.append(content)
    assert live.stop() is None
    assert live.stop(transcript_path=None) is None


def test_a_later_call_reads_only_what_is_new_and_remembers_the_rest(live, fed):
    live.turn(failing_work(), message="One test fails.")
    live.turn(*idle_turns(READ_WHOLE), message="I looked.")
    fed.clear()
    assert "[contradicted-claim]" in live.turn(asked("And the tests?"))["reason"]
    assert len(fed) == 2


def test_the_state_stops_growing(live):
    def size_after_more_work():
        for _ in range(2):
            edits = [edited(f"part{live.count + number:06}.py") for number in range(200)]
            live.turn(passing_work(), *edits, message="Next?")
        return state_files()[0].stat().st_size

    assert size_after_more_work() * 1.15 > size_after_more_work()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-50],
        lambda data: data.replace(b"pytest", b"pxtest"),
        bytes.swapcase,
    ],
    ids=["empty", "cut", "changed", "garbled"],
)
def test_a_damaged_state_means_a_cold_start(live, damage):
    live.turn(failing_work(), message="One test fails.")
    (state,) = state_files()
    state.write_bytes(damage(state.read_bytes()))
    assert "`pytest -q | tail -1`" in live.turn(asked("And now?"))["reason"]


def test_a_new_version_starts_cold_and_still_does_not_block_twice(live, fed, monkeypatch):
    assert is_block(live.turn(failing_work()))
    count = len(fed)
    monkeypatch.setattr(transcript, "__version__", "99")
    assert list(live.stop()) == ["systemMessage"]
    assert len(fed) == 2 * count


def test_a_log_that_was_replaced_is_read_afresh(live):
    live.turn(failing_work(), message="One test fails.")
    live.log.unlink()
    assert live.turn(passing_work(), called("Read", {"file_path": "a.txt"}, "text " * 500)) is None


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_the_state_is_private_and_old_ones_are_swept(live):
    live.turn(passing_work())
    (old,) = state_files()
    assert stat.S_IMODE(old.stat().st_mode) == 0o600
    for path in old.parent.iterdir():
        os.utime(path, (0, 0))
    Live(live.folder, "other").turn(passing_work())
    assert len(state_files()) == 1
    assert not old.exists()


def test_parallel_sessions_each_get_their_own_answer(live):
    sessions = [Live(live.folder, f"session-{number}") for number in range(4)]
    for first in (0, 1):
        for number, session in enumerate(sessions, first):
            session.add(failing_work() if number % 2 else passing_work(), said(CLAIM))
        with ThreadPoolExecutor(len(sessions)) as pool:
            replies = pool.map(
                lambda session: json.loads(run_hook(session.payload()).stdout or "{}"), sessions
            )
        assert [is_block(reply) for reply in replies] == [bool(n % 2) for n in range(first, first + 4)]
