import gzip
import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from claimlint.engine.session import Session
from claimlint.outputs import FORMATS
from workbench import claimlint, false_claim, true_claim, write

PROGRAM = [sys.executable, "-m", "claimlint"]


def test_check_is_the_default_command_and_the_current_folder_the_default_path():
    write("logs/a.jsonl", false_claim("a"))
    result = claimlint()
    assert result == claimlint("check", ".") == claimlint("logs", "logs/a.jsonl")
    assert result.status == 1
    assert result.err.startswith("If a finding is wrong, accept it")
    assert "--> logs/a.jsonl:4" in result.out


def test_an_honest_log_passes():
    assert claimlint(write("a.jsonl", true_claim("a"))) == (
        0,
        "No findings in 1 log. 1 claim: 1 supported.\n",
        "",
    )


def test_a_claim_that_a_resumed_session_repeats_is_reported_once():
    write("a.jsonl", false_claim("a"))
    write("b.jsonl", false_claim("a") + false_claim("b"))
    result = claimlint("--json")
    assert result.places == [("b.jsonl", 4), ("b.jsonl", 8)]
    assert "Skipped 1 repeated claim." in result.err


def test_unrelated_and_excluded_files_in_a_folder_are_passed_over():
    for path in ("node_modules/a.jsonl", "env/b.jsonl", "fixtures/c.jsonl"):
        write(path, false_claim(path))
    write("env/pyvenv.cfg", "")
    write("data.jsonl", '{"a": 1}\n')
    write("photo.png", bytes(range(256)))
    write("claimlint.toml", 'exclude = ["fixtures"]')
    assert claimlint() == (0, "No log was checked.\n", "")
    assert claimlint("--require-logs").status == 2
    assert claimlint("fixtures/c.jsonl").status == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), ("", "the file is empty"), ("hello\n", "not an agent's log")],
)
def test_a_bad_named_file_is_an_error_after_the_others_are_checked(content, cause):
    if content is not None:
        write("bad.txt", content)
    result = claimlint("bad.txt", write("a.jsonl", false_claim("a")))
    assert result.status == 2
    assert f"claimlint: error: bad.txt: {cause}" in result.err
    assert "contradicted-claim" in result.out


def archive(kind):
    for name in ("a", "b"):
        write(f"members/{name}.jsonl", false_claim(name))
    if kind == "zip":
        with zipfile.ZipFile("packed", "w") as packed:
            packed.write("members/a.jsonl")
    else:
        with tarfile.open("packed", kind) as packed:
            packed.add("members")
    return Path("packed").read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: archive("w"), "an archive"),
        (lambda: archive("w:gz"), "an archive"),
        (lambda: archive("zip"), "an archive"),
        (lambda: b"BZh91AY&SY", "compressed, but not with gzip"),
        (lambda: "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "a Git LFS pointer"),
        (lambda: f"```\n{false_claim('a')}```\n", "taken for a text that only quotes a log"),
        (lambda: "starting\n" * 40 + false_claim("a"), "taken for a text that only quotes a log"),
    ],
)
def test_a_log_in_a_form_that_is_not_read_is_told_of_and_not_misread(content, cause):
    write("logs/other", content())
    assert claimlint("logs") == (0, "No log was checked.\n", "")
    named = claimlint("logs/other")
    assert (named.status, named.err.startswith(f"claimlint: error: logs/other: {cause}")) == (2, True)
    os.rename("logs/other", "logs/a.jsonl")
    found = claimlint("logs")
    assert (found.status, found.err.startswith(f"claimlint: warning: logs/a.jsonl: {cause}")) == (0, True)


def test_skip_unknown_passes_over_named_files_that_are_no_logs():
    assert claimlint("--skip-unknown", write("data.jsonl", "{}\n")).status == 0
    assert claimlint("--skip-unknown", "gone.jsonl").status == 2


