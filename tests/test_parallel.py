import multiprocessing
import os
import select
import signal
import subprocess
import sys

import pytest

from claimlint import lint
from claimlint.pipeline import workers
from workbench import EXAMPLES, claimlint, true_claim, write

forks = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")

# Each worker says that it has started, and then never finishes its file.
STUCK = """if True:
    import multiprocessing, os, signal, sys, time
    from claimlint.pipeline import workers
    from claimlint.__main__ import main
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("fork")
    workers._BATCH_BYTES = 1
    workers.lint_source = lambda *_: (os.write(1, b"%d\\n" % os.getpid()), time.sleep(60))
    sys.exit(main())
"""


@pytest.mark.parametrize("format", ["text", "json", "sarif"])
def test_output_is_the_same_for_any_number_of_jobs(format, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_BATCH_BYTES", 1)
    arguments = [
        "--format",
        format,
        EXAMPLES,
        tmp_path / "gone.jsonl",
        write(tmp_path / "a.jsonl", true_claim("a")),
    ]
    assert claimlint("--jobs", "3", *arguments) == claimlint("--jobs", "1", *arguments)


def test_workers_can_be_started_afresh_as_on_windows_and_macos():
    code = "import multiprocessing as m, claimlint.__main__ as c; m.set_start_method('spawn'); c.main()"
    done = subprocess.run([sys.executable, "-c", code, "--jobs", "2", EXAMPLES], capture_output=True)
    assert done.stdout.decode() == claimlint("--jobs", "1", EXAMPLES).out


def test_small_work_starts_no_worker(monkeypatch):
    monkeypatch.delattr(workers, "_in_workers")
    assert claimlint(EXAMPLES).status == 1


@pytest.fixture
def stuck(tmp_path):
    """A run with two busy workers, and one of their ids."""
    write(tmp_path / "report.txt", "earlier")
    command = [sys.executable, "-c", STUCK, "--jobs", "2", EXAMPLES, "-o", tmp_path / "report.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        yield process, int(process.stdout.readline())
        process.kill()


def all_have_ended(process):
    """The pipe closes only when the last process that holds it ends."""
    return bool(select.select([process.stdout], [], [], 20)[0]) and not process.stdout.read(1)


@forks
def test_ctrl_c_stops_the_workers_and_leaves_the_output_file_alone(stuck, tmp_path):
    process, _ = stuck
    os.killpg(process.pid, signal.SIGINT)
    assert all_have_ended(process)
    assert (process.wait(), process.stderr.read().strip()) == (130, b"")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report.txt", "earlier")]


@forks
def test_workers_end_when_the_parent_is_killed(stuck):
    process, _ = stuck
    process.kill()
    assert all_have_ended(process)


@forks
def test_a_killed_worker_is_an_error_and_no_hang(stuck):
    process, worker = stuck
    os.kill(worker, signal.SIGKILL)
    assert all_have_ended(process)
    assert process.wait() == 2
    assert b"--jobs 1" in process.stderr.read()


@forks
@pytest.mark.parametrize(
    "moment",
    [
        "sys.addaudithook(lambda event, args: event == 'import' and args[0] == 'click' and ctrl_c())",
        "os.register_at_fork(after_in_child=ctrl_c)",
    ],
    ids=["importing", "starting a worker"],
)
def test_an_early_ctrl_c_is_quiet_too(moment):
    code = f"""if True:
        import multiprocessing, os, signal, sys
        from claimlint.__main__ import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        multiprocessing.set_start_method("fork")
        ctrl_c = lambda: [os.kill(pid, signal.SIGINT) for pid in (parent, os.getpid())]
        parent = os.getpid()
        {moment}
        sys.exit(main())
    """
    done = subprocess.run([sys.executable, "-c", code, "--jobs", "2", EXAMPLES], capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (130, b"")


def test_progress_is_reported_within_a_long_log(tmp_path):
    log = write(tmp_path / "a.jsonl", "".join(true_claim(f"turn-{number}") for number in range(600)))
    calls = []
    report = lint(log, progress=lambda done, total: calls.append(done / total))
    assert report.counts["claims"] == 600
    assert 0.3 < calls[0] < calls[1] < calls[-1] == 1
