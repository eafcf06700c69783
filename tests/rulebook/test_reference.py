from pathlib import Path

from claimlint.rulebook.reference import describe, reference


def test_the_rule_reference_is_up_to_date():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text("utf-8") == reference(), "run `tox -e docs` to regenerate docs/rules.md"


def test_an_example_is_told_step_by_step():
    story = [{"run": "make", "output": "one\ntwo"}, {"say": "It builds."}]
    rule = {"id": "mine", "level": "note", "examples": [{"finds": True, "story": story}]}
    assert describe(rule).splitlines()[-6:] == [
        "Reported:",
        "",
        "    agent runs   make",
        "      output     one",
        "                 two",
        "    agent says   It builds.",
    ]
