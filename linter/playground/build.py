"""Build the playground: python linter/playground/build.py FOLDER. Needs npm and pip."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "claimlint"
CHECKOUT = HERE.parent.parent
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
MARKUPSAFE = "markupsafe==3.0.4"
# What the page unpacks, laid out as in the wheel.
ENGINE = {
    "claimlint": PACKAGE,
    "claimlint/rules": CHECKOUT / "rules",
    "examples/logs": CHECKOUT / "examples" / "logs",
}


def build(site: Path) -> None:
    """Files of the same names in `site` are replaced, and others are left."""
    _fetch_pyodide(site / "pyodide")
    shutil.copytree(HERE / "site", site, dirs_exist_ok=True)
    for name in ("page.css", "cards.js", "findings.js"):
        shutil.copyfile(PACKAGE / "outputs" / "html" / name, site / name)
    with zipfile.ZipFile(site / "engine.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(HERE / "in_browser.py", "in_browser.py")
        _add_markupsafe(archive)
        for name, folder in ENGINE.items():
            for path in sorted(folder.rglob("*")):
                if path.is_file() and "__pycache__" not in path.parts:
                    archive.write(path, name / path.relative_to(folder))


def _add_markupsafe(archive: zipfile.ZipFile) -> None:
    """With its licence, and without its compiled part, which is optional and would not run in a browser."""
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--target", scratch]
        if subprocess.run([sys.executable, "-m", "pip", "install", *options, MARKUPSAFE]).returncode:
            sys.exit("pip could not install markupsafe")
        for path in sorted(Path(scratch).rglob("*")):
            if path.suffix == ".py" or path.stem == "LICENSE":
                archive.write(path, path.relative_to(scratch))


def _fetch_pyodide(folder: Path) -> None:
    npm = shutil.which("npm") or sys.exit("npm is not on PATH: install Node.js, which Pyodide comes through")
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(HERE / name, scratch)
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        if subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL).returncode:
            sys.exit("npm could not install Pyodide")
        folder.mkdir(parents=True, exist_ok=True)
        for name in PYODIDE:
            shutil.copyfile(Path(scratch, "node_modules", "pyodide", name), folder / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the playground, a static site.")
    parser.add_argument("folder", type=Path)
    target = parser.parse_args().folder
    try:
        build(target)
    except OSError as error:
        sys.exit(f"could not build the playground: {error}")
    print(f"Built. To try it: python3 -m http.server --bind 127.0.0.1 --directory {target}")
