"""Files as they arrive: packed, re-encoded, reformatted, damaged or not logs at all."""

import gzip
import io
import json
import sys
import tracemalloc

import pytest
import zstandard

from claimlint.model.events import Gap, Text
from claimlint.readers import decompress, records
from claimlint.readers.discovery import walk
from claimlint.readers.logs import open_log, read_log
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import decode, read_text
from readers.reading import bash, events_of, kinds, log_of, says, user
from readers.stories import EVERY, RED, claude_records, document, lines, told

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: ("\n" * 4 + text).encode("utf-16-be"),
    "banner": lambda text: f"[info] starting\nSaved by the nightly job\n\n{text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "packed twice": lambda text: zstandard.compress(gzip.compress(text.encode())),
    "after a crash": lambda text: bytes(512) + b"\n" + text.encode(),
    "zstd": lambda text: zstandard.compress(text[:99].encode()) + zstandard.compress(text[99:].encode()),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}


def unplaced(events):
    return [event.replace(**dict.fromkeys({"line", "call_line"} & vars(event).keys(), 0)) for event in events]


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("name", EVERY)
def test_how_a_log_was_saved_makes_no_difference(tmp_path, name, form):
    path = tmp_path / "dépôt 1.txt"
    path.write_bytes(SAVED_AS[form](told(name)))
    log = open_log(str(path))
    assert unplaced(list(log.events())[1:]) == unplaced(list(log_of(told(name)).events())[1:])
    assert log.skipped_lines == 0


@pytest.mark.parametrize(
    "write",
    [
        lambda records: "".join(map(document, records)),
        lambda records: "[\n" + ",\n".join(map(json.dumps, records)) + "\n]",
        lambda records: "[" + ",\n".join(map(json.dumps, records)) + "]",
        lambda records: "\n\n".join(map(json.dumps, records)),
        lambda records: json.dumps(records, indent=0),
        lambda records: json.dumps(records, indent="\t"),
        json.dumps,
    ],
)
def test_layout_makes_no_difference_and_lines_stay_true(write):
    text = write(claude_records(RED))
    events = events_of(text)
    assert unplaced(events) == unplaced(events_of(claude_records(RED)))
    rest = "\n".join(text.split("\n")[events[-1].line - 1 :])
    assert rest.count('"uuid"') == 1 or "\n" not in text


def test_a_pipe_is_read():
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    assert len(list(read_log(Pipe(told("claude").encode()), "-").events())) == 5


@pytest.mark.parametrize(
    ("bad", "problem", "gaps"),
    [
        (b'{"type": "us', "is not valid JSON", [2]),
        (b'passed"}]},"uuid":"u1"}', "is not valid JSON", [2]),
        (b"\x01\xfe\x88", "is not valid JSON", [2]),
        (b"// note", "is not valid JSON", []),
        (b'{"a":' * 200_000, "is nested too deeply", [2]),
    ],
    ids=["start", "end", "binary", "comment", "deep"],
)
def test_a_bad_line_costs_only_itself_and_leaves_a_gap_if_it_held_a_record(tmp_path, bad, problem, gaps):
    first, *rest = told("claude").encode().splitlines(keepends=True)
    (tmp_path / "log").write_bytes(b"".join([first, bad, b"\n", *rest]))
    log = open_log(str(tmp_path / "log"))
    events = list(log.events())
    assert (len(events) - len(gaps), [event.line for event in events if type(event) is Gap]) == (5, gaps)
    assert (log.skipped_lines, log.first_problem) == (1, f"line 2 {problem}")


def test_damage_after_a_message_casts_no_doubt_on_it():
    text = told("claude") + '{"type": "us\n' * 80
    assert kinds(events_of(text)) == "Prompt Change Command Text"
    assert kinds(events_of(text + lines([user("more")]))) == "Prompt Change Command Text Prompt Gap"


def test_a_cut_off_list_loses_only_its_last_record():
    log = log_of(told("claude-array")[:-30])
    assert (kinds(log.events()), log.skipped_lines) == ("Context Prompt Change Command Gap", 1)


def test_a_cut_off_document_is_an_error_that_says_so():
    with pytest.raises(ClaimlintError, match="log: looks like a log, but line 1 starts JSON that is damaged"):
        log_of(told("gemini")[:-30])


def test_invalid_characters_are_replaced(tmp_path):
    (tmp_path / "log").write_bytes(
        lines([user("go"), says("a@b#")]).encode().replace(b"@", b"\xff").replace(b"#", b"\\ud83d")
    )
    events = open_log(str(tmp_path / "log")).events()
    assert [event.text for event in events if type(event) is Text] == ["a\ufffdb\ufffd"]


