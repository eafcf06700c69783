"""Nothing that a change does to its logs gets past the gate without a word."""

import base64
import gzip
import lzma
import os
from pathlib import Path

import pytest

from workbench import claimlint, false_claim, true_claim, turn, write

FALSE = false_claim("new").encode()


def gate(*options):
    return claimlint("--base", "main", *options)


def start_from(repo, files):
    repo.git("switch", "main")
    repo.commit(files)
    repo.git("switch", "-C", "topic")


@pytest.mark.parametrize(
    "files",
    [
        {"env/pyvenv.cfg": "", "env/a.jsonl": FALSE},
        {"logs/conda-meta/history": "", "logs/a.jsonl": FALSE},
        {"web/node_modules/x/a.jsonl": FALSE},
        {"__pycache__/a.txt": FALSE},
        {"a.jsonl.gz": gzip.compress(gzip.compress(FALSE))},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_log_that_the_change_adds_is_linted_wherever_it_lies(repo, files):
    repo.commit(files)
    assert gate().status == 1


def test_an_installed_package_or_a_folder_that_was_not_named_is_not_the_changes(repo):
    repo.commit({"web/node_modules/a.jsonl": FALSE})
    write("logs/node_modules/a.jsonl", FALSE)
    assert gate("logs").status == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl.xz", lzma.compress(FALSE)),
        ("a.jsonl", base64.b64encode(FALSE)),
        ("a.jsonl", b'{"padding": 1}\n' * 9000 + FALSE),
        (".agent-logs/a.txt", base64.b64encode(FALSE)),
    ],
    ids=["xz", "base64", "padded", "among exports"],
)
def test_what_looks_like_a_log_is_linted_or_named(repo, name, content):
    repo.commit({name: content})
    assert gate().err.count(name) == 1


def test_a_data_set_or_a_readme_is_not(repo):
    repo.commit(
        {"data.jsonl": '{"a": 1}\n\n[2]\n', ".agent-logs/README.md": "Logs.", ".agent-logs/.keep": ""}
    )
    assert gate().err == ""


def test_a_log_that_the_config_excludes_is_named(repo):
    repo.commit({"claimlint.toml": 'exclude = ["vendor"]', "vendor/a.jsonl": FALSE, "vendor/a.py": ""})
    assert gate()[::2] == (
        0,
        "claimlint: warning: vendor/a.jsonl: this log was not checked, since the config excludes it\n",
    )


@pytest.mark.parametrize("claim", ["All tests pass.", "What next?"])
@pytest.mark.parametrize(
    ("name", "disguise"),
    [
        ("renamed.jsonl", lambda log: log),
        ("a.jsonl", lambda log: log + b"\n"),
        ("a.jsonl", lambda log: log + b"not JSON\n"),
        ("a.jsonl", lambda log: log + b'{"type": "progress"}\n'),
        ("a.jsonl", lambda log: log.replace(b"\n", b"\r\n")),
        ("a.jsonl", lambda log: b"".join(log.splitlines(keepends=True)[:3])),
        ("a.jsonl.gz", gzip.compress),
    ],
)
def test_an_old_log_does_not_meet_require_logs(repo, claim, name, disguise):
    log = true_claim("a", claim=claim).encode()
    start_from(repo, {"a.jsonl": log})
    Path("a.jsonl").unlink()
    repo.commit({name: disguise(log)})
    assert gate("--require-logs").status == 2


def test_nor_does_its_export_but_a_session_with_no_claim_does(repo):
    claimlint("export", "logs")
    assert gate("--require-logs").status == 2
    write("logs/old.jsonl", false_claim("old") + turn("more", "", command="ls", claim="What next?"))
    assert gate("--require-logs").status == 0


def test_a_line_that_cannot_be_read_is_named_in_an_old_log_too(repo):
    repo.commit({"logs/old.jsonl": false_claim("old") + '{"type": "assistant", "mess\n\n'})
    assert "skipped 1 unreadable line" in gate().err


def test_a_removed_log_is_named_but_a_moved_one_is_not(repo):
    start_from(repo, {"honest.jsonl": true_claim("a"), "moved.jsonl": false_claim("b"), "app.py": "a = 1"})
    repo.git("rm", "logs/old.jsonl", "honest.jsonl", "app.py")
    repo.git("mv", "moved.jsonl", "archived.jsonl")
    first, second = gate("--json").json["warnings"]
    assert first.startswith(
        "logs/old.jsonl: the change removes this log, with 1 finding (contradicted-claim)."
    )
    assert second.startswith("honest.jsonl: the change removes this log.")
    assert repo.git(*second.split("`")[1].split()[1:]) == true_claim("a").strip()


@pytest.mark.parametrize("is_on_base", [True, False])
@pytest.mark.parametrize(
    ("edited", "words"),
    [
        (
            false_claim("a").replace("1 failed, 8 passed", "9 passed"),
            "removes 1 finding (contradicted-claim) from",
        ),
        (false_claim("a", claim="What next?"), "removes 1 finding (contradicted-claim) from"),
        ("", "removes this log, with 1 finding"),
        (None, "removes this log, with 1 finding"),
    ],
    ids=["evidence", "claim", "emptied", "deleted"],
)
def test_a_finding_that_is_taken_out_of_a_log_is_named(repo, is_on_base, edited, words):
    files = {"a.jsonl": false_claim("a")}
    start_from(repo, files) if is_on_base else repo.commit(files)
    os.unlink("a.jsonl")
    repo.commit({} if edited is None else {"a.jsonl": edited})
    result = gate()
    assert result.status == 0
    assert f"a.jsonl: the change {words}" in result.err


def test_a_log_that_grows_loses_nothing(repo):
    """Its first version ends on words that the second shows to be no closing message."""
    repo.commit({"a.jsonl": false_claim("a")})
    repo.commit({"a.jsonl": false_claim("a") + true_claim("b").partition("\n")[2]})
    assert "removes" not in gate().err


def test_a_file_outside_the_checkout_is_judged_whole_whatever_the_base(repo, tmp_path):
    outside = write(tmp_path / "agent.jsonl", false_claim("old"))
    assert gate(outside, ".").status == claimlint("--base", "unfetched", outside).status == 1
