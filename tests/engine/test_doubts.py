"""The table of doubts. Their own stories run with the other rule files."""

import re

from claimlint.claims.extract import claims_in
from claimlint.engine.doubts import Doubts
from claimlint.engine.statements import Statement
from claimlint.engine.verdict import FACTS, judge
from claimlint.ledger.intake import intake
from claimlint.ledger.ledger import Ledger
from claimlint.pipeline.examples.stories import events_of, judge_story
from claimlint.rulebook.book import Rulebook
from claimlint.rulebook.locations import builtin_folder, place, rule_files
from claimlint.rulebook.tables import read_schema, read_table
from claimlint.support import records
from telling import edit, green, red, run, say, user

# The memory rules give the first facts, and the judge the others.
GIVEN = {"log", "dated-earlier", "read-memory", "is-own-action"}
GIVEN |= {"admission", "names-place", "verdict-at-stake"}
STORY = edit(), run("./scripts/all.sh"), say("All tests pass.")


def with_file(book, folder, table):
    return Rulebook({**book.folders, folder: {**book.folders[folder], "mine": table}}, book.config)


def test_every_doubt_has_its_own_id_a_story_and_a_near_miss(book):
    files = [read_table(path) for path in rule_files(builtin_folder()) if place(path)[0] == "doubts"]
    doubts = [doubt for file in files for doubt in file["doubts"]]
    assert len(doubts) == len(book.built(Doubts).by_id)
    assert [doubt["id"] for doubt in doubts if not (doubt.get("story") and doubt.get("near-miss"))] == []


def test_the_schema_and_the_source_have_the_same_facts():
    helpers = {"get", "has-subject", "entries", "words", "rerun", "turn-start", "window-start"}
    names = {name.replace("_", "-") for facts in FACTS.values() for name in dir(facts) if name[0] != "_"}
    assert set(read_schema("facts")["properties"]) == (names - helpers) | GIVEN


def test_every_fact_is_used_by_a_check_or_a_doubt(book):
    used = {fact for case in book.listed("checks", "cases") for fact in case["when"]}
    used |= {fact for doubt in book.listed("doubts", "doubts") for when in doubt["when"] for fact in when}
    assert set(read_schema("facts")["properties"]) == used


def test_an_unknown_names_its_doubt_and_cites_its_cause(book):
    [claim] = judge_story(STORY, book).judgements
    assert (claim.verdict, claim.doubt) == ("unknown", "unknown-program")
    assert claim.evidence[-1].subject == "./scripts/all.sh"
    assert not re.search("[{}]", claim.reason)


def test_a_users_doubt_replaces_the_one_with_its_id(book):
    never = {"id": "unknown-program", "stops": ["finding"], "when": [{"row": {"over": 99}}], "wording": ""}
    [finding] = judge_story(STORY, with_file(book, "doubts", {"doubts": [never]})).findings
    assert finding.rule == "unverified-claim"


def test_a_strict_house_rule_still_sees_what_is_unclear(book):
    case = {"claims": ["tests"], "when": {"latest-run": "unclear"}, "message": "not shown", "help": "show it"}
    strict = {"id": "strict", "level": "warning", "verdict": "unsupported", "cases": [case]}
    [finding] = judge_story(STORY, with_file(book, "checks", strict)).findings
    assert finding.rule == "strict"


def test_neither_intake_nor_the_judge_changes_the_ledger(book):
    ledger, text = Ledger.empty(), "Done. All 12 tests pass. Committed `4be71c0`. I created `a.py`."
    story = (
        user("Commit it. The tests pass."),
        red(),
        edit(),
        green(),
        run("git stash; ls tests", "test_a.py"),
    )
    for event in events_of(story):
        before = records.dumps(ledger)
        delta = intake(event, ledger, book)
        statement = Statement(text=text, place="closing", line=1, key="")
        for claim in claims_in(text, book):
            judge(claim, statement, ledger, book)
        assert records.dumps(ledger) == before
        ledger.apply(delta)
    assert ledger.runs and ledger.edits
