import re
import subprocess
import sys

import pytest

import claimlint
from workbench import CHECKOUT, EXAMPLES, false_claim, true_claim, write


def python(code, *arguments):
    done = subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_report_has_findings_judgements_counts_and_errors(tmp_path):
    log = write(tmp_path / "a.jsonl", true_claim("a") + false_claim("b"))
    report = claimlint.lint([log, tmp_path / "gone.jsonl"])
    assert [(f.rule, f.path, f.line) for f in report.findings] == [("contradicted-claim", str(log), 8)]
    assert [claim.verdict for claim in report.judgements] == ["supported", "contradicted"]
    assert {key: n for key, n in report.counts.items() if n} == {
        "logs": 1,
        "claims": 2,
        "supported": 1,
        "contradicted": 1,
        "error": 1,
    }
    assert report.errors == [f"{tmp_path / 'gone.jsonl'}: no such file or directory"]


def test_what_stops_the_whole_run_is_raised(tmp_path):
    with pytest.raises(claimlint.ClaimlintError, match="selcet"):
        claimlint.lint(tmp_path, config=write(tmp_path / "claimlint.toml", "selcet = []"))


def test_progress_ends_at_the_total():
    calls = []
    claimlint.lint(EXAMPLES, progress=lambda done, total: calls.append((done, total)))
    assert calls[-1] == (sum(path.stat().st_size for path in EXAMPLES.iterdir()),) * 2


def test_the_documented_examples_run(monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    examples = re.findall(r"(?s)```python\n(.*?)```", (CHECKOUT / "docs" / "api.md").read_text("utf-8"))
    assert ["contradicted-claim" in python(code) for code in examples] == [True, True]


def test_importing_the_package_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import claimlint; print(*set(sys.modules) - before)"
    assert python(code).split() == ["claimlint"]


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_version_and_help_load_no_engine(flag):
    code = "import sys; from claimlint.__main__ import main; main(); print(*sys.modules)"
    loaded = set(python(code, flag).split())
    assert "click" in loaded
    assert not loaded & {"claimlint.api", "claimlint.rulebook", "jsonschema", "msgspec", "sarif_om"}


def test_linting_opens_no_socket_and_starts_no_program():
    code = """if True:
        import sys
        from claimlint.__main__ import main
        watched, seen = ("socket.", "subprocess.", "os.system", "os.exec", "os.posix_spawn"), []
        sys.addaudithook(lambda event, _: event.startswith(watched) and seen.append(event))
        status = main()
        during = list(seen)
        import socket
        socket.socket().close()
        print(status, during, seen)
    """
    assert python(code, "--sarif", EXAMPLES).splitlines()[-1] == "1 [] ['socket.__new__']"
