import re
from pathlib import Path

import pytest

from claimlint.cli.main import run
from claimlint.pipeline.load import load_rulebook


def test_the_starter_opens_the_ways_out_and_each_of_its_suggestions_is_valid(book):
    assert run(["init"]) == 0
    assert load_rulebook().config == book.config | {
        "allow-settled": True,
        "baseline": str(Path("claimlint-baseline.json").resolve()),
    }

    config = Path("claimlint.toml")
    config.write_text(re.sub(r"(?m)^# (?=[a-z-]+ = )", "", config.read_text()))
    Path("lint-rules").mkdir()
    assert load_rulebook().config["test-commands"] == ["./scripts/check"]


@pytest.mark.parametrize(
    ("name", "text"), [("claimlint.toml", "# mine"), ("pyproject.toml", "[tool.claimlint]")]
)
def test_a_config_is_neither_overwritten_nor_hidden(name, text, capsys):
    Path(name).write_text(text)
    assert run(["init"]) == 2
    assert f"{name} already" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: text}
