import io
import sys

from claimlint.cli import console


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_gets_a_progress_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(console, "_BAR_DELAY", 0)
    with console.progress_bar() as progress:
        progress(50 << 20, 100 << 20)
    assert "50%" in sys.stderr.getvalue()
    assert sys.stderr.getvalue().endswith("\n")


def test_quick_work_gets_none(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(console, "_BAR_DELAY", 3600)
    with console.progress_bar() as progress:
        progress(1, 1)
    assert sys.stderr.getvalue() == ""


def test_a_pipe_gets_no_progress_bar():
    with console.progress_bar() as progress:
        assert progress is None
