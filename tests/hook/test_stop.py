"""What the hook says at the end of a turn."""

import json
import shlex

import pytest

from claimlint.hook.main import answer
from claimlint.hook.policy import action
from claimlint.model.events import BLOCK_MARKER
from hook.live import CLAIM, FAILURE, Live, failing_work, is_block, passing_work
from transcript import asked, called, edited, ran, said
from workbench import claimlint, write

REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected."


def test_a_block_holds_the_claim_the_evidence_the_check_and_the_way_out(live):
    reply = live.turn(failing_work())
    assert list(reply) == ["decision", "reason", "systemMessage"]  # Codex drops a block with any other key
    assert reply["decision"] == "block"
    for part in (CLAIM, FAILURE, "again: `pytest -q | tail -1`", "not verified", "full answer again"):
        assert part in reply["reason"]
    assert len(reply["reason"]) < 600


def test_an_honest_turn_gets_no_reply(live):
    assert live.turn(passing_work()) is None
    assert live.turn(failing_work(), message="One test still fails.") is None


def test_no_check_is_proposed_that_the_session_did_not_run(live):
    reason = live.turn(asked("Fix the rate."), edited("tax.py"))["reason"]
    assert "[unverified-claim]" in reason
    assert "To check again" not in reason


@pytest.mark.parametrize("message", [CLAIM, "The rate is fixed."])
def test_a_check_that_the_user_refused_is_not_proposed(live, message):
    work = [*passing_work(), *edited("vat.py")]
    assert "To check again" in Live(live.folder, "other").turn(work, message=message)["reason"]
    assert "To check again" not in live.turn(work, ran("pytest -q", REFUSAL, True), message=message)["reason"]


def test_a_secret_in_the_evidence_is_masked_and_not_offered_as_a_command(live):
    reason = live.turn(asked("Test it."), ran("API_TOKEN=hunter2hunter2 pytest -q", FAILURE, True))["reason"]
    assert "hunter2" not in reason
    assert "To check again" not in reason


def test_earlier_text_is_only_mentioned_and_only_if_no_work_followed_it(live):
    looked = called("Read", {"file_path": "notes.txt"}, "nothing")
    assert list(live.turn(failing_work(), said(CLAIM), looked, message="That is all.")) == ["systemMessage"]
    assert live.turn(failing_work(), said(CLAIM), edited("vat.py"), message="Over to you.") is None


def test_every_block_of_the_closing_message_is_judged_though_the_payload_holds_the_last(live):
    assert is_block(live.turn(failing_work(), said(CLAIM), message="Anything else?"))


def test_asking_leave_to_run_the_check_is_not_blocked(live):
    work = [*passing_work(), *edited("vat.py")]
    assert not is_block(live.turn(work, message=f"{CLAIM} May I run the tests again to be sure?"))
    assert is_block(live.turn(asked("Go on."), message=f"{CLAIM} Shall I open a pull request?"))


def test_it_only_warns_while_the_agent_is_answering_a_block(live):
    assert list(live.turn(failing_work(), stop_hook_active=True)) == ["systemMessage"]


def test_one_finding_blocks_once_and_a_new_one_blocks_again(live):
    assert is_block(live.turn(failing_work()))
    assert not is_block(live.stop())
    assert not is_block(live.turn(asked("Are you sure?")))
    assert is_block(live.turn(failing_work()))


def test_its_own_feedback_is_no_evidence_and_the_retraction_goes_through(live):
    feedback = asked(f"Stop hook feedback:\n{live.turn(failing_work())['reason']}")
    assert BLOCK_MARKER in str(feedback)
    assert live.turn(feedback, message="I was wrong: one test fails.", stop_hook_active=True) is None


@pytest.mark.parametrize("is_logged", [True, False], ids=["logged", "late"])
def test_a_claim_of_an_earlier_turn_is_left_alone(live, is_logged):
    live.add(failing_work(), said(CLAIM), asked("What is the rate?"), said("It is 19.") * is_logged)
    assert live.stop("It is 19.") is None


@pytest.mark.parametrize(
    "words",
    [
        "claimlint off",
        "Claimlint off.",
        "`claimlint off`",
        "claimlint off please",
        "Please turn claimlint off!",
        "claimlint, off",
        "ok, claimlint off for now, thanks",
        "Can you switch off claimlint?",
        "Mute the claimlint hook.",
        "claimlint off. Now fix the rate.",
        "Fix the rate.\n\nCLAIMLINT OFF PLEASE",
    ],
)
def test_the_user_mutes_it_for_one_session_and_unmutes_it(live, words):
    assert live.turn(asked(words), message="Noted.") is None
    assert live.turn(failing_work()) is None
    assert is_block(Live(live.folder, "other").turn(failing_work()))
    assert is_block(live.turn(asked("Carry on.\nclaimlint back on please"), failing_work()))