def test_a_line_past_the_limit_is_skipped(monkeypatch):
    monkeypatch.setattr(records, "MAX_LINE_BYTES", 1 << 20)
    log = log_of(lines([user("go"), says("x" * (3 << 20)), says("Done.")]))
    assert [(event.line, event.text) for event in log.events() if type(event) is Text] == [(3, "Done.")]
    assert log.first_problem == "line 2 is longer than the limit of 1 MB"


@pytest.mark.parametrize(
    ("module", "limit", "name", "message"),
    [
        (decompress, "RATIO_APPLIES_FROM", "claude", "200 times its size"),
        (decompress, "MAX_UNPACKED_BYTES", "claude", "unpacks to more than the limit"),
        (records, "MAX_DOCUMENT_BYTES", "gemini", "larger than the limit"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, name, message):
    monkeypatch.setattr(module, limit, 1 << 20)
    with pytest.raises(ClaimlintError, match=message):
        events_of(gzip.compress(told(name).encode() + b" " * (4 << 20)))


def test_a_file_packed_too_many_times_is_refused():
    with pytest.raises(ClaimlintError, match="limit of 3 times over"):
        log_of(gzip.compress(gzip.compress(gzip.compress(gzip.compress(told("claude").encode())))))


def test_a_packed_flood_of_lines_is_refused():
    with pytest.raises(ClaimlintError, match="one line for each packed byte"):
        events_of(gzip.compress(told("claude").encode() + b"\n" * 600_000))


def test_cut_off_compression_keeps_what_came_before_and_damage_is_an_error():
    packed = gzip.compress(lines(says(f"Step {number}.") for number in range(3000)).encode())
    assert 2000 < len(events_of(packed[:-500])) < 3000
    with pytest.raises(ClaimlintError, match="compressed data is damaged"):
        events_of(packed[:-8] + bytes(8))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x89PNG\r\n" + bytes(range(256)) * 9,
        '{"name": "shop", "type": "module"}',
        '[{"role": "user", "name": "a"}, {"role": "admin"}]',
        '{"messages": [{"role": "user", "content": "a request, not a conversation"}]}',
        '{"session_id": "s1", "hook_event_name": "Stop"}',
        f"# Notes\n\n```json\n{told('claude')}```\n",
        f'LOG = """\n{told("aider")}"""\n',
        'messages = [\n    {"role": "assistant", "content": "Hi"},\n]\n',
        "Welcome to Claude Code — a guide\n",
    ],
)
def test_other_files_are_no_logs(data):
    assert log_of(data) is None


def test_an_unrelated_file_is_refused_by_its_start():
    stream = io.BytesIO(document({"packages": list(range(500_000))}).encode())
    assert read_log(stream, "lock.json") is None
    assert stream.tell() <= decompress.HEAD_BYTES


@pytest.mark.parametrize("read", [open_log, read_text])
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, read):
    with pytest.raises(ClaimlintError, match="gone: no such file"):
        read(str(tmp_path / "gone"))


def test_logs_are_read_without_msgspec(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "claimlint.readers.shapes", raising=False)
    monkeypatch.setitem(sys.modules, "msgspec", None)
    (tmp_path / "log").write_text(told("claude"))
    assert len(list(open_log(str(tmp_path / "log")).events())) == 5


def test_memory_does_not_grow_with_the_output_in_a_log():
    data = lines(record for _ in range(400) for record in bash("make", "x" * 20_000)).encode()
    log = log_of(data)
    tracemalloc.start()
    count = sum(1 for _ in log.events())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 401
    assert peak < len(data) / 10


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_text_files_in_any_encoding(encoding):
    assert decode("name = 'é'\r\nnext\r\n".encode(encoding)) == "name = 'é'\nnext\n"


def test_a_binary_file_is_no_text(tmp_path):
    (tmp_path / "a").write_bytes(b"\x7fELF\0\0\0\0")
    with pytest.raises(ClaimlintError, match="not a text file"):
        read_text(tmp_path / "a")


def test_a_walk_is_sorted_and_passes_over_what_is_not_the_projects(tmp_path):
    for name in ("z", ".claude/a", "b/c", ".git/x", "b/node_modules/x", "env/pyvenv.cfg", "env/lib/x"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "loop").symlink_to(tmp_path)
    assert list(walk(str(tmp_path))) == [str(tmp_path / name) for name in (".claude/a", "b/c", "z")]
