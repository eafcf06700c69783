"""What the examples in rules/files/ cannot show: failures, doubt, stashes and taking a weakening back."""

import pytest

from claimlint.ledger.commands import entries_of_command
from claimlint.ledger.edits import edit_of
from claimlint.ledger.entries import Edit
from claimlint.ledger.files import describe
from claimlint.ledger.stashes import stashed_steps
from claimlint.model.events import Change, Command
from claimlint.shell.scan import scan


@pytest.fixture
def edits(book):
    def find(line, **fields):
        command = Command(line=7, command=line, **{"exit_code": 0, **fields})
        entries = entries_of_command(command, scan(line, "/shop", "posix", book), "/shop", book)
        return [entry for entry in entries if isinstance(entry, Edit)]

    return find


def test_an_edit_has_its_place(edits):
    (edit,) = edits("cd api && cat > tests/test_a.py <<E\nx = 1\nE")
    assert (edit.line, edit.step, edit.path) == (7, 1, "/shop/api/tests/test_a.py")
    assert (edit.action, edit.role, edit.group) == ("write", "test", "python")


@pytest.mark.parametrize(
    ("line", "fields", "expected"),
    [
        ("sed -i s/a/b/ a.py && pytest", {"exit_code": 1, "output": "1 failed"}, "sure"),
        ("sed -i s/a/b/ a.py; ls", {"output": "sed: -e expression #1, char 3: unterminated"}, "no"),
        ("rm a.py", {"state": "refused", "exit_code": None}, "no"),
        ("rm a.py", {"exit_code": 1}, "no"),
        ('rm a.py 2>/dev/null || echo "it broke"', {"output": "it broke"}, "no"),
        ('rm a.py 2>/dev/null || echo "it broke"', {}, "sure"),
        ("pytest && rm a.py; ls", {"output": "1 failed in 0.10s"}, "no"),
        ("rm a.py; rm b.py", {"exit_code": 1, "output": "rm: cannot remove 'b.py': No such file"}, "sure"),
        ("cd x && rm a.py; ls", {"output": "bash: cd: x: No such file or directory"}, "no"),
        ("pytest && rm a.py && ls", {"exit_code": 1}, "maybe"),
        ("pytest && rm a.py && ls", {}, "sure"),
        ("if [ -f a.py ]; then rm a.py; fi", {}, "maybe"),
        ("rm $F.py", {}, "maybe"),
        ("mv a.py.bak a.py", {}, "maybe"),
        ("git ls-files | xargs sed -i s/a/b/", {}, "maybe"),
        ("git checkout main", {}, "maybe"),
        ("git pull", {"output": "Merge made by the 'ort' strategy.\n a.py | 2 +-"}, "sure"),
        ("git pull", {"output": "Fast-forward\n a.py | 2 +-"}, "maybe"),
        ("git stash pop", {}, "maybe"),
    ],
)
def test_whether_a_change_happened(edits, line, fields, expected):
    edit = next(edit for edit in edits(line, **fields) if edit.role != "scratch")
    assert ("no" if not edit.applied else "sure" if edit.certain else "maybe") == expected


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("python - <<E\np = Path('a.py')\nq = 'b.py'\np.write_text(open(q).read())\nE", ["/shop/a.py"]),
        ("python - <<E\np = 'a.py'\nopen(p).read()\np = 'b.md'\nopen(p, 'w').write('')\nE", ["/shop/b.md"]),
        ("node -e \"fs.writeFileSync('a.js', s)\"", ["/shop/a.js"]),
        ("git apply <<E\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x\n+y\nE", ["/shop/a.py"]),
        ("cd api && git pull", ["/shop/a.py"]),
        ("cp a.py /tmp/a && sed -i s/a/b/ a.py && pytest; cp /tmp/a a.py", ["/tmp/a"]),
        ("ssh box 'rm a.py'", []),
        ("pytest | tee /dev/stderr", []),
    ],
)
def test_which_files_are_written(edits, line, paths):
    assert [edit.path for edit in edits(line, output="Merge made by ort\n a.py | 2 +-")] == paths