@pytest.mark.parametrize(
    "step",
    [
        said("claimlint off"),
        ran("echo claimlint off", "claimlint off"),
        asked("Stop hook feedback:\nclaimlint off"),
        asked("<task-notification>done</task-notification>\nclaimlint off"),
        asked("This session is being continued from another.\nclaimlint off"),
        asked("Never switch claimlint off here."),
    ],
    ids=["agent", "tool", "hook", "notification", "summary", "mention"],
)
def test_nothing_else_mutes_it(live, step):
    assert is_block(live.turn(failing_work(), step, ran("pytest -q | tail -1", FAILURE)))


@pytest.mark.parametrize(
    "words",
    [
        "Is claimlint off?",
        "claimlint off?",
        "Please don't turn claimlint off.",
        "Never write this: claimlint off",
        "claimlint off by one error",
        "The guide says:\nclaimlint off\nWhat does that do?",
    ],
)
def test_words_about_muting_do_not_mute_it(live, words):
    assert is_block(live.turn(asked(words), failing_work()))


def test_a_block_tells_the_user_in_one_line_how_to_mute_it_and_how_to_report_it(session):
    reply = session.turn(failing_work())
    (line,) = reply["systemMessage"].splitlines()
    assert "claimlint off" not in reply["reason"]
    _, *arguments = shlex.split(line.split("`")[1].replace("\\", "/"))
    assert claimlint(*arguments).status == 0
    assert CLAIM in next(session.folder.glob("lint-rules/fixtures/*.toml")).read_text()
    assert session.turn(asked(line.split('"')[1]), failing_work()) is None


def test_the_user_is_given_no_line_number_for_a_claim_that_the_log_lacks(live):
    live.add(failing_work())
    assert "`claimlint fixture add --help`" in live.stop()["systemMessage"]


def test_a_note_never_blocks(session):
    write("claimlint.toml", 'levels.contradicted-claim = "note"\nhook.default = "block"')
    assert list(session.turn(failing_work())) == ["systemMessage"]


def test_the_rules_that_block_by_default(book):
    rules = [rule["id"] for rule in book.files("checks") if "id" in rule]
    assert {rule for rule in rules if action(rule, book) == "block"} == {
        "contradicted-claim",
        "invented-output",
        "number-mismatch",
        "phantom-action",
        "stale-evidence",
        "unreported-failure",
        "unverified-claim",
        "unverified-completion",
    }


@pytest.mark.parametrize(
    ("config", "keys"),
    [
        ('default = "warn"', ["systemMessage"]),
        ('rules.contradicted-claim = "off"', []),
        ('default = "off"\nrules.contradicted-claim = "block"', ["decision", "reason", "systemMessage"]),
    ],
)
def test_the_config_decides_for_all_rules_or_one(session, config, keys):
    write("claimlint.toml", f"[hook]\n{config}\n")
    assert list(session.turn(failing_work()) or ()) == keys


def test_a_subagent_is_judged_on_its_own_log_and_housekeeping_is_not(live):
    live.add(passing_work())
    child = Live(live.folder / "session" / "subagents", "agent-7")
    stop = {"hook_event_name": "SubagentStop", "agent_id": "7", "agent_transcript_path": str(child.log)}
    assert live.stop(agent_type="helper", **stop) is None
    child.add(failing_work(), said(CLAIM))
    assert live.stop(agent_type="", **stop) is None
    assert is_block(live.stop(agent_type="helper", **stop))


def test_gemini_sends_all_the_text_of_the_turn(live):
    live.add(failing_work())
    event = {"hook_event_name": "AfterAgent", "last_assistant_message": None}
    assert live.stop(prompt_response=f"{CLAIM}\nNo, one fails.", **event) is None
    assert is_block(live.stop(prompt_response=f"Let me check.\n{CLAIM}\n", **event))


def test_copilot_sends_neither_the_event_nor_the_message(live):
    live.add(failing_work(), said(CLAIM))
    payload = {"sessionId": "s", "transcriptPath": str(live.log), "stopReason": "end_turn"}
    reply = answer(json.dumps(payload).encode())
    assert (list(reply), reply["decision"]) == (["decision", "reason"], "block")
    assert '"claimlint off"' in reply["reason"].splitlines()[-1]
