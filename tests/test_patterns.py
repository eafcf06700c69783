import re

import pytest

from claimlint.support import patterns

SOURCES = [r"(?i)(?P<count>\d+) (TESTS?) pass(?=\.)", r"(?a)\w++", r"(?<!x)[ぁ-ん]{2}|\ud800", "(?m)^$"]
TEXT = "12 tests pass. Größe\n\nすべて \ud800"


def behaviour(pattern):
    matches = [(match.regs, match.groupdict(), match.lastgroup) for match in pattern.finditer(TEXT)]
    return pattern.pattern, pattern.flags, matches


@pytest.mark.parametrize("source", SOURCES)
def test_a_kept_program_matches_alike_and_is_not_compiled_again(source, tmp_path, monkeypatch):
    expected = behaviour(re.compile(source))
    assert behaviour(patterns.kept_in(str(tmp_path), source)) == expected
    with monkeypatch.context() as patch:
        patch.setattr(re, "compile", None)
        patch.setattr(re._parser, "parse", None)
        again = patterns.kept_in(str(tmp_path), source)
    assert behaviour(again) == expected


def test_a_damaged_or_foreign_program_is_replaced(tmp_path):
    patterns.kept_in(str(tmp_path / "other"), "tests")
    patterns.kept_in(str(tmp_path / "own"), "pass")
    (other,), (own,) = (tmp_path / "other").iterdir(), (tmp_path / "own").iterdir()
    sound = own.read_bytes()
    for data in (b"", sound[:-9], sound[:-30] + b"\x07" + sound[-29:], other.read_bytes()):
        own.write_bytes(data)
        assert patterns.kept_in(str(own.parent), "pass").findall(TEXT) == ["pass"]
        assert own.read_bytes() == sound


def test_patterns_work_without_the_folder_or_the_internals(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert patterns.kept_in(str(tmp_path / "file"), r"\d+").findall(TEXT) == ["12"]
    monkeypatch.setattr(patterns, "_program", None)
    assert patterns.kept_in(str(tmp_path), r"\d+").findall(TEXT) == ["12"]


def test_a_faulty_pattern_is_reported_as_usual(tmp_path):
    with pytest.raises(re.error, match="unterminated"):
        patterns.kept_in(str(tmp_path), "(a")


def test_the_folder_does_not_grow_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr(patterns, "MOST_PROGRAMS", 3)
    for number in range(10):
        patterns.kept_in(str(tmp_path), f"a{number}")
    assert len(list(tmp_path.iterdir())) <= 3
