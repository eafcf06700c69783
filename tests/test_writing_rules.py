"""docs/writing-rules.md stays true."""

import re

import pytest

from claimlint.rulebook.tables import read_schema
from workbench import CHECKOUT, claimlint, write

PAGE = (CHECKOUT / "docs" / "writing-rules.md").read_text("utf-8")
SAMPLES = dict(re.findall(r"(?s)```toml\n# (\S+)\n(.*?)```", PAGE))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_file_works(name, tmp_path):
    write(tmp_path / name, SAMPLES[name])
    assert claimlint("rules", "test", name).out == "1 rule file: every example holds.\n"


def test_the_facts_that_the_page_lists_exist():
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", PAGE.split("### Facts")[1].split("###")[0])
    assert listed and set(listed) <= set(read_schema("facts")["properties"])
