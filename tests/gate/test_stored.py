import gzip

import pytest

from workbench import Repo, claimlint, false_claim, true_claim

BRANCH = "entire/checkpoints/v1"
FIRST, SECOND, OTHER = "a1b2c3d4e5f6", "0123456789ab", "ffeeddccbbaa"
ULID = "01JB8Z3V5K7N9Q2R4T6W8X0YYZ"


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


def test_checkpoints_in_refs_of_their_own_are_read_beside_the_branch(checkpoints):
    message = checkpoints.checkpoint(ULID, false_claim("new"))
    checkpoints.commit(message=f"{message}\nEntire-Checkpoint: {OTHER}")
    place = f"refs/entire/checkpoints/YZ/{ULID}:0/full.jsonl"
    assert stored("--base", "main") == [(place, 4), (path(OTHER), 4)]
    assert len(stored()) == 4


def test_no_branch_is_needed_and_a_ref_wins_over_it(repo):
    repo.commit(message=repo.checkpoint(FIRST, false_claim("one") + false_claim("two")))
    assert len(stored("--base", "main")) == len(stored()) == 2
    repo.store(BRANCH, {path(FIRST): false_claim("one")})
    assert len(stored("--base", "main")) == 2


@pytest.mark.parametrize("name", [ULID, "v2_abc", "../x"])
def test_a_trailer_that_leads_nowhere_is_a_warning_whatever_its_form(repo, name):
    repo.commit(message=f"Work\n\nEntire-Checkpoint: {name}")
    result = claimlint("--git-ref", BRANCH, "--base", "main")
    assert result.status == 0
    assert f"checkpoint {name}, which was not found".lower() in result.err.lower()


def test_so_is_a_checkpoint_with_no_log_that_can_be_read(repo):
    repo.commit(message=repo.checkpoint(ULID, '{"agent": "unheard of"}\n'))
    assert "holds no log that claimlint reads" in claimlint("--git-ref", BRANCH, "--base", "main").err


def test_naming_an_old_checkpoint_again_does_not_meet_require_logs(repo):
    message = repo.checkpoint(ULID, true_claim("a", claim="What next?"))
    base = repo.commit(message=message)
    repo.commit(message=message)
    assert claimlint("--git-ref", BRANCH, "--base", "main", "--require-logs").status == 0
    assert claimlint("--git-ref", BRANCH, "--base", base, "--require-logs").status == 2
