import pytest

from claimlint.shell.scan import scan


@pytest.fixture
def steps(book):
    return lambda line, shell="posix": scan(line, "/shop", shell, book)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("echo 'a; b' \"c && $X\" d\\ e ''", [["echo", "a; b", "c && $X", "d e", ""]]),
        ("a # b; c\nd#e", [["a"], ["d#e"]]),
        ("a \\\n  -b 2>&1 \\\n  -c", [["a", "-b", "-c"]]),
        ("cat <<E; a\nb\nE\nc", [["cat"], ["a"], ["c"]]),
        ("cat <<-'E' |\n\tb\n\tE\na", [["cat"], ["a"]]),
        ("X='a -q'; $X \"$X\" '$X'", [["a", "-q", "a -q", "$X"]]),
        ("X=1 a $X", [["a", "$X"]]),
        ("(X=1); export Y=2; a $X ${Y}", [["export", "Y=2"], ["a", "$X", "2"]]),
        ("a $(b `c`)", [["c"], ["b", "$(c)"], ["a", "$(b `c`)"]]),
        ("a \"$(cat <<'E'\nit's (so\nE\n)\" b", [["a", "it's (so", "b"]]),
        ("for d in x y; do a $d; done", [["a", "x"], ["a", "y"]]),
        ("case $1 in x|y) a;; *) b;; esac; c", [["a"], ["b"], ["c"]]),
        ("[[ -f x && y < z ]] && a $((1 + (2)))", [["[["], ["a", "$((1 + (2)))"]]),
        ("f() { a $1; }; g() { b; }; f x", [["a", "x"]]),
        ("bash <<E\na\nb\nE", [["a"], ["b"]]),
        ("ls | xargs -n 1 sh -c 'a; b'", [["ls"], ["a"], ["b"]]),
        ("echo if then done", [["echo", "if", "then", "done"]]),
        ("python src\\app.py", [["python", "src\\app.py"]]),
        ("a 'never closed", [["a", "never closed"]]),
        ("a " + "x " * 70, [["a", *"x" * 70]]),
        ("a -q\r\nb\r\n", [["a", "-q"], ["b"]]),
    ],
)
def test_words(steps, line, expected):
    assert [step.words for step in steps(line)] == expected


@pytest.mark.parametrize(
    ("line", "deciding"),
    [
        ("a && b", "ab"),
        ("a; b", "b"),
        ("a;\n", "a"),
        ("a | b", "b"),
        ("a || b", ""),
        ("a || b && c", "c"),
        ("a && b || c", ""),
        ("a || exit 1; b", "ab"),
        ("a || { c; exit 1; }", "a"),
        ("a || exit 0", ""),
        ("a; exit $?", "a"),
        ("set -o pipefail; a | b", "ab"),
        ("set -euo pipefail\na | b\nc", "abc"),
        ("set -e; a && b; c", "c"),
        ("set -e; set +e; a; b", "b"),
        ("(set -e); a; b", "b"),
        ("bash -ec 'a; b'", "ab"),
        ("(a && b) | c", "c"),
        ("! a", ""),
        ("a &", ""),
        ("if a; then b; fi", ""),
        ("c $(a)", "c"),
    ],
)
def test_which_steps_a_zero_exit_code_speaks_for(steps, line, deciding):
    assert (
        "".join(step.program for step in steps(line) if step.decides and len(step.program) == 1) == deciding
    )


@pytest.mark.parametrize(
    ("line", "cwd"),
    [
        ("cd api && a", "/shop/api"),
        ("(cd api); a", "/shop"),
        ("cd api; cd -; a", "/shop"),
        ("pushd api; popd; a", "/shop"),
        ("D=/srv; cd $D/../opt; a", "/opt"),
        ("cd 'C:\\work'; a", "/c/work"),
        ("make -C api; a", "/shop"),
        ('cd api; cd "$(git rev-parse --show-toplevel)"; a', "/shop"),
    ],
)
def test_the_folder_follows_cd(steps, line, cwd):
    assert steps(line)[-1].cwd == cwd


def test_a_step_knows_its_pipeline(steps):
    _, run, grep, _ = steps("cd x && .venv/bin/pytest -q 2>&1 | grep 'a b' | tail -3")
    assert (run.program, run.joined, grep.joined) == ("pytest", "&&", "|")
    assert run.text == ".venv/bin/pytest -q 2>&1 | grep 'a b' | tail -3"
    assert run.piped_to == [["grep", "a b"], ["tail", "-3"]]


@pytest.mark.parametrize(
    ("line", "writes", "silenced"),
    [
        ("a >x 2>&1", ["x"], True),
        ("a 2>x", ["x"], False),
        ("a &>/dev/null", [], True),
        ("a >&2 <x", [], False),
        ("{ a; } >> 'x y'", ["x y"], True),
    ],
)
def test_redirections(steps, line, writes, silenced):
    (step,) = steps(line)
    assert (step.words, list(step.writes), step.silenced) == (["a"], writes, silenced)


def test_a_heredoc_is_input_and_not_part_of_the_text(steps):
    (step,) = steps("cat > a.py <<'E'\nrm -rf x\nE")
    assert (step.stdin, step.text) == ("rm -rf x\n", "cat > a.py <<'E'")


def test_only_branches_are_conditional(steps):
    assert [step.conditional for step in steps("if a; then b; else c; fi; d")] == [False, True, True, False]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "$env:CI = '1'; go test .\\... 2>&1 | Select-Object -Last 5",
            ["go test .\\...", "Select-Object -Last 5"],
        ),
        ('& "C:\\Go tools\\go.exe" vet', ["C:\\Go tools\\go.exe vet"]),
        (
            "$out = npm test; if ($?) { git push } else { exit 1 }",
            ["npm test", "echo $?", "git push", "exit 1"],
        ),
        ("$p = 'a.py'; Remove-Item $p", ["Remove-Item a.py"]),
        ("git commit -m @'\nit's; done\n'@", ["git commit -m it's; done"]),
        ("a `\n -b 'it''s'", ["a -b it's"]),
    ],
)
def test_powershell(steps, line, expected):
    assert [" ".join(step.words) for step in steps(line, "powershell")] == expected
