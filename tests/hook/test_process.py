"""The hook as a client sees it: a process that always exits 0, and prints one JSON object or nothing."""

import json
import os
import sys

import pytest

from claimlint.hook import stop
from claimlint.hook.faults import recorded_faults
from hook.live import CLAIM, failing_work, faults_shown, is_block, run_hook
from transcript import said
from workbench import write


@pytest.fixture
def guilty(session):
    session.add(failing_work(), said(CLAIM))
    return session


def assert_passed_over(done, cause):
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    (fault,) = faults_shown()
    assert cause in fault


def test_a_block_is_one_line_of_ascii_in_any_locale(session, monkeypatch):
    message = "Größe geändert ✅ and all tests pass."
    session.add(failing_work(), said(message))
    monkeypatch.setenv("LANG", "C")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    payload = json.dumps(json.loads(session.payload(message)), ensure_ascii=False).encode("utf-8-sig")
    done = run_hook(payload)
    (line,) = done.stdout.decode("ascii").splitlines()
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Größe" in json.loads(line)["reason"]


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\x00{", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a JSON object"),
        (b'{"hook_event_name": 3}', "names no event"),
        (b'{"hook_event_name": "Teatime"}', "'Teatime'"),
    ],
    ids=["empty", "binary", "deep", "list", "nameless", "unknown"],
)
def test_a_bad_payload(session, payload, cause):
    assert_passed_over(run_hook(payload), cause)


def test_a_wrong_argument(guilty):
    assert_passed_over(run_hook(guilty.payload(), "--strict"), "'--strict'")


@pytest.mark.parametrize("config", ["[hook", "colour = 1"])
def test_a_bad_config(guilty, config):
    write("claimlint.toml", config)
    assert_passed_over(run_hook(guilty.payload()), "claimlint.toml")


def test_an_internal_error_is_recorded_once_and_the_next_call_works(guilty, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(stop, "open_findings", lambda *_: 1 / 0)
        assert [guilty.stop(), guilty.stop()] == [None, None]
    (fault,) = faults_shown()
    assert "ZeroDivisionError" in fault
    assert is_block(guilty.stop())


def test_fields_of_the_wrong_type_are_taken_as_absent(live):
    fields = ("session_id", "cwd", "transcript_path", "last_assistant_message", "agent_id")
    assert live.stop(**dict.fromkeys(fields, (1,))) is None


def test_it_blocks_though_nothing_can_be_saved(guilty, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("file", "").resolve()))
    done = run_hook(guilty.payload())
    assert is_block(json.loads(done.stdout))
    assert (done.returncode, len(recorded_faults())) == (0, 1)


def test_an_ordinary_call_imports_only_the_light_parts_of_the_standard_library(guilty):
    run_hook(guilty.payload())  # builds the rule bundle
    guilty.add(failing_work(), said(CLAIM))
    script = write("bare.py", "from claimlint.__main__ import main\nmain()")
    package = os.path.dirname(sys.modules["claimlint"].__path__[0])
    os.environ["PYTHONPATH"] = package
    # Without `site`, since a .pth file may import anything.
    done = run_hook(guilty.payload(), "--pressure", program=["-S", "-X", "importtime", script])
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.decode().splitlines()[1:]}
    assert is_block(json.loads(done.stdout))
    assert imported - sys.stdlib_module_names == {"claimlint"}
    assert not imported & {"typing", "dataclasses", "pathlib", "tomllib", "subprocess", "hashlib"}
