import pytest

from claimlint.hook import transcript
from claimlint.hook.faults import recorded_faults
from claimlint.hook.progress import Progress
from claimlint.pipeline import load
from hook.live import Live


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.setattr(transcript, "PATIENCE", 0.05)
    return Live(tmp_path)


@pytest.fixture
def live(session, book, monkeypatch):
    """Under the default config. The hook answers a fault with silence, so a fault fails the test."""
    monkeypatch.setattr(load, "load_rulebook", lambda *_: book)
    yield session
    assert recorded_faults() == []


@pytest.fixture
def fed(monkeypatch):
    """The events that reach the engine."""
    events, feed = [], Progress.feed
    monkeypatch.setattr(Progress, "feed", lambda *given: (events.append(given[1]), feed(*given)))
    return events
