"""Claim files of both versions, the built-in ones and a user's."""

import re
from pathlib import Path

import pytest

from claimlint.claims.extract import admissions_in, claims_in, requests_in
from claimlint.pipeline.examples import problems
from claimlint.rulebook.build import build_rulebook
from claimlint.rulebook.locations import builtin_folder, place, rule_files
from claimlint.rulebook.packing import unpacked
from claimlint.rulebook.tables import read_table
from claimlint.rulebook.wording import SECTIONS, prepared
from claimlint.support.errors import ClaimlintError
from workbench import write

BUILT_IN = {path: read_table(path) for path in rule_files(builtin_folder()) if place(path)[0] in SECTIONS}
SHIPPED = """version = 1
[[frames]]
kind = "deploy"
cues = ["shipped"]
pattern = '{lead}shipped {n}|it {is} shipped with {zero} {faults}'
"""


@pytest.fixture
def book_with(tmp_path):
    def build(**files):
        for name, text in files.items():
            write(tmp_path / "claims" / f"{name}.toml", text)
        return build_rulebook(rule_files(str(tmp_path)), problems)

    return build


def kinds(text, book):
    return [claim.kind for claim in claims_in(text, book, closing=False)]


def test_every_built_in_pattern_compiles_and_no_frame_matches_an_empty_sentence():
    for table in prepared(BUILT_IN, {}, set(BUILT_IN)).values():
        for section in ("frames", "closing-frames", "exclusions", "admissions", "requests"):
            for entry in unpacked(table.get(section, "")):
                assert not any(re.search(source, "") for source, _ in entry["patterns"])


@pytest.mark.parametrize("section", ["frames", "admissions", "requests"])
def test_every_pattern_has_a_filter(book, section):
    """One without would be tried on every sentence."""
    entries = [entry for file in book.files("claims") for entry in unpacked(file.get(section, ""))]
    assert entries
    assert [source for entry in entries for source, needs in entry["patterns"] if not needs] == []


@pytest.mark.parametrize("path", [path for path in BUILT_IN if BUILT_IN[path]["version"] == 2], ids=place)
def test_no_line_is_longer_than_a_line_of_code(path):
    assert [line for line in Path(path).read_text("utf-8").split("\n") if len(line) > 110] == []


def subjects_covered(language):
    """The sections that a language fills, and what its admissions and requests are about."""
    tables = [table for path, table in BUILT_IN.items() if language in place(path)[1].split("-")]
    return {
        (section, entry.get("what"))
        for table in tables
        for section in SECTIONS["claims"]
        for entry in table.get(section, ())
    }


@pytest.mark.parametrize("language", ["de", "es", "ja", "ko", "pt", "zh"])
def test_a_language_has_every_table_admission_and_request_that_english_has(language):
    english = subjects_covered("en")
    assert {("reports", None), ("admissions", "trouble"), ("requests", "no-run")} <= english
    assert english - subjects_covered(language) == set()


def test_a_file_of_version_1_replaces_a_language_with_its_parts(book_with):
    frame = "[[frames]]\nsubjects = 'before'\ncues = ['prima']\npattern = '\\bprima{stop}'"
    book = book_with(de=f"version = 1\nsigns = ['und', 'nicht']\n[grammar]\nseparator = ' und '\n{frame}")
    assert kinds("Build und Tests prima.", book) == ["tests", "build"]
    assert kinds("Build und Tests grün.", book) == []
    assert admissions_in("Ich habe es nicht getestet.", book) == []


def test_a_file_of_version_1_uses_the_terms_that_it_always_could(book_with):
    book = book_with(ours=SHIPPED)
    assert (
        kinds("I also shipped 3.", book) == kinds("It was shipped with no errors.", book)[-1:] == ["deploy"]
    )
    assert kinds("If I shipped 3, tell me.", book) == []


def test_a_frame_of_version_1_is_a_plain_report_wherever_it_matches(book_with):
    book = book_with(ours=SHIPPED.replace('"deploy"', '"tests"'))
    claims = claims_in("Supposedly it is shipped with no warnings.", book, closing=False)
    assert [claim.is_plain for claim in claims if claim.kind == "tests"] == [True]


def test_a_file_of_version_1_replaces_all_of_english(book_with):
    book = book_with(en=SHIPPED)
    assert kinds("Shipped 3. All tests pass. Committed.", book) == ["deploy"]
    assert admissions_in("I haven't run the tests.", book) == []


def test_english_survives_a_common_file_of_version_1(book_with):
    common = read_table(f"{builtin_folder()}/claims/common.toml")["kinds"]
    lines = (
        f'{name} = {{ about = "{kind["about"]}", says = "so", noun = "it" }}' for name, kind in common.items()
    )
    book = book_with(common="\n".join(["version = 1\n[kinds]", *lines]))
    assert kinds("All 12 tests pass.", book) == ["tests"]


def test_admissions_of_version_1_are_read_in_prompts_too(book_with):
    entry = "[[admissions]]\nwhat = '{}'\nkinds = ['{}']\ncues = ['{word}']\npattern = '{word}'\n"
    text = entry.format("order", "push", word="yeet") + entry.format("weakening", "tests", word="nerf")
    found = requests_in("Nerf it, then yeet.", book_with(ours=f"version = 1\n{text}"))
    assert [(one.what, list(one.kinds)) for one in found] == [("order", ["push"]), ("weakening", ["tests"])]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("version = 2\n[[frames]]\nkind = 'tests'\npatterns = ['{pases}']", "frames 1: patterns: .* 'pases'"),
        ("version = 2\n[words]\nodd = ['(a']", r"words.odd: a '\(' is never closed"),
        ("version = 2\nterms.odd = '['\n[[numbers]]\npatterns = ['{odd}']", "not a regular expression"),
        ("version = 2\npart-of = 'english'", 'part-of: unknown file "english"'),
        ("version = 2\n[[frames]]\nkind = 'tests'\npattern = 'x'", 'did you mean "patterns"'),
        ("version = 1\n[words]\nodd = ['a']", "version: must be 2"),
        ("version = 3", "upgrade claimlint"),
        (SHIPPED.replace("{lead}", "{led}"), "frames 1: pattern: no term is named 'led'"),
    ],
)
def test_a_mistake_is_named_with_its_file(book_with, text, words):
    with pytest.raises(ClaimlintError, match=f"ours.toml: .*{words}"):
        book_with(ours=text)
