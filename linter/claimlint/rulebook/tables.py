"""Read TOML files and the schemas that describe them."""

from __future__ import annotations

import json
import os
import tomllib

from claimlint.rulebook.locations import builtin_folder, visible
from claimlint.support.errors import ClaimlintError
from claimlint.support.text import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table


def read_table(path: str) -> Table:
    """The whole of a TOML file."""
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        hint = (
            ". Put regular expressions and Windows paths in 'single quotes'" if "'\\'" in str(error) else ""
        )
        raise ClaimlintError(f"{path}: not valid TOML: {error}{hint}") from error


def read_schema(name: str) -> Table:
    """The JSON Schema of a rule folder, or of `config`."""
    schema: Table = json.loads(read_text(os.path.join(builtin_folder(), "schemas", f"{name}.json")))
    return schema


def schema_names() -> list[str]:
    """Every name that `read_schema` takes."""
    files = visible(os.path.join(builtin_folder(), "schemas"))
    return [file.name.removesuffix(".json") for file in files if file.name.endswith(".json")]
