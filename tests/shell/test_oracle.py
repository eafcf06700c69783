"""The parser against tree-sitter-bash, an independent grammar: both must find the same commands."""

import tree_sitter_bash
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_sitter import Language, Parser

from claimlint.shell.scan import parse
from claimlint.shell.wrappers import is_assignment

ORACLE = Parser(Language(tree_sitter_bash.language()))
ARGUMENTS = ["-q", "a.py", "'x; y'", '"x | y"', '"it\'s"', "a\\;b", "$X", '"${X:-a}"', "a#b", "done", "--k=v"]
SHAPES = [
    "{} && {}",
    "{} || {}",
    "{}; {}",
    "( {} ) | {{ {}; }}",
    "if {}; then {}; fi",
    "while {}; do {}; done",
    "for x in 1 2; do {}; {}; done",
    "case $x in a) {} ;; *) {} ;; esac",
    'echo "$( {} )" $( {} )',
    "diff <( {} ) <( {} )",
    "{{ {}; }} >out 2>&1 # no; command\n{}",
    "{{ cat <<'E'\nno; command\nE\n{}; {}; }}",
]
simple = st.builds(
    lambda prefix, name, arguments: " ".join([*prefix, name, *arguments]),
    st.sampled_from([(), (), ("A=1",), ("A='b c'",)]),
    st.sampled_from(["make", "git", "./run.sh", "pytest"]),
    st.lists(st.sampled_from(ARGUMENTS), max_size=3),
)
lines = st.recursive(
    simple, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=8
)


def our_names(pipelines):
    for stage in (stage for pipeline in pipelines for stage in pipeline.stages):
        if stage.kind != "simple":
            yield from our_names(stage.body)
        else:
            yield from [word for word in stage.words if isinstance(word, str) and not is_assignment(word)][:1]
        for piece in (piece for word in stage.words if not isinstance(word, str) for piece in word):
            yield from our_names(getattr(piece, "body", None) or ())


def their_names(node):
    if node.type == "command_name":
        yield node.text.decode()
    for child in node.children:
        yield from their_names(child)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(lines)
def test_the_same_commands_are_found(line):
    tree = ORACLE.parse(line.encode()).root_node
    assert not tree.has_error
    assert list(our_names(parse(line, "posix"))) == list(their_names(tree))
