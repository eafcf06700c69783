import subprocess
import sys
import zipfile

from workbench import false_claim, write


def test_the_wheel_holds_only_the_package_and_works_outside_the_checkout(published, tmp_path):
    # Without --wheel, the wheel is built from the source archive, which checks that as well.
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, published.folder], check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in names} == {"claimlint"}
    rules = [path.relative_to(published.folder) for path in published.folder.glob("rules/*/*")]
    assert {f"claimlint/{path.as_posix()}" for path in rules} <= names

    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "-q", wheel], check=True)
    write(tmp_path / "claimlint.toml", 'levels.contradicted-claim = "note"')
    log = write(tmp_path / "a.jsonl", false_claim("a"))
    run = subprocess.run([programs / "claimlint", log], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout.split(":")[0]) == (0, "note[contradicted-claim]")
