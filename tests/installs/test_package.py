import subprocess
import sys

from workbench import false_claim, write


def test_an_install_from_a_git_url_works_outside_the_checkout(published, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    programs = tmp_path / "venv" / "bin"
    subprocess.run([programs / "pip", "install", "-q", f"git+{published.folder.as_uri()}"], check=True)

    def claimlint(*arguments):
        return subprocess.run(
            [programs / "claimlint", *arguments], cwd=tmp_path, capture_output=True, text=True
        )

    check, demo = claimlint("--sarif", write(tmp_path / "a.jsonl", false_claim("a"))), claimlint("demo")
    assert (check.returncode, demo.returncode) == (1, 0)
    assert '"ruleId": "contradicted-claim"' in check.stdout
    assert "in 9 logs" in demo.stdout
    assert str(tmp_path / "venv") in demo.stderr
