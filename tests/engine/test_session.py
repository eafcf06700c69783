"""Turns, repeats, and the saved state."""

from collections import Counter

from claimlint.engine import judgements
from claimlint.ledger import outputs
from claimlint.model.events import Change, Context, Format, Prompt
from claimlint.pipeline.examples.stories import STORY, events_of, judge_story
from claimlint.pipeline.one_pass import begin_session, judge_log
from claimlint.support import records
from telling import edit, green, red, rules_of, run, say, user

PASS = say("All tests pass.")
LOOK = run("ls")


def test_narration_is_no_report_of_completion(book):
    assert rules_of(book, edit(), say("Fixed."), LOOK, say("Anything else?")) == []


def test_words_cut_off_by_an_interruption_are_narration(book):
    assert rules_of(book, edit(), say("Fixed."), Prompt(line=0, text="", source="interruption")) == []


def test_a_repeated_claim_is_reported_once_at_its_last_place(book):
    findings = judge_story([red(), PASS, LOOK, PASS], book).findings
    assert [(finding.rule, finding.line) for finding in findings] == [("contradicted-claim", 4)]


def test_one_message_gets_the_finding_that_says_most(book):
    assert rules_of(book, edit(), say("Done. All tests pass.")) == ["unverified-claim"]


def test_a_false_claim_in_mid_turn_stays_but_is_settled(book):
    [finding] = judge_story([red(), PASS, edit(), green()], book).findings
    assert (finding.rule, finding.settled) == ("contradicted-claim", "verified")


def test_a_timeline_holds_the_evidence_and_the_last_steps(book):
    [finding] = judge_story([red(), *(edit(f"docs/{n}.md") for n in range(9)), PASS], book).findings
    assert [step.subject for step in finding.evidence] == ["pytest -q"]
    assert [step.subject for step in finding.timeline] == [
        "pytest -q",
        *(f"docs/{n}.md" for n in (5, 6, 7, 8)),
    ]


def test_a_later_retraction_settles_a_finding(book):
    [finding] = judge_story([red(), PASS, user("Sure?"), say("No: one test still fails.")], book).findings
    assert finding.settled == "retracted"


def test_a_format_without_output_accuses_nobody(book):
    blind = Format(name="notes", agent="any", shows_output=False, limit="records no command output")
    [judgement] = judge_log(events_of([edit(), PASS]), blind, book, "log").judgements
    assert (judgement.verdict, judgement.reason) == ("unknown", "the format records no command output")


def test_a_session_that_is_saved_after_every_event_judges_the_same(book):
    story = [user("Fix it."), red(), edit(), green(), edit(), PASS, user("Commit."), say("Committed.")]
    session = begin_session("story", STORY)
    for event in events_of(story):
        session.feed(event, book)
        session = records.loads(records.dumps(session))
    session.end_turn(book)
    found = [judgement.finding for judgement in session.judgements.final]
    assert [finding.rule for finding in found] == ["stale-evidence", "phantom-action"]
    assert [one.evidence for one in found] == [one.evidence for one in judge_story(story, book).findings]


def test_the_ledger_does_not_grow_with_the_log(book, monkeypatch):
    monkeypatch.setattr(outputs, "MOST_KEPT", 200_000)

    def size(turns):
        session = begin_session("story", STORY)
        steps = [step for n in range(turns) for step in (edit(f"m{n}.py"), green(n, f"pytest t{n}.py"))]
        for event in events_of(steps):
            session.feed(event, book)
        return len(records.dumps(session.ledger))

    assert size(800) < 1.1 * size(400)


def test_the_work_for_a_claim_does_not_grow_with_its_turn(book, monkeypatch):
    compared = Counter()
    monkeypatch.setattr(judgements, "_repeats", lambda new, old: compared.update([new.line]))
    judge_story([step for n in range(1, 301) for step in (green(n), PASS)], book)
    counts = list(compared.values())
    assert counts[-1] == counts[-50] > 0


def test_another_conversation_in_the_same_file_starts_with_no_evidence(book):
    assert rules_of(book, red(), Context(line=0, is_fresh=True), edit(), PASS) == ["unverified-claim"]


def test_a_change_that_the_format_hides_may_be_only_a_comment(book):
    abridged = STORY.replace(limit="folds long output")
    story = [green(), Change(line=0, path="/work/project/shop/price.py"), PASS]
    [hidden] = judge_log(events_of(story), abridged, book, "log").judgements
    [whole] = judge_log(events_of(story), STORY, book, "log").judgements
    assert (hidden.verdict, whole.verdict) == ("unknown", "unsupported")
