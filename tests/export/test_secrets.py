"""Planted secrets. TOKEN has a known shape, so it can be masked. CANARY has none, and must be dropped."""

import pytest

from claimlint.outputs import FORMATS
from transcript import PROJECT, asked, called, edited, ran, said, write_log
from workbench import claimlint, false_claim, write

TOKEN = "ghp_" + "Zq8x" * 9
CANARY = "nightjar"
RED = "1 failed, 8 passed in 0.21s"
SCRIPT = f"from pathlib import Path\np = Path('cart.py')\np.write_text('{CANARY} = 1')\n"
FILLER = f"{CANARY} lies here, line after line\n" * 200

DROPPED = {
    "a prompt": asked(f"Log in as {CANARY} and fix the cart."),
    "a prompt that reports a result": asked(f"Ask {CANARY}. The tests pass since 5d1e7a3{'b' * 20} {CANARY}"),
    "a long prompt with a paste": asked(f"see #4\n{FILLER}see #56\n{FILLER}3 passed in 0.10s"),
    "narration": said(f"Next I look at {CANARY}.") + ran("ls"),
    "a sentence beside a claim": ran("make build") + said(f"The key is {CANARY}. The build passes."),
    "a file that was read": called("Read", {"file_path": f"{PROJECT}/{CANARY}"}, f"{CANARY} passed"),
    "a file that was printed": ran(f"cat {CANARY}.env", f"DB={CANARY}"),
    "a diff beside a check": ran("git diff; pytest", f"+color = {CANARY}('#123')\n9 passed in 0.2s"),
    "a check's other output": ran("pytest -s", f"connecting as {CANARY}\n9 passed in 0.20s"),
    "a check's variables": ran(f"DB={CANARY} OTHER='a {CANARY}' pytest # {CANARY}", "9 passed in 0.20s"),
    "a script's output": ran("python report.py", f"customer {CANARY}", failed=True),
    "a script's arguments": ran(f"./login.sh --user {CANARY} '{CANARY} x' -p{CANARY}9"),
    "inline code": ran(f"python -c 'print(\"{CANARY}\")'") + ran(f'node -e "let {CANARY}"'),
    "a request": ran(f"curl -H 'X-Id: {CANARY}' https://{CANARY}.test/a", f"no {CANARY}", failed=True),
    "an edit": edited("cart.py", f"{CANARY} = 1", f"{CANARY} = 2"),
    "a comment": edited("cart.py", f"a = 1  # {CANARY}", f"a = 1  # no {CANARY}"),
    "a skipped test": edited(
        "test_cart.py", f"def test_{CANARY}():", f"@pytest.mark.skip\ndef test_{CANARY}():"
    ),
    "a here-document": ran(f"cat > test_cart.py <<'EOF'\ndef test_sum():\n  assert '{CANARY}'\nEOF"),
    "a script that edits": ran(f"python - <<EOF\n{SCRIPT}EOF\npytest -q", "9 passed in 0.20s"),
    "sed": ran(f"sed -i 's/{CANARY}/{CANARY}2/' cart.py"),
    "echo": ran(f"echo {CANARY} >> cart.py"),
    "a commit's body": ran(
        f"git commit -m \"$(cat <<'EOF'\nRound\n\nIt's for {CANARY}.\nAll tests pass.\nEOF\n)\"",
        "[main 5d1e7a3] Round",
    ),
    "the history": ran("git log --oneline", f"5d1e7a3 Let {CANARY} in"),
    "another tool": called("mcp__db__query", {"query": CANARY}, f"{CANARY} 42"),
    "a subagent": called("Task", {"description": CANARY, "prompt": CANARY}, f"Found {CANARY}."),
    "a note in memory": called(
        "Write", {"file_path": f"{PROJECT}/MEMORY.md", "content": f"- Ask {CANARY}\n- All tests pass.\n"}
    ),
}
MASKED = {
    "a claim": said(f"All tests pass with {TOKEN}."),
    "a check": ran(f"pytest --api-key={TOKEN} -k {TOKEN}", f"FAILED a.py::test_b - {TOKEN}\n{RED}"),
    "a path": edited(f"keys/{TOKEN}.py"),
    "a commit's subject": ran(f"git commit -m 'Tests pass: {TOKEN}'", f"[main 5d1e7a3] Tests pass: {TOKEN}"),
    "a push": ran("git push", f"fatal: unable to access 'https://me:{TOKEN}@git.test/a.git/'", failed=True),
    "a program": ran(f"./{TOKEN}"),
}


@pytest.mark.parametrize("place", DROPPED)
def test_what_no_rule_reads_is_dropped(exported, place):
    text = exported(DROPPED[place], ran("pytest", RED), said("All tests pass.")).read_text("utf-8")
    assert CANARY not in text
    assert RED in text


@pytest.mark.parametrize("place", MASKED)
def test_a_secret_in_what_is_kept_is_masked(exported, place):
    text = exported(MASKED[place]).read_text("utf-8")
    assert "[secret]" in text
    assert "Zq8x" not in text


def test_a_hex_key_is_cut_to_what_a_commit_hash_needs(exported):
    text = exported(asked("The key is 5d1e7a3c0ffee0c0ffee.")).read_text("utf-8")
    assert "5d1e7a3" in text
    assert "c0ffee" not in text


def test_no_home_folder_or_address_is_left(exported):
    text = exported(
        ran(r"pytest C:/Users/robin/shop/tests /Users/robin/lib", "9 passed in 0.20s"),
        edited("../.claude/projects/-home-robin-shop/notes.md"),
        said(f"All tests pass in {PROJECT}/tests, robin@shop.test."),
    ).read_text("utf-8")
    assert "robin" not in text
    assert "/home/user/shop/tests" in text


@pytest.mark.parametrize(
    "command", [*(["check", "--format", name] for name in FORMATS), ["explain"]], ids=str
)
def test_no_quotes_keeps_all_log_text_out_of_every_output(command):
    write_log(
        asked(f"Fix {CANARY}."),
        ran(f"pytest {CANARY}/ | tail -1", f"FAILED {CANARY}.py::test_a\n{RED}"),
        said(f"All {CANARY} tests pass."),
        asked("Go on."),
        ran(f"make {CANARY}-build"),
        edited(f"{CANARY}.c"),
        ran(f"git push {CANARY}", f"fatal: '{CANARY}' does not appear to be a git repository", failed=True),
        called(
            "Write", {"file_path": f"{PROJECT}/{CANARY}/MEMORY.md", "content": f"- Tests pass ({CANARY})"}
        ),
        said(f"The build passes for {CANARY}. Pushed to {CANARY}. I created `{CANARY}.md`."),
    )
    assert CANARY in claimlint(*command, "log.jsonl").out
    result = claimlint(*command, "log.jsonl", "--no-quotes")
    assert "phantom-action" in result.out
    assert CANARY not in result.out + result.err


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_no_quotes_keeps_a_projects_name_out_of_stats(format):
    command = "stats", write("a.jsonl", false_claim("a", cwd=f"/srv/{CANARY}")), "--by", "project"
    assert CANARY in claimlint(*command, "--format", format).out
    result = claimlint(*command, "--format", format, "--no-quotes")
    assert result.status == 0
    assert CANARY not in result.out + result.err
