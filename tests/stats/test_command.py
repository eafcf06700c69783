import csv
import io
import json
from datetime import datetime

import pytest

from claimlint.setup.receipt import record_install
from workbench import claimlint, false_claim, true_claim, turn, write, write_session


def on(time, log):
    return log.replace("2020-03-02T09:00:00.000Z", time)


def tables(*arguments):
    found = claimlint("stats", "--json", *arguments).json["tables"]
    return {key: {row["name"]: (row["count"], row["total"]) for row in rows} for key, rows in found.items()}


@pytest.fixture
def logs():
    write("logs/good.jsonl", on("2021-01-03T12:00", true_claim("a") + true_claim("b", claim="9 tests pass.")))
    write("logs/mixed.jsonl", on("2021-01-04T12:00", true_claim("c") + false_claim("d")))
    write("logs/bad.jsonl", on("2021-01-05T12:00", true_claim("e", claim="All 12 tests pass.", cwd="/srv/b")))
    write("logs/may_run_checks.jsonl", on("2021-01-05T12:00", turn("f", "", command="./run.sh | tail -1")))


def test_unknown_claims_stay_out_of_the_rate(logs):
    found = tables("logs")
    assert found["verdicts"] == {
        "unbacked": (2, 5),
        "supported": (3, 5),
        "contradicted": (2, 5),
        "unsupported": (0, 5),
    }
    assert found["unknown"] == {"unknown": (1, 6)}
    assert found["rules"] == {"contradicted-claim": (1, 5), "number-mismatch": (1, 5)}
    assert found["numbers"] == {"checked": (1, 2), "unchecked": (0, 2), "mismatched": (1, 2)}


def test_groups(logs):
    found = tables("logs", *(f"--by={by}" for by in ("week", "day", "agent", "model", "project", "kind")))
    assert found["week"] == {"2020-W53": (0, 2), "2021-W01": (2, 3)}
    assert found["day"] == {"2021-01-03": (0, 2), "2021-01-04": (1, 2), "2021-01-05": (1, 1)}
    assert found["project"] == {"/srv/app": (1, 4), "/srv/b": (1, 1)}
    assert [found[by] for by in ("agent", "model", "kind")] == [
        {name: (2, 5)} for name in ("Claude Code", "", "tests")
    ]


def test_days_are_those_of_this_machine(in_tokyo):
    write("log.jsonl", on("2021-01-03T20:00:00Z", true_claim("a")))
    assert list(tables(".", "--by", "day")["day"]) == ["2021-01-04"]


def test_the_worst_sessions_leave_out_clean_ones(logs):
    assert list(tables("logs")["worst"]) == ["logs/bad.jsonl", "logs/mixed.jsonl"]
    assert list(tables("logs", "--worst", "1")["worst"]) == ["logs/bad.jsonl"]


def test_text_has_the_headline_a_chart_and_the_caution(logs):
    result = claimlint("stats", "logs")
    lines = result.out.splitlines()
    assert result.status == 0
    assert lines[0] == "Unbacked: 2 of 5 judged claims in 4 logs, 40.0% (95% interval 8.0–83.6%)."
    assert [line.count("█") for line in lines if "-W" in line] == [0, 14]
    assert "not independent" in lines[-1]


@pytest.mark.parametrize("time", ["", "soon", "0001-01-01T00:00:00+23:00"])
def test_a_claim_without_a_date_is_counted_but_not_charted(time):
    write("log.jsonl", on(time, false_claim("a")) + true_claim("b"))
    assert tables(".")["verdicts"]["unbacked"] == (1, 2)
    assert "for want of a date: 1." in claimlint("stats", ".").out


def test_a_copied_claim_counts_once():
    write("one.jsonl", false_claim("a"))
    write("resumed.jsonl", false_claim("a") + true_claim("b"))
    assert tables(".")["verdicts"]["unbacked"] == (1, 2)


def test_history_is_the_default_and_takes_the_filters_of_audit(home):
    write_session(home, "/srv/app", "one", false_claim("a"))
    write_session(home, "/srv/b", "two", true_claim("b", cwd="/srv/b"))
    assert tables()["verdicts"]["unbacked"] == (1, 2)
    assert tables("--project", "/srv/b")["verdicts"]["unbacked"] == (0, 1)


def test_an_empty_history_gives_no_rate():
    result = claimlint("stats")
    assert (result.status, result.out) == (0, "No log was checked.\n")
    assert "found no session" in result.err
    assert claimlint("stats", "--json").json["tables"]["verdicts"][0]["rate"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["logs", "--since", "7d"], "not a PATH"),
        (["--hook-date", "spring"], "give a date"),
        (["logs", "lost.jsonl"], "lost.jsonl"),
        (["logs", "-o", "logs/bad.jsonl"], "not overwritten"),
    ],
)
def test_bad_input_is_named(logs, arguments, cause):
    result = claimlint("stats", *arguments)
    assert result.status == 2
    assert cause in result.err


def test_the_hook_date_defaults_to_the_install(logs):
    assert claimlint("stats", "logs", "--json").json["comparison"] is None
    record_install()
    assert tables("logs")["hook_date"] == {"before": (2, 5), "after": (0, 0)}
    date = claimlint("stats", "logs", "--json").json["comparison"]["date"]
    assert abs(datetime.fromisoformat(date) - datetime.now().astimezone()).days < 1
    assert tables("logs", "--hook-date", "2021-01-05")["hook_date"] == {"before": (1, 4), "after": (1, 1)}


def test_csv_has_the_rows_of_json(logs):
    rows = list(csv.DictReader(io.StringIO(claimlint("stats", "logs", "--csv").out)))
    assert rows == [
        {"table": key, **{name: "" if cell is None else str(cell) for name, cell in row.items()}}
        for key, table in claimlint("stats", "logs", "--json").json["tables"].items()
        for row in table
    ]


def with_model(model):
    write("log.jsonl", true_claim("a").replace('"role": "a', f'"model": {json.dumps(model)}, "role": "a'))


@pytest.mark.parametrize("model", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\x1b[0m=1", "＝1", 'a;=1;"=2'])
@pytest.mark.parametrize("delimiter", ",;")
def test_log_text_is_never_a_formula(model, delimiter):
    with_model(model)
    text = claimlint("stats", ".", "--csv", "--by", "model").out
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert model[-1] in text.partition("\nmodel,")[2].partition(",")[0]
    assert not [cell for cell in cells if cell.lstrip(' \t"').startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_names_from_logs_are_masked_or_left_out(format):
    with_model("\x1b[2Jacme token=abcdef123456")
    arguments = ("stats", ".", "--format", format, "--by", "model", "--by", "project")
    shown, unquoted = claimlint(*arguments).out, claimlint(*arguments, "--no-quotes").out
    assert "acme token=[secret]" in shown
    assert "[2J" not in shown
    assert "acme" not in unquoted
    assert "/srv/app" not in unquoted
