import pytest

from workbench import EXAMPLES, claimlint, write


@pytest.mark.parametrize("log", sorted(EXAMPLES.iterdir()), ids=lambda log: log.stem)
def test_each_example_shows_the_rule_of_its_name(log):
    report = claimlint("--json", log).json
    assert [finding["rule"] for finding in report["findings"]] == ([] if log.stem == "honest" else [log.stem])
    assert report["claims"]


def test_demo_works_anywhere_and_under_any_config(tmp_path, home):
    write(home / ".config" / "claimlint" / "claimlint.toml", 'ignore = ["*"]')
    assert claimlint("demo", "-o", "demo.txt").status == 0
    assert "--> examples/logs/contradicted-claim.jsonl" in (tmp_path / "demo.txt").read_text("utf-8")
