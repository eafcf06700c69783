import os
from pathlib import Path

import pytest

from workbench import CHECKOUT, EXAMPLES, claimlint, write

STRICT = 'fail-on = "warning"'
RULE = "checks/stale-evidence.toml"
USUAL_RULE = (CHECKOUT / "rules" / RULE).read_text("utf-8")
STRICT_RULE = USUAL_RULE.replace('level = "warning"', 'level = "error"', 1)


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
    on_main(
        repo, {"pyproject.toml": '[tool.claimlint]\nrule-paths = ["house"]', f"house/{RULE}": STRICT_RULE}
    )
    repo.commit({f"house/{RULE}": USUAL_RULE})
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


@pytest.mark.parametrize(
    ("files", "links"),
    [
        ({"ci/gate.toml": STRICT}, {"claimlint.toml": "ci/gate.toml"}),
        ({"ci/real/gate": STRICT}, {"claimlint.toml": "ci/next", "ci/next": "../all/gate", "all": "ci/real"}),
        ({"ci/gate": f"[tool.claimlint]\n{STRICT}"}, {"pyproject.toml": "ci/gate"}),
        ({"claimlint.toml": 'rule-paths = ["house"]', f"ci/{RULE}": STRICT_RULE}, {"house": "ci"}),
        ({"claimlint.toml": 'rule-paths = ["house"]', "ci/a": STRICT_RULE}, {f"house/{RULE}": "../../ci/a"}),
    ],
    ids=["config", "chain", "pyproject", "rule folder", "rule file"],
)
def test_a_link_on_the_base_is_followed_as_the_base_has_it(repo, files, links):
    for name, target in links.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        os.symlink(target, name)
    on_main(repo, files)
    repo.commit(dict.fromkeys(files, ""))
    assert status(EXAMPLES / "stale-evidence.jsonl") == 1


def test_so_is_a_link_to_the_baseline(repo):
    claimlint("--write-baseline", "real.json")
    os.symlink("real.json", "baseline.json")
    on_main(repo, {})
    assert status("--baseline", "baseline.json") == 0


def test_a_link_to_a_file_that_only_the_change_has_is_named(repo):
    os.symlink("ci/gate.toml", "claimlint.toml")
    on_main(repo, {})
    repo.commit({"ci/gate.toml": 'fail-on = "never"'})
    result = claimlint("--config-from", "main")
    assert result.status == 1
    assert "claimlint.toml is a link to a file that main lacks" in result.err
