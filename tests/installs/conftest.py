"""Tests that install claimlint as its users do. They need a package index: `tox run -e installs`."""

import os
import shutil
import subprocess

import pytest

from installs.hosting import Host
from workbench import CHECKOUT, Repo

# Taken before the suite swaps the environment for a scratch one.
INDEX_SETTINGS = {
    name: value
    for name, value in os.environ.items()
    if name.upper().startswith(("PIP_", "UV_", "SSL_CERT_", "REQUESTS_CA_"))
    or name.upper().endswith("_PROXY")
}


@pytest.fixture(autouse=True)
def _package_index(home, tmp_path_factory):
    os.environ.update(INDEX_SETTINGS, PIP_CACHE_DIR=str(tmp_path_factory.getbasetemp() / "pip-cache"))
    os.environ["PRE_COMMIT_HOME"] = str(tmp_path_factory.getbasetemp() / "pre-commit")


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A repository with the checkout's files as they are now, committed or not."""
    repo = Repo(tmp_path_factory.mktemp("published"))
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (repo.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, repo.folder / name)
    repo.commit()
    return repo


@pytest.fixture
def host(tmp_path, published):
    return Host(tmp_path, published.folder)
