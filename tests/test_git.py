import os

import pytest

from claimlint import ClaimlintError
from claimlint.support.git import INDEX, Repository
from claimlint.support.text import new_lines
from workbench import Repo, write


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path)


def test_moved_indented_and_blank_lines_are_not_new_but_a_second_copy_is():
    assert new_lines("a\nb\n", "b\n\n  a\nc\nb\n") == {4, 5}


def test_what_is_staged_before_the_first_commit(repo):
    write(repo.folder / "a.md", "one\n")
    repo.git("add", "a.md")
    write(repo.folder / "a.md", "one\ntwo\n")
    repository = Repository(str(repo.folder))
    assert repository.changes(staged=True) == [("", "a.md")]
    assert repository.text(INDEX, "a.md") == "one\n"


def test_a_renamed_file_keeps_its_old_lines(repo):
    lines = "".join(f"line {number}\n" for number in range(20))
    base = repo.commit({"a b.md": lines, "gone.md": "gone"})
    repo.git("rm", "a b.md", "gone.md")
    repo.commit({"é.md": lines + "new\n"})
    repository = Repository(str(repo.folder))
    assert sorted(repository.changes(base)) == [("a b.md", "é.md"), ("gone.md", "")]
    assert repository.added_lines("é.md", base) == {21}


def test_a_new_encoding_adds_no_line(repo):
    base = repo.commit({"a.md": "one\n"})
    write(repo.folder / "a.md", "one\r\ntwo\r\n".encode("utf-16"))
    assert Repository(str(repo.folder)).added_lines("a.md", base) == {2}


def test_a_missing_git_is_named(tmp_path):
    os.environ["PATH"] = str(tmp_path)
    with pytest.raises(ClaimlintError, match="not on PATH"):
        Repository(str(tmp_path))
