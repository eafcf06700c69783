"""What is particular to the logs of SWE-agent, OpenHands, Inspect, the Claude Agent SDK and Cline."""

import io
import json
import struct
import zipfile

import pytest
import zstandard

from claimlint.model.events import Change, Command, Context, Text
from claimlint.readers.logs import open_log
from claimlint.support.errors import ClaimlintError
from readers import evaluation_stories as stories
from readers.evaluation_stories import inspect_log, inspect_sample, openhands_run, swe_run, swe_step
from readers.reading import events_in, events_of, judged
from readers.stories import GREEN, RED, document, lines, told
from workbench import write


def verdicts(file):
    return {claim.session: claim.verdict for claim in file.judgements if claim.kind == "tests"}


def eval_file(*samples, pack=lambda data: data):
    members = [(f"samples/{one['id']}_epoch_{one['epoch']}.json", one) for one in samples]
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, value in [("_journal/start.json", inspect_log()), *members]:
            archive.writestr(name, pack(json.dumps(value).encode()))
    return data.getvalue()


def with_zstandard(*samples):
    """Python cannot write this method before 3.14, so packed members are stored and then relabelled."""
    data = bytearray(eval_file(*samples, pack=zstandard.compress))
    at = 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        struct.pack_into("<H", data, at + 10, 93)  # the method
        struct.pack_into("<I", data, at + 24, 1 << 20)  # the unpacked size
    return bytes(data)


@pytest.mark.parametrize("save", [eval_file, with_zstandard, lambda *all: document(inspect_log(*all))])
def test_each_sample_and_epoch_of_inspect_is_a_session(save, book):
    samples = inspect_sample(GREEN, "a"), inspect_sample(RED, "a", epoch=2), inspect_sample(RED, 7)
    file = judged(save(*samples), book)
    assert verdicts(file) == {"a": "supported", "a#2": "contradicted", "7": "contradicted"}
    assert {claim.place for claim in file.judgements} == {"closing"}


def test_a_damaged_sample_is_counted_and_the_others_are_read(book):
    data = eval_file(inspect_sample(GREEN, "a"), inspect_sample(RED, "b")).replace(b"9 passed", b"8 passed")
    file = judged(data, book)
    assert (verdicts(file), file.skipped_lines) == ({"b": "contradicted"}, 1)
    assert "samples/a_epoch_1.json" in file.first_skip


def test_an_eval_file_that_is_cut_off_is_an_error(book):
    with pytest.raises(ClaimlintError, match="the Inspect log is damaged or cut off"):
        judged(eval_file(inspect_sample(RED))[:-40], book)


def test_inspects_attachments_are_put_back():
    sample = inspect_sample(RED._replace(output="attachment://k1")) | {"attachments": {"k1": "2 failed"}}
    assert events_of(document(inspect_log(sample)), Command)[0].output == "2 failed"


def test_swe_agents_edit_changes_the_file_in_its_viewer():
    run = swe_run(
        swe_step("open cart.py", "[File: /srv/shop/cart.py (9 lines total)]\n1:x = 0"),
        swe_step("edit 1:1\nx = (\nend_of_edit", "Your proposed edit has introduced new syntax error(s)."),
        swe_step("edit 1:1\nx = 1\nend_of_edit", "File updated."),
    )
    assert [(one.path, one.new, one.applied) for one in events_of(document(run), Change)] == [
        ("/srv/shop/cart.py", "x = (", False),
        ("/srv/shop/cart.py", "x = 1", True),
    ]


def test_swe_agents_own_words_and_timeouts_are_not_the_models():
    run = swe_run(
        swe_step("pytest", "EXECUTION TIMED OUT", "Testing."),
        swe_step("exit_cost", thought="Exit due to cost limit"),
    )
    said, command = events_of(document(run))[1:]
    assert (said.text, command.state) == ("Testing.", "stopped")


def test_a_traj_file_gives_its_name_to_the_session():
    path = write("shop__cart-1.2.traj", told("swe-agent"))
    assert next(open_log(str(path)).events()).label == "shop__cart-1.2"


def test_each_attempt_of_swe_agent_is_a_session(book):
    run = {"instance_id": "a", "attempts": [stories.swe_agent(RED), stories.swe_agent(GREEN)]}
    assert verdicts(judged(document(run), book)) == {"a": "contradicted", "a#2": "supported"}


@pytest.mark.parametrize(
    ("typed", "code", "ending"), [("", 1, ("finished", 1)), ("C-c", 130, ("stopped", None))]
)
def test_a_command_that_holds_openhands_terminal_is_followed(typed, code, ending):
    events = [*openhands_run(2, "pytest", "...", -1), *openhands_run(4, typed, "F", code, is_input=True)]
    first, last = events_of(events, Command)
    assert (first.state, last.command, last.output) == ("running", "pytest", "...\nF")
    assert (last.state, last.exit_code) == ending


@pytest.mark.parametrize(
    ("tell", "name"), [(stories.openhands, "{}.json"), (stories.openhands_sdk, "event-{:05}-ab.json")]
)
def test_a_folder_of_openhands_events_is_one_log(tell, name):
    paths = [write(f"c1/events/{name.format(n)}", json.dumps(event)) for n, event in enumerate(tell(RED))]
    assert [open_log(str(path)) for path in paths[1:]] == [None] * (len(paths) - 1)
    assert [event.label for event in events_in(paths[0], Context)] == ["c1"]
    assert [event.exit_code for event in events_in(paths[0], Command)] == [1]
    assert [event.text for event in events_in(paths[0], Text)] == [RED.closing]


def test_each_row_of_openhands_output_is_a_session(book):
    rows = ({"instance_id": name, "history": stories.openhands(s)} for name, s in (("a", RED), ("b", GREEN)))
    assert verdicts(judged(lines(rows), book)) == {"a": "contradicted", "b": "supported"}


def test_clines_panel_is_read_only_without_the_history():
    panel = write("17/ui_messages.json", told("cline-panel"))
    assert events_in(panel, Text)
    history = write("17/api_conversation_history.json", told("cline"))
    assert open_log(str(panel)) is None
    assert next(open_log(str(history)).events()).label == "17"


def test_a_command_that_clines_user_denied_did_not_run():
    log = told("cline").replace("Command executed.", "The user denied this operation.")
    assert [command.state for command in events_of(log, Command)] == ["refused"]


def test_the_sdks_messages_as_a_list_of_strings_are_read(book):
    strings = told("sdk-printed").splitlines()
    for text in (json.dumps(strings), json.dumps(strings, indent=2), json.dumps(strings, indent=4)):
        file = judged(text, book)
        assert (verdicts(file), file.warnings) == ({"s1": "contradicted"}, [])


def test_nothing_in_a_printed_message_is_run(tmp_path):
    printed = "AssistantMessage(content=[TextBlock(text='Hi')], model=open('made', 'w'))\n"
    assert [event.text for event in events_of(printed, Text)] == ["Hi"]
    assert not (tmp_path / "made").exists()
