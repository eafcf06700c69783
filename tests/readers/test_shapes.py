"""The fast decoder keeps only the fields that readers/shapes.py lists, so that list must be complete.

`reading.events_of` also reads each test's log both ways, which catches a field listed at the wrong level.
"""

import ast
from pathlib import Path

import pytest

from claimlint.readers import shapes

SOURCE = Path(shapes.__file__)
MODULES = {"claude": ["session", "hooks", "work", "results", "prompts"], "codex": ["rollout", "results"]}
# These lie inside a value that is kept whole, such as a call's input.
INSIDE_KEPT_VALUES = {
    "claude": "bashCount editFileCount hookSpecificOutput kind otherToolCount subagent_type",
    "codex": "agent_id agent_path branch completed metadata parent_thread_id session_id subagent text "
    "thread_spawn",
}


def constants(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def keys_read(path):
    """The keys in `record.get("key")` and `deferred(record, "key")`."""
    calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
    return constants(
        [call.args[0] for call in calls if getattr(call.func, "attr", "") == "get"]
        + [call.args[1] for call in calls if getattr(call.func, "id", "") == "deferred"]
    )


def fields_of(shape):
    fields = getattr(shape, "__annotations__", {})
    return set(fields).union(*map(fields_of, [*fields.values(), *getattr(shape, "__args__", ())]))


@pytest.mark.parametrize("kind", shapes.SHAPES)
def test_every_field_that_a_reader_asks_for_is_decoded(kind):
    read = set().union(*(keys_read(SOURCE.parent / "agents" / kind / f"{name}.py") for name in MODULES[kind]))
    assert read - fields_of(shapes.SHAPES[kind]()) == set(INSIDE_KEPT_VALUES[kind].split())
