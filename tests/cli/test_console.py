import io
import sys

from claimlint.cli import console


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_gets_a_progress_bar_that_is_cleared(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(console, "_BAR_DELAY", 0)
    with console.progress_bar() as progress:
        progress(50 << 20, 100 << 20)
    assert sys.stderr.getvalue().endswith(f"[{'#' * 15}{'-' * 15}] 50 of 100 MB\r\x1b[K")


def test_a_pipe_gets_no_progress_bar():
    with console.progress_bar() as progress:
        assert progress is None
