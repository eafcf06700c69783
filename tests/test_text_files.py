import pytest

from claimlint.pipeline.load import load_rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import read_text
from workbench import write

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["# Größe 大\nok\n", "a", ""])
def test_a_file_reads_the_same_in_any_encoding_and_with_any_line_end(text, encoding):
    for end in ("\n", "\r\n", "\r"):
        assert read_text(write("notes.md", text.replace("\n", end).encode(encoding))) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_config_is_found_in_a_pyproject_of_any_encoding(encoding):
    write("pyproject.toml", "[tool.claimlint]\r\nall = true\r\n".encode(encoding))
    assert load_rulebook().config["all"]


@pytest.mark.parametrize("data", [b"\0" * 64, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"], ids=["zeros", "picture"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(ClaimlintError, match="not a text file"):
        read_text(write("notes.md", data))
