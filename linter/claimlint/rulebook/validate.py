"""Check a table against its JSON Schema, in the words of TOML. This module is slow to import."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from claimlint.rulebook.mistakes import shown, unknown
from claimlint.rulebook.tables import read_schema, schema_names

if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a table",
    "string": "a string",
}
_FORMATS = FormatChecker(formats=())


@_FORMATS.checks("regex", raises=(re.error, OverflowError, RecursionError))
def _compiles(value: object) -> bool:
    return not isinstance(value, str) or bool(re.compile(value))


def schema_mistakes(table: Table, schema: str) -> Iterator[str]:
    """A sentence for each way in which `table` breaks the named schema, led by the key at fault."""
    validator = _validator(schema)
    versions = cast("Table", validator.schema)["properties"]["version"]
    known = max(versions.get("enum", [versions.get("const", 1)]))
    version = table.get("version") if isinstance(table, dict) else None
    if type(version) is int and version > known:  # its other keys may well be right, in that version
        yield f"it has version {version}, but this claimlint reads version {known}: upgrade claimlint"
    else:
        yield from _sentences(validator.iter_errors(table))


@cache
def _validator(name: str) -> Draft202012Validator:
    # With a registry of our own, a reference can reach the other schemas and never the network.
    schemas = [(f"{other}.json", DRAFT202012.create_resource(read_schema(other))) for other in schema_names()]
    registry: Registry[Any] = Registry().with_resources(schemas)
    return Draft202012Validator(read_schema(name), registry=registry, format_checker=_FORMATS)


def _sentences(errors: Iterable[ValidationError]) -> Iterator[str]:
    for error in errors:
        if not _rival_keys(error) and (meant := _likeliest_branch(error)):
            yield from _sentences(meant)
        else:
            key = _key(error.absolute_path)
            yield from (f"{key}: {sentence}" if key else sentence for sentence in _explain(error))


def _likeliest_branch(error: ValidationError) -> Sequence[ValidationError]:
    """The errors of the alternative that has the value's type and the fewest faults."""
    branches: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(inner.relative_schema_path[0], []).append(inner)
    fitting = [
        errors
        for errors in branches.values()
        if not any(inner.validator == "type" and not inner.relative_path for inner in errors)
    ]
    return min(fitting, key=len, default=())


def _rival_keys(error: ValidationError) -> list[str]:
    """The keys to choose between, when that is all that the alternatives differ in."""
    branches = cast("list[Table]", error.validator_value) if error.validator in ("anyOf", "oneOf") else []
    if all(branch.keys() == {"required"} for branch in branches):
        return [" with ".join(branch["required"]) for branch in branches]
    return []


def _key(path: Iterable[str | int]) -> str:
    """`cases[2].when`. Items count from 1, as someone reading the file counts them."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")


def _explain(error: ValidationError) -> list[str]:
    value: Any = error.instance
    wanted: Any = error.validator_value
    schema = cast("Table", error.schema)
    match error.validator:
        case "additionalProperties" if "patternProperties" not in schema:
            keys = schema.get("properties", {})
            return [unknown("key", key, keys) for key in value if key not in keys]
        case "required":
            return [f"the key {shown(key)} is missing" for key in wanted if key not in value]
        case "enum":
            return [unknown("value", value, wanted)]
        case "const":
            return [f"must be {shown(wanted)}, not {shown(value)}"]
        case "anyOf" | "oneOf" if keys := _rival_keys(error):
            return [f"needs {'exactly ' * (error.validator == 'oneOf')}one of the keys {', '.join(keys)}"]
        case "type" | "anyOf" | "oneOf" if types := _wanted_types(error):
            return [f"must be {' or '.join(types)}, not {shown(value)}"]
        case "format":
            return [f"{shown(value)} is not a valid regular expression: {error.cause}"]
        case "pattern":
            return [f"{shown(value)} is not valid. {schema.get('description', f'It must match {wanted}')}"]
        case _:
            return [error.message.replace(repr(value), shown(value))]


def _wanted_types(error: ValidationError) -> list[str]:
    wanted: list[Any] = [
        inner.validator_value for inner in error.context or [error] if inner.validator == "type"
    ]
    names = [name for one in wanted for name in ([one] if isinstance(one, str) else one)]
    return [_TYPES.get(name, name) for name in dict.fromkeys(names)]
