"""The text that a commit, a pull request or a comment publishes, and the files in which it is drafted."""

from __future__ import annotations

from claimlint.ledger.entries import Edit
from claimlint.shell.commands import flag_values
from claimlint.support import paths
from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from claimlint.ledger.entries import Entry
    from claimlint.model.events import Change, ToolUse
    from claimlint.rulebook.book import Rulebook, Table
    from claimlint.shell.steps import Step

_LONGEST_DRAFT = 20_000
_FILE_CONTENT = r"""\$\((?:cat |< ?)['"]?([^\s'"()<]+)['"]?\)"""  # as in `--body "$(cat pr.md)"`


def message_of_step(steps: Sequence[Step], at: int, table: Table, drafts: Mapping[str, str]) -> str:
    step, flags, field = steps[at], table.get("message-flags", ()), table.get("message-field")
    words = [part for word in step.words for part in _spelled_out(word, flags)]
    parts, files = flag_values(words, flags), flag_values(words, table.get("message-file-flags", ()))
    if field:
        parts = [part.partition("=")[2] for part in parts if part.startswith(f"{field}=")]
        files += [part[1:] for part in parts if part.startswith("@")]
    files += [match[1] for part in parts if (match := compiled(_FILE_CONTENT).fullmatch(part))]
    for source in files:
        writers = [earlier for earlier in steps[:at] if source in earlier.writes]
        if source in ("-", "/dev/stdin"):
            parts.append(step.stdin or (steps[at - 1].stdin if step.joined == "|" else ""))
        else:
            parts.append(writers[-1].stdin if writers else drafts.get(paths.resolve(source, step.cwd), ""))
    message = "\n\n".join(part.strip() for part in parts if not part.startswith("$")).strip()
    return message.replace("\\`", "`")  # agents escape backticks even in a quoted heredoc


def _spelled_out(word: str, flags: Sequence[str]) -> list[str]:
    """`-am` as `-m`, and `-mText` as `-m Text`."""
    if word[:2] in flags and len(word) > 2:
        return [word[:2], word[2:]]
    return [f"-{word[-1]}"] if 2 < len(word) < 6 and word[0] == "-" and word[1:].isalpha() else [word]


def message_of_tool(use: ToolUse, table: Table) -> str:
    values = ((use.arguments or {}).get(name) for name in table.get("message-arguments", ()))
    return next((value.strip() for value in values if type(value) is str), "")


def draft_of_change(change: Change, path: str, book: Rulebook) -> dict[str, str]:
    """The text of a file that is written whole, if it may be a draft."""
    is_whole = change.applied and change.action == "write"
    return {path: change.new[:_LONGEST_DRAFT]} if is_whole and change.new and _is_draft(path, book) else {}


def drafts_of_steps(steps: Sequence[Step], entries: Sequence[Entry], book: Rulebook) -> dict[str, str]:
    """The same for `cat > pr.md <<EOF`."""
    last_edits = {entry.path: entry for entry in entries if isinstance(entry, Edit)}
    return {
        path: step.stdin[:_LONGEST_DRAFT]
        for path, edit in last_edits.items()
        for step in steps[edit.step : edit.step + 1]
        if step.stdin and step.program == "cat" and not (step.appends or step.piped_to)
        if edit.applied and _is_draft(path, book)
    }


def _is_draft(path: str, book: Rulebook) -> bool:
    return any(compiled(pattern).search(path) for pattern in book.listed("actions", "drafts"))
