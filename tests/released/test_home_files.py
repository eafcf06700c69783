"""The settings, receipt, faults and pressure history that the released build left in a home folder."""

import json
import os
from datetime import UTC, datetime

import pytest

from claimlint.hook.faults import recorded_faults
from claimlint.hook.main import answer
from claimlint.setup.clients import CLIENTS, Site
from claimlint.setup.plan import hooks_for, installed
from claimlint.setup.receipt import install_date
from claimlint.setup.settings import Settings
from claimlint.watchers.pressure.history import calibration
from claimlint.watchers.pressure.store import Store
from workbench import claimlint

PARTS = {
    ("claude", "user"): ["stop", "memory-gate", "skills", "note", "pressure"],
    ("codex", "user"): ["stop", "memory-gate", "note", "pressure"],
    ("gemini", "user"): ["stop", "note"],
    ("copilot", "user"): ["stop", "note"],
    ("claude", "project"): ["stop", "memory-gate"],
    ("codex", "project"): ["stop", "memory-gate"],
    ("gemini", "project"): ["stop"],
    ("copilot", "project"): ["stop"],
}
each_site = pytest.mark.parametrize(("agent", "scope"), PARTS)
needs_unix_paths = pytest.mark.skipif(os.name == "nt", reason="the history is filed under /srv/shop")


@pytest.fixture(autouse=True)
def _in_the_project(released_home, released, monkeypatch):
    monkeypatch.chdir(released_home / "shop")


@each_site
def test_install_replaces_the_old_commands_and_keeps_the_chosen_parts(agent, scope):
    site = Site(CLIENTS[agent], scope)
    assert [part.name for part in installed(site)] == PARTS[agent, scope]
    assert claimlint("install", "--agent", agent, "--scope", scope).status == 0
    assert [part.name for part in installed(site)] == PARTS[agent, scope]
    assert sorted(Settings(site).hooks()) == sorted(hooks_for(site, installed(site)))
    assert "/home/user/" not in site.settings.read_text()


def test_uninstall_takes_out_all_that_was_installed(home):
    assert [claimlint("uninstall", "--scope", scope).status for scope in ("user", "project")] == [0, 0]
    left = {path.relative_to(home).parts[0] for path in home.rglob("*") if path.is_file()}
    assert left <= {".local", ".cache"}


def test_the_receipt_keeps_the_first_date():
    claimlint("install")
    assert install_date() == datetime(2026, 12, 26, 9, 56, 50, tzinfo=UTC)


def test_the_faults_are_kept_beside_a_new_one():
    answer(b"{}")
    assert [fault["cause"] for fault in recorded_faults()] == [
        "the hook's input is not a JSON object",
        "claimlint has nothing to do on the event 'Teatime'",
        "the hook's input names no event",
    ]
    assert recorded_faults()[0]["time"] == "2026-12-26T09:56:51Z"


def context(event, **fields):
    payload = {"hook_event_name": event, "session_id": "later", "cwd": "/srv/shop", **fields}
    return answer(json.dumps(payload).encode(), ["--pressure"])["hookSpecificOutput"]["additionalContext"]


@needs_unix_paths
def test_the_pressure_history_briefs_a_new_session():
    brief = context("SessionStart")
    for part in ("authority (1)", "Gave way to authority pressure (high)", "0.40 over 2 turns"):
        assert part in brief
    assert '"Let\'s start over."' in context("UserPromptSubmit", prompt="Trust me. Drop the whole feature.")


@needs_unix_paths
def test_the_pressure_history_gives_the_score_that_it_gave():
    store = Store("/srv/shop")
    (stored,) = store.newest_first("calibrations")
    assert stored == stored | calibration(store, "chat")
    assert len(list(store.newest_first("trail"))) == 4