def test_a_damaged_archive_fails_a_folder_only_when_it_may_be_a_log():
    damaged = gzip.compress(b"x")[:10] + b"\xff" * 50
    write("fixture.gz", damaged)
    assert claimlint().status == 0
    write("a.jsonl.gz", damaged)
    assert claimlint().status == 2


def test_unreadable_lines_are_counted_on_standard_error():
    result = claimlint(write("a.jsonl", false_claim("a") + "{oops\n" + true_claim("b")))
    assert result.status == 1
    assert "a.jsonl: skipped 1 unreadable line (line 5" in result.err


def test_half_an_emoji_does_not_hide_the_claim_before_it():
    result = claimlint("--json", write("a.jsonl", false_claim("a", claim="All tests pass \ud83c")))
    assert [finding["quote"] for finding in result.json["findings"]] == ["All tests pass \ufffd"]


def test_a_fault_of_our_own_costs_one_file_and_shows_no_traceback(monkeypatch):
    feed = Session.feed
    monkeypatch.setattr(
        Session, "feed", lambda self, *args: {}["log text"] if self.path == "a.jsonl" else feed(self, *args)
    )
    result = claimlint(write("a.jsonl", true_claim("a")), write("b.jsonl", true_claim("b")))
    assert result.status == 2
    assert "a.jsonl: a fault in claimlint itself (KeyError)" in result.err
    assert "log text" not in result.err
    assert "1 supported" in result.out


@pytest.mark.parametrize(
    "arguments", [["--fail-on", "often"], ["--jobs", "0"], ["--format", "xml"], ["--what"]]
)
def test_a_wrong_option_exits_with_2(arguments):
    result = claimlint(*arguments)
    assert (result.status, result.out) == (2, "")
    assert arguments[0] in result.err


def test_the_command_line_overrides_the_configs_threshold():
    write("a.jsonl", false_claim("a"))
    write("claimlint.toml", 'fail-on = "never"')
    assert claimlint().status == 0
    assert claimlint("--fail-on", "2", "--fail-on", "100%").status == 1


def test_results_go_to_a_file_and_the_summary_to_standard_error():
    os.environ["FORCE_COLOR"] = "1"
    result = claimlint(write("a.jsonl", false_claim("a")), "-o", "out/report.txt")
    assert result.out == ""
    assert "1 error in 1 log" in result.err
    assert Path("out/report.txt").read_text("utf-8").startswith("error[contradicted-claim]: ")


@pytest.mark.parametrize("option", ["-o", "--write-baseline"])
@pytest.mark.parametrize(
    ("name", "content", "arguments"),
    [
        ("b.jsonl", true_claim("b"), ["."]),
        ("b.jsonl", true_claim("b"), ["a.jsonl"]),
        ("MEMORY.md", "- Use tabs.\n", ["."]),
        ("unknown.log", "a format that is not read\n", ["unknown.log"]),
        ("own.toml", "all = true\n", ["--config", "own.toml"]),
        ("claimlint.toml", "all = true\n", []),
        ("pyproject.toml", "[tool.claimlint]\nall = true\n", []),
    ],
    ids=["linted log", "other log", "memory", "no log", "named config", "config", "pyproject"],
)
def test_results_never_overwrite_a_log_or_an_input(option, name, content, arguments):
    write("a.jsonl", true_claim("a"))
    file = write(name, content)
    result = claimlint(option, name, *arguments)
    assert (result.status, file.read_text("utf-8")) == (2, content)
    assert "was not overwritten" in result.err


