import os

import pytest

from workbench import CHECKOUT, EXAMPLES, claimlint, write


def status(*options):
    return claimlint("--config-from", "main", *options).status


def on_main(repo, files):
    repo.git("switch", "main")
    repo.commit(files)
    repo.git("switch", "topic")
    repo.git("merge", "main")


@pytest.mark.parametrize("config", ['ignore = ["*"]', 'fail-on = "never"', 'exclude = ["logs/*"]'])
def test_a_config_counts_only_once_it_is_on_the_base(repo, config):
    write("claimlint.toml", config)
    assert (claimlint().status, status(), status("--config", "claimlint.toml")) == (0, 1, 1)
    on_main(repo, {})
    repo.commit({"claimlint.toml": "broken ="})
    assert (status(), status("--config", "claimlint.toml")) == (0, 0)


def test_rule_files_come_from_the_base(repo):
    rule = (CHECKOUT / "rules" / "checks" / "stale-evidence.toml").read_text("utf-8")
    strict = rule.replace('level = "warning"', 'level = "error"', 1)
    path = "house/checks/stale-evidence.toml"
    on_main(repo, {"pyproject.toml": '[tool.claimlint]\nrule-paths = ["house"]', path: strict})
    repo.commit({path: rule})
    log = EXAMPLES / "stale-evidence.jsonl"
    assert (claimlint(log).status, status(log)) == (0, 1)


def test_a_baseline_counts_only_once_it_is_on_the_base(repo):
    claimlint("--write-baseline", "baseline.json")
    result = claimlint("--config-from", "main", "--baseline", "baseline.json")
    assert result.status == 1
    assert "baseline.json is not in main" in result.err
    on_main(repo, {})
    assert status("--baseline", "baseline.json") == 0


def test_a_config_outside_the_repository_is_read_from_disk_but_not_through_a_new_link(repo, tmp_path):
    outside = write(tmp_path / "organisation.toml", 'fail-on = "never"')
    os.symlink(outside, "link.toml")
    assert (status("--config", outside), status("--config", "link.toml")) == (0, 1)


def test_a_mistake_on_the_base_is_named_as_git_would(repo):
    on_main(repo, {"claimlint.toml": "selcet = []"})
    assert f"{repo.git('rev-parse', 'main')[:12]}:claimlint.toml" in claimlint("--config-from", "main").err


def test_a_temporary_folder_inside_the_checkout_does_not_bring_in_its_config(repo, monkeypatch):
    repo.commit({"claimlint.toml": 'fail-on = ["never"]', "tmp/keep": ""})
    monkeypatch.setattr("tempfile.tempdir", str(repo.folder / "tmp"))
    assert claimlint("check").status == 0
    assert claimlint("check", "--config-from", "main").status == 1
