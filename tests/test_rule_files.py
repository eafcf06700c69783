"""claimlint does not validate its built-in rule files when it runs. These tests do it instead."""

import pytest
from jsonschema import Draft202012Validator

from claimlint.pipeline.examples import failures, problems
from claimlint.rulebook.book import is_rule
from claimlint.rulebook.build import read_rule_file
from claimlint.rulebook.locations import builtin_folder, place, rule_files
from claimlint.rulebook.tables import read_schema, schema_names


@pytest.mark.parametrize("path", rule_files(builtin_folder()), ids=lambda path: "/".join(place(path)))
def test_a_rule_file_is_valid_and_its_examples_hold(path, book):
    table = read_rule_file(path)
    folder, name = place(path)
    assert not is_rule(table) or table["id"] == name
    wrong = list(problems(folder, table, book)) or list(failures(folder, table, book))
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("name", schema_names())
def test_a_schema_is_valid_and_refuses_unknown_keys(name):
    schema = read_schema(name)
    Draft202012Validator.check_schema(schema)
    assert schema["additionalProperties"] is False
