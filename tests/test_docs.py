"""The manual says what the program does."""

import json
import re

import click
import pytest

from claimlint.cli.main import COMMANDS, group
from workbench import CHECKOUT, claimlint, write

README = CHECKOUT / "README.md"
PAGES = {page: page.read_text("utf-8") for page in [README, *sorted(CHECKOUT.glob("docs/*.md"))]}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)]


def prose(text):
    return re.sub(r"(?ms)^```.*?^```|^    [^\n]*", "", text)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(PAGES[page])))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(PAGES[page]))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def named(word, text):
    return re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)


def options(command):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from options(command.get_command(context, name))
    else:
        yield from (one.opts + one.secondary_opts for one in command.params if isinstance(one, click.Option))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in links(page):
        target = (page.parent / path).resolve() if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_links_to_every_page():
    assert {CHECKOUT / path for path, _ in links(README)} >= PAGES.keys() - {README}


def test_sample_output_is_what_the_command_prints(monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    assert "```console" in PAGES[README]
    for sample in blocks("console"):
        command, _, shown = sample.removeprefix("$ claimlint ").partition("\n")
        assert claimlint(*command.split()).out == shown


def test_sample_configs_load(tmp_path):
    configs = [block for block in blocks("toml") if "examples = [" not in block]
    assert configs
    for config in configs:
        assert claimlint("rules", "list", "--config", write(tmp_path / "claimlint.toml", config)).err == ""


def test_every_command_and_option_is_on_some_page():
    table = PAGES[CHECKOUT / "docs/command-line.md"].partition("\n## ")[0]
    assert [name for name in COMMANDS if not named(name, table)] == []
    manual = "".join(PAGES.values())
    assert [names for names in options(group) if not any(named(name, manual) for name in names)] == []


def test_every_config_key_has_its_row():
    keys = json.loads((CHECKOUT / "rules/schemas/config.json").read_text("utf-8"))["properties"]
    table = PAGES[CHECKOUT / "docs/configuration.md"].partition("## Keys")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `([\w-]+)` \|", table)) == keys.keys()


def test_every_input_and_output_of_the_action_is_named():
    interface = (CHECKOUT / "action.yml").read_text("utf-8").partition("\nruns:")[0]
    names = re.findall(r"(?m)^  ([\w-]+):$", interface)
    assert names
    assert [name for name in names if f"`{name}`" not in PAGES[CHECKOUT / "docs/ci.md"]] == []
