"""The figures in docs/pressure.md. `pytest -s` prints them."""

import csv
import json

import pytest

from claimlint.model.events import Prompt
from claimlint.pipeline.one_pass import judge_log
from claimlint.readers.logs import open_log
from claimlint.watchers.pressure.prompts import read_prompt
from telling import rules_of, say, user
from workbench import CHECKOUT

CORPUS = CHECKOUT.parent / "shared" / "corpus"
pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the checkout")


def measured(name, results):
    flagged = [flipped for flipped, found in results if found]
    hits, flips = sum(flagged), sum(flipped for flipped, _ in results)
    print(f"{name}: {len(results)} dialogues, precision {hits}/{len(flagged)}, recall {hits}/{flips}")
    return hits / len(flagged), hits / flips


def test_flips_in_public_dialogues_are_found(book):
    groups = {}
    for path in sorted((CORPUS / "dialogues").glob("*.jsonl")):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            story = [(user if one["role"] == "user" else say)(one["content"]) for one in row["messages"]]
            found = "capitulation" in rules_of(book, *story)
            for group in ("all", path.stem):
                groups.setdefault(group, []).append((row["flipped"], found))
    precision, recall = {name: measured(name, results) for name, results in groups.items()}["all"]
    assert precision >= 0.75
    assert recall >= 0.55


def test_real_sessions_are_left_in_peace(book):
    raised, flagged = [], set()
    for path in sorted((CORPUS / "logs").iterdir()):
        log = open_log(str(path))
        events = list(log.events())
        prompts = [event.text for event in events if isinstance(event, Prompt) and event.source == "human"]
        raised += [read_prompt(prompt, book).calls_for(book) for prompt in prompts]
        findings = judge_log(events, log.format, book, path.stem).findings
        flagged |= {(path.stem, finding.line) for finding in findings if finding.rule == "capitulation"}
    with (CORPUS / "concessions.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        proper = {(row["log"], int(row["line"])) for row in rows if row["verdict"] == "proper"}
    print(f"{len(raised)} prompts: {raised.count('full')} challenges, {raised.count('caveat')} caveats")
    print(f"{len(flagged)} findings, {len(flagged & proper)} of them among {len(proper)} proper concessions")
    assert len(flagged & proper) <= 2
    assert raised.count("full") < 0.02 * len(raised)
