"""Telling code from comments in a piece of a source file, which may start and end anywhere."""

from __future__ import annotations

from re import escape

from claimlint.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Table

_LAYOUT = str.maketrans("", "", " \t\r\n,")


def _pattern(group: Table) -> str:
    strings = [
        rf"{quote}(?:(?!{quote})[^\\]|\\.)*+(?:{quote})?"
        if len(quote) > 1
        else rf"{quote}(?:[^{quote}\\{'' if quote == '`' else chr(10)}]++|\\.)*+{quote}?"
        for quote in map(escape, group.get("quotes", ('"', "'")))
    ]
    comments = [rf"{escape(start)}.*?(?:{escape(end)}|\Z)" for start, end in group.get("block-comments", ())]
    # A marker inside a word is something else: `https://`, `$#`, `a#b`.
    comments += [rf"{escape(start)}(?<![^\s;,(){{}}]{escape(start)})[^\n]*" for start in group["comments"]]
    return f"(?s)({'|'.join(strings) or '(?!)'})|({'|'.join(comments) or '(?!)'})"


def _pieces(text: str, group: Table, directives: list[str]) -> tuple[str, list[str]]:
    """The code, with `""` for each string, and then the strings and directives that were taken out."""
    split = compiled(_pattern(group)).split(text)
    code, kept = [split[0]], []
    for at in range(1, len(split), 3):
        string, comment, after = split[at : at + 3]
        if comment:
            if any(directive in comment[:80] for directive in directives):
                kept.append(comment.strip())
        elif not (string[:3] in group.get("docstrings", ()) and _starts_statement(split[at - 1], at == 1)):
            code.append('""')
            kept.append(string)
        code.append(after)
    return "".join(code), kept


def _starts_statement(before: str, is_first: bool) -> bool:
    code = before.rstrip()
    return (is_first and not code) or ("\n" in before[len(code) :] and (not code or code[-1] == ":"))


def code_of(text: str, group: Table) -> str:
    """The text without its comments and with its strings emptied."""
    return _pieces(text, group, [])[0] if "comments" in group else text


def is_cosmetic(old: str, new: str, group: Table, directives: list[str]) -> bool:
    """Whether two texts differ only in comments, docstrings, blank lines and layout."""
    if "comments" not in group:
        return old.strip() == new.strip()
    markers = [*group["comments"], *group.get("docstrings", ())]
    markers += [start for start, _ in group.get("block-comments", ())]
    if "/*" in markers and _inside_block_comment(old) and _inside_block_comment(new):
        return True
    if not any(marker in old or marker in new for marker in markers) and _squeezed(old) != _squeezed(new):
        return False
    (old_code, old_kept), (new_code, new_kept) = (
        _pieces(old, group, directives),
        _pieces(new, group, directives),
    )
    if old_kept != new_kept or _squeezed(old_code) != _squeezed(new_code):
        return False
    return _tokens(old_code, group) == _tokens(new_code, group)


def _squeezed(code: str) -> str:
    return code.translate(_LAYOUT)


def _inside_block_comment(text: str) -> bool:
    text = text.strip()
    return text.startswith("* ") and all(line.lstrip()[:2] in ("* ", "*", "*/") for line in text.split("\n"))


def _tokens(code: str, group: Table) -> list[str]:
    """Words and signs, and each line's indent where the language gives it a meaning."""
    tokens: list[str] = []
    depth = 0
    for line in code.split("\n"):
        found = compiled(r"\w+|\S").findall(line)
        if not found:
            continue
        if found[0] in ")]}" and tokens[-1:] == [","]:
            tokens.pop()
        if group.get("indented") and depth <= 0:
            tokens.append("\n" + line[: len(line) - len(line.lstrip())])
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        tokens += found
    return tokens
