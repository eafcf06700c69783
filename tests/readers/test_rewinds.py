"""Turns that the user abandoned, and the forks in a log that only look like that."""

import pytest

from claimlint.model.events import Change, Command, Rewind
from claimlint.readers.follow import follow
from claimlint.readers.reader import MAX_TURNS_BACK
from claimlint.support import records
from readers.reading import bash, events_of, kinds, says, tool, user
from readers.stories import GEMINI_HEADER, called, lines, rollout, said


def chain(parent, *links):
    """The records, each a child of the one before it."""
    for link in links:
        link["parentUuid"], parent = parent and parent["uuid"], link
    return list(links)


def turn(parent, words="go", **fields):
    return chain(parent, user(words, **fields), *bash("make", "ok"), says("Done."))


def note(name, **fields):
    return {"type": "system", "subtype": "turn_duration", "uuid": name, **fields}


@pytest.fixture
def rewinds(tmp_path):
    """Reads a line at a time, saving the reader after each as the hook does."""

    def read(log):
        path, position, found, text = tmp_path / "log.jsonl", None, [], ""
        for line in (log if isinstance(log, str) else lines(log)).splitlines(keepends=True):
            path.write_text(text := text + line)
            _, events, position = follow(str(path), records.loads(records.dumps(position)))
            found += [(event.line, event.to_line) for event in events if type(event) is Rewind]
        return found

    return read


def test_a_prompt_beside_an_earlier_one_abandons_its_turns(rewinds):
    first = turn(None)
    second = turn(first[-1])
    assert rewinds([*first, *second, *turn(second[-1]), *turn(first[-1])]) == [(13, 4)]


def test_rewinds_nest(rewinds):
    first = turn(None)
    second = turn(first[-1])
    log = [*first, *second, *turn(second[-1]), *turn(second[-1]), *turn(first[-1]), *turn(first[-1])]
    assert rewinds(log) == [(13, 8), (17, 4), (21, 16)]


def test_the_clients_own_records_between_turns_do_not_hide_a_rewind(rewinds):
    first = turn(None)
    one, other = chain(first[-1], note("n1"), note("n2")), chain(first[-1], note("n3"))
    assert rewinds([*first, *one, *turn(one[-1]), *other, *turn(other[-1])]) == [(12, 6)]


def test_the_first_prompt_can_be_rewound(rewinds):
    assert rewinds([*turn(None, timestamp="T1"), *turn(None, timestamp="T2")]) == [(5, 0)]


def test_a_second_root_that_is_no_later_or_of_another_session_is_no_rewind(rewinds):
    first = [record | {"timestamp": "T1"} for record in turn(None)]
    assert not rewinds([*first, *turn(None, timestamp="T1")])
    assert not rewinds([*first, *turn(None, timestamp="T2", sessionId="s2")])


def test_a_prompt_sent_again_before_any_answer_is_no_rewind(rewinds):
    first = turn(None)
    failed = chain(first[-1], user("go on"), says("API Error: 529", isApiErrorMessage=True))
    assert not rewinds([*first, *failed, *turn(first[-1], "go on")])


@pytest.mark.parametrize(
    "record",
    [
        {"type": "progress", "uuid": "p1", "data": {"type": "hook_progress"}},
        user("Look into it.", isSidechain=True),
        user("<task-notification><task-id>b1</task-id></task-notification>"),
        user("This session is being continued from a previous conversation.", isCompactSummary=True),
        user("<bash-input>ls</bash-input>"),
        bash("ls", "a")[1],
    ],
    ids=["progress", "sidechain", "notification", "compaction", "shell", "result"],
)
def test_other_records_may_hang_from_an_earlier_place(rewinds, record):
    first = turn(None)
    second = turn(first[-1])
    assert not rewinds([*first, *second, *chain(first[-1], dict(record)), *turn(second[-1])])


def test_a_resumed_copy_of_the_history_is_no_rewind(rewinds):
    first = turn(None)
    history = [*first, *turn(first[-1])]
    assert not rewinds([*history, *history, *turn(history[-1])])


def test_only_so_many_turns_are_kept(rewinds):
    log = turn(None)
    for _ in range(MAX_TURNS_BACK + 1):
        log += chain(log[-1], user("go"), says("Done."))
    assert rewinds([*log, *turn(log[3]), *turn(log[7])]) == [(len(log) + 5, 8)]


def test_codex_rolls_back_a_number_of_prompts(rewinds):
    exchange = [said("user", "go"), said("user", "<skill>x</skill>"), said("assistant", "Done.")]

    def back(count):
        return {"event": {"type": "thread_rolled_back", "num_turns": count}}

    log = rollout(*exchange * 3, back(2), *exchange, back(0), back(9))
    assert rewinds(log) == [(11, 4), (16, 1)]


def test_gemini_names_the_prompt_that_is_dropped(rewinds):
    messages = [
        {"id": f"m{n}", "type": kind, "content": "x"} for n, kind in enumerate(["user", "gemini"] * 2)
    ]
    assert rewinds(lines([GEMINI_HEADER, *messages, {"$rewindTo": "m2"}, {"$rewindTo": "m9"}])) == [(6, 3)]


def edit_without_result(message):
    return tool("Edit", {"file_path": "a.py", "old_string": "a", "new_string": "b"}, "", message=message)[0]


@pytest.mark.parametrize(
    "between",
    [
        [{"type": "system", "subtype": "compact_boundary"}],
        [user("This session is being continued from a previous conversation.")],
        tool("Glob", {}, "a.py", message={"id": "m1"}),
    ],
    ids=["boundary", "summary", "sibling"],
)
def test_a_call_whose_result_was_lost_keeps_its_place(between):
    log = [user("go"), edit_without_result({"id": "m1"}), *between, *bash("make", "", message={"id": "m2"})]
    assert [type(event) for event in events_of(log) if type(event) in (Change, Command)] == [Change, Command]


def test_a_result_that_turns_up_after_all_is_reported():
    call, result = bash("make", "built", message={"id": "m1"})
    log = [user("go"), call, says("Meanwhile.", message={"id": "m2"}), result, says("Done.")]
    assert [event.state for event in events_of(log, Command)] == ["lost", "finished"]


def test_a_lost_call_of_codexs_does_not_follow_the_closing_message():
    lost = called("c1", "exec_command", {"cmd": "ls"}, "")[0]
    log = rollout(lost, *called("c2", "exec_command", {"cmd": "make"}, ""), said("assistant", "Done."))
    assert kinds(events_of(log)) == "Command Command Text"