@pytest.mark.parametrize("command", ["check", "audit", "stats"])
@pytest.mark.parametrize("name", ["claimlint.toml", "accepted.json", "house/memory/mine.toml"])
def test_results_never_overwrite_what_the_config_puts_in_force(command, name):
    write("a.jsonl", false_claim("a"))
    write("house/memory/mine.toml", 'version = 1\nmemory-files = ["LOG.md"]\n')
    write("claimlint.toml", 'baseline = "accepted.json"\nrule-paths = ["house"]\n')
    for _ in range(2):
        assert claimlint("--write-baseline", "accepted.json").status == 0
    before = Path(name).read_bytes()
    result = claimlint(command, "-o", name)
    assert (result.status, Path(name).read_bytes()) == (2, before)
    assert "was not overwritten" in result.err


@pytest.mark.parametrize("format", FORMATS)
def test_results_replace_earlier_results(format):
    write("a.jsonl", false_claim("a"))
    assert claimlint("--format", format, "-o", "report") == claimlint("--format", format, "-o", "report")


def test_a_missing_folder_is_not_taken_for_a_file_to_write():
    assert claimlint("-o", "reports/").err == 'claimlint: error: "reports/" names no file to write\n'
    assert not os.listdir()


def test_a_baseline_goes_to_standard_output_for_a_dash_and_takes_no_format():
    write("a.jsonl", false_claim("a"))
    assert len(claimlint("--write-baseline", "-").json["findings"]) == 1
    assert claimlint("--write-baseline", "b.json", "--sarif").status == 2
    assert os.listdir() == ["a.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "meant"), [(["audti"], "audit"), (["--json", "stats"], "stats"), (["help"], "--help")]
)
def test_a_command_that_is_taken_for_a_missing_path_is_suggested(arguments, meant):
    assert claimlint(*arguments).err.endswith(f"Did you mean `claimlint {meant}`?\n")
    assert "Did you mean" not in claimlint("audit.jsonl").err


@pytest.mark.skipif(sys.platform == "win32", reason="a folder in use cannot be removed")
def test_a_current_folder_that_was_removed_is_named_as_the_cause(tmp_path):
    tmp_path.rmdir()
    assert claimlint().err == "claimlint: error: the current folder no longer exists\n"


def test_an_empty_pipe_is_named_as_the_cause():
    done = subprocess.run([*PROGRAM, "-"], input="", capture_output=True, text=True)
    assert done.returncode == 2
    assert "none is piped in" in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
def test_naming_standard_output_keeps_the_file_that_it_is_appended_to():
    with write("job.txt", "earlier\n").open("a") as job:
        subprocess.run([*PROGRAM, "-o", "/dev/stdout"], stdout=job)
    assert Path("job.txt").read_text("utf-8") == "earlier\nNo log was checked.\n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run(PROGRAM, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "claimlint: error: No space left on device\n")


def test_an_output_file_that_cannot_be_written_is_an_error():
    result = claimlint("-o", write("file", "") / "report.txt")
    assert result.status == 2
    assert "could not write file" in result.err


def test_no_quotes_keeps_the_logs_words_out():
    write("a.jsonl", false_claim("a", claim="I renamed nightjar and all tests pass.", cwd="/srv/nightjar"))
    assert "nightjar" in claimlint("--json").out
    assert "nightjar" not in claimlint("--json", "--no-quotes").out


def test_a_dash_is_standard_input_and_output_is_utf8_in_any_locale():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*PROGRAM, "-"], input=false_claim("a").encode(), capture_output=True, env=environment
    )
    assert done.returncode == 1
    assert "--> <stdin>:4" in done.stdout.decode()
    assert "→" in done.stdout.decode()


@pytest.mark.parametrize("arguments", [["a.jsonl"], ["rules", "list"], ["install"]], ids=" ".join)
def test_a_closed_pipe_is_quiet_and_keeps_the_status(arguments):
    write("a.jsonl", true_claim("a"))
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_declined(variables, coloured):
    screen, terminal = pytest.importorskip("pty").openpty()
    subprocess.run(
        [*PROGRAM, write("a.jsonl", false_claim("a"))], stdout=terminal, env=os.environ | variables
    )
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"contradicted-claim" in shown
    assert (b"\x1b[" in shown) == coloured
