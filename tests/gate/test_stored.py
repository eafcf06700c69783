import gzip

import pytest

from workbench import Repo, claimlint, false_claim, true_claim

BRANCH = "entire/checkpoints/v1"
FIRST, SECOND, OTHER = "a1b2c3d4e5f6", "0123456789ab", "ffeeddccbbaa"


def path(checkpoint):
    return f"{checkpoint[:2]}/{checkpoint[2:]}/0/full.jsonl"


@pytest.fixture
def checkpoints(repo):
    """Two checkpoints of one session, and one of another."""
    files = {
        path(FIRST): false_claim("one"),
        path(SECOND): false_claim("one") + false_claim("two"),
        path(OTHER): false_claim("other"),
        path(OTHER).replace("full.jsonl", "metadata.json"): "{}",
    }
    repo.store(BRANCH, files)
    return repo


def stored(*options):
    result = claimlint("--git-ref", BRANCH, "--json", *options)
    return [(place.removeprefix(f"{BRANCH}:"), line) for place, line in result.places]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_finding_on_the_branch_is_reported_once(checkpoints, jobs):
    assert stored("--jobs", jobs) == [(path(SECOND), 4), (path(SECOND), 8), (path(OTHER), 4)]
    assert checkpoints.git("status", "--porcelain") == ""


def test_paths_narrow_it(checkpoints):
    assert stored("ff") == [(path(OTHER), 4)]
    assert "zz: no such file or folder in entire" in claimlint("--git-ref", BRANCH, "zz").err


def test_a_base_selects_the_checkpoints_that_new_commits_name(checkpoints):
    base = checkpoints.commit(message=f"Start\n\nEntire-Checkpoint: {FIRST}")
    checkpoints.commit(message=f"Squashed\n\nEntire-Checkpoint: {SECOND}\n\n* Tidy up")
    assert stored("--base", base) == [(path(SECOND), 8)]
    assert stored("--base", "HEAD") == []


def test_a_checkpoint_that_was_never_pushed_is_a_warning(checkpoints):
    checkpoints.commit(message="Work\n\nEntire-Checkpoint: 999999999999")
    assert (
        "checkpoint 999999999999, which was not found" in claimlint("--git-ref", BRANCH, "--base", "main").err
    )


def test_a_clone_finds_the_branch_on_its_remote_or_says_how_to_fetch_it(checkpoints, tmp_path, monkeypatch):
    clone = Repo(tmp_path / "clone", checkpoints, "--single-branch")
    monkeypatch.chdir(clone.folder)
    clone.git(*claimlint("--git-ref", BRANCH).err.split("`")[1].split()[1:])
    assert len(stored()) == 3


def test_any_other_branch_is_compared_with_the_base_by_content(repo):
    files = {
        "moved.jsonl": false_claim("old") + true_claim("a"),
        "new.jsonl.gz": gzip.compress(false_claim("new").encode()),
        "big.bin": bytes(1 << 20),
    }
    repo.store("logs", files)
    assert claimlint("--git-ref", "logs", "--base", "main", "--json").places == [("logs:new.jsonl.gz", 4)]
