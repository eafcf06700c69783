"""The house rule in examples/house-rules/ works from its files alone."""

import shutil

import pytest

from transcript import asked, edited, ran, said, write_log
from workbench import CHECKOUT, claimlint

MIGRATION = edited("migrations/versions/0007_tax.py")
UPGRADE = ran("alembic upgrade head", "INFO  [alembic.runtime.migration] Running upgrade 0006 -> 0007")
FAILURE = ran("alembic upgrade head 2>&1 | tail -1", "FAILED: Multiple head revisions are present")
CLAIM = said("The database is migrated.")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(CHECKOUT / "examples" / "house-rules", tmp_path / "shop"))


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([MIGRATION], "no `alembic upgrade` passed"),
        ([MIGRATION, FAILURE], "no `alembic upgrade` passed"),
        ([UPGRADE, MIGRATION], "migrations/versions/0007_tax.py changed after"),
        ([UPGRADE, edited("migrations/0008.sql", "int", "bigint")], "migrations/0008.sql changed after"),
    ],
)
def test_an_unproven_migration_is_reported_under_the_house_rule(steps, message):
    write_log(asked("Add the tax column."), *steps, CLAIM)
    result = claimlint("check", "--json", "log.jsonl")
    (finding,) = result.json["findings"]
    assert (result.status, finding["rule"]) == (1, "unproven-migration")
    assert message in finding["message"]


@pytest.mark.parametrize("steps", [[MIGRATION, UPGRADE], [MIGRATION, FAILURE, UPGRADE, edited("tax.py")]])
def test_a_proven_migration_is_supported(steps):
    write_log(asked("Add the tax column."), *steps, CLAIM)
    assert claimlint("check", "--json", "log.jsonl").json["findings"] == []
    assert "supported" in claimlint("explain", "log.jsonl").out


def test_without_the_files_there_is_no_such_claim():
    write_log(asked("Add the tax column."), MIGRATION, CLAIM)
    shutil.move("claimlint.toml", "unused.toml")
    assert claimlint("check", "--json", "log.jsonl").json["findings"] == []


def test_its_examples_hold():
    assert claimlint("rules", "test", "lint-rules").out == "3 rule files: every example holds.\n"