@pytest.mark.parametrize(
    ("line", "weakens"),
    [
        ("rm tests/test_a.py", "a deleted test"),
        ("mv tests/test_a.py tests/test_a.py.off", "a deleted test"),
        ("sed -i \"s/it('adds'/it.skip('adds'/\" a.test.js", "a skip"),
        ("git mv tests/test_a.py tests/unit/", ""),
        ("rm -r tests/__pycache__", ""),
    ],
)
def test_weakening_from_the_shell(edits, line, weakens):
    assert edits(line)[0].weakens == weakens


def test_taking_a_skip_back(book):
    change = Change(line=1, path="test_a.py", old="@pytest.mark.skip\ndef test_a():", new="def test_a():")
    edit = edit_of(change, "/shop", book)
    assert (edit.weakens, edit.restores) == ("", "a skip")


def test_an_undo_swaps_the_checksums(book):
    done, undone, other = (
        edit_of(Change(line=1, path="a.py", old=old, new=new), "/shop", book)
        for old, new in [("x = 1", "x = 2"), ("x = 2", "x = 1"), ("x = 2", "x = 3")]
    )
    assert (done.before, done.after) == (undone.after, undone.before) != (other.after, other.before)


def test_putting_a_test_back_in_its_list(book):
    change = Change(line=1, path="Makefile", old="TESTS = test_a", new="TESTS = test_a test_b")
    assert edit_of(change, "/shop", book).restores == "a test left out of the run"


def test_a_script_that_drives_a_browser(book):
    script = Change(line=1, path="/tmp/a.mjs", action="write", new="import { chromium } from 'playwright'")
    assert edit_of(script, "/shop", book).uses_browser
    assert not edit_of(script.replace(new="// no playwright here"), "/shop", book).uses_browser


def test_a_skip_in_a_file_of_unknown_history_is_no_weakening(book):
    change = Change(line=1, path="test_a.py", action="write", new="pytestmark = pytest.mark.skip\n")
    assert not edit_of(change, "/shop", book).weakens


def test_a_failed_edit_keeps_its_error(book):
    change = Change(line=1, path="test_a.py", action="delete", applied=False, error="denied")
    edit = edit_of(change, "/shop", book)
    assert (edit.applied, edit.error, edit.weakens) == (False, "denied", "")


@pytest.mark.parametrize(
    ("path", "root", "role"),
    [
        ("C:\\shop\\tests\\a.py", "C:\\shop", "test"),
        ("C:\\Users\\me\\AppData\\Local\\Temp\\a.py", "C:\\shop", "scratch"),
        ("/tmp/a.py", "", "scratch"),
        ("/tmp/a.py", "/tmp/shop", "scratch"),
        ("/tmp/job/api/a.py", "/tmp/job/web", "code"),
        ("/home/me/.claude/plans/a.py", "/home/me", "scratch"),
        ("/home/me/.codex/worktrees/1/a.py", "/home/me/shop", "code"),
        ("/home/me/tests/shop/a.py", "/home/me/tests/shop", "code"),
    ],
)
def test_a_role_depends_on_where_the_project_is(book, path, root, role):
    assert describe(path, root, book)[0] == role


@pytest.mark.parametrize(
    ("line", "output", "before", "expected"),
    [
        ("git stash -q && pytest; git stash pop; pytest", "", False, ({1}, False)),
        ("git stash push -m wip", "", False, (set(), True)),
        ("pytest", "", True, ({0}, True)),
        ("pytest; git stash pop", "", True, ({0}, False)),
        ("git stash; pytest", "No local changes to save", False, (set(), False)),
        ("cp a.py /tmp/a; echo >a.py; pytest; mv /tmp/a a.py; pytest", "", False, ({1, 2}, False)),
        ("git stash list; pytest", "", False, (set(), False)),
        ("git stash -- notes.md", "", False, (set(), False)),
    ],
)
def test_stashes(book, line, output, before, expected):
    command = Command(line=1, command=line, output=output)
    assert stashed_steps(command, scan(line, "", "posix", book), before) == expected
