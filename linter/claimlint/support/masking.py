"""Make text from a log fit to show. The hook uses this, so nothing is compiled until it is needed."""

from __future__ import annotations

import json

from claimlint.support.patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

MASK = "[secret]"

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])"
_LINE_BREAKS = r"\r\n?|[\x0b\x0c\x85\u2028\u2029]"
# Controls, marks that reorder or hide text, and invisible tag characters. Joiners stay: scripts need them.
_HIDDEN = (
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f"
    r"\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]"
)

# The first part of what CI runners obey in a job's output: `::error::`, `##[error]`, `##vso[task...]`.
_CI_COMMANDS = r"(?m)^[^\S\n]*:(?=:)|##(?:vso)?(?=\[)"

_VALUE = r"""(?P<secret>"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'`&;|,)]+)"""
_NAME = r"(?:secret|token|pass(?:word|wd|phrase)|_pass|_pwd|credentials?|(?:api|access|private|_)[_-]?key)"

# Each shape has the lower-case words of which a text must hold one to be worth the pattern.
# The group `secret` is masked, or else the whole match.
_SHAPES = (
    (
        ("private key",),
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----[^-]*(?:-----END [A-Z ]{0,40}-----)?",
    ),
    (("://",), r"://[^\s/:@]{0,100}:(?P<secret>[^\s/]{1,200})@"),
    (("://",), r"://(?P<secret>[\w-]{20,200})@"),
    (("hooks",), r"(?:hooks\.slack\.com/services|/api/webhooks)/(?P<secret>[\w/-]{16,})"),
    (("bearer ",), r"(?i)\bbearer +(?P<secret>(?=[a-z]{0,40}[\d._-])[\w.~+/=-]{8,})"),
    (
        ("authorization",),
        r"(?i)authorization[\"']?: *[\"']?(?:(?:basic|bearer|token) +)?+(?P<secret>[\w.~+/=-]{8,})",
    ),
    (("cookie:",), r"(?i)cookie: *(?P<secret>[\w-]{1,100}=[^\n\"']+)"),
    (("curl",), r"(?:\s-u|--user)[ =]?[\"']?[^\s:\"']{0,100}:(?P<secret>[^\s\"']+)"),
    (("mysql", "mariadb", "sshpass"), rf"(?:(?:mysql|mariadb)[^\n|;&]{{0,200}}? -p|sshpass -p ?){_VALUE}"),
    (("eyj",), r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    (("akia", "asia", "aiza"), r"\b(?:A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{30,})"),
    (
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "glpat-", "xox", "sk-", "sk_", "rk_", "whsec_"),
        r"(?<![A-Za-z0-9])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-|[sr]k_(?:live|test)_|whsec_)"
        r"(?!(?:(?:[a-z]{1,15}|\d{1,4})[_-]){2,9}[a-z]{1,15}(?![\w-]))"  # words, as in a file's name
        r"[\w-]{16,}",
    ),
    (("npm_", "hf_", "pypi-"), r"\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,})"),
    (("secret", "token", "pass", "pwd", "credential", "key"), rf"(?i){_NAME}=(?![=$]){_VALUE}"),
    (("secret", "token", "pass", "key"), rf"(?i)(?<![\w-])--[a-z-]{{0,30}}{_NAME} (?![-$]){_VALUE}"),
    # After a colon or a spaced equals sign, prose is likelier than a secret: the value must be quoted or odd.
    (
        ("secret", "token", "pass", "pwd", "credential", "key"),
        rf"""(?i){_NAME}["']?(?::| =) ?"""
        rf"""(?=["'][^\s"']{{6}}|(?=[\w+/=!@#%*.-]{{8}})[a-z_-]{{0,60}}\d){_VALUE}""",
    ),
)


def mask_secrets(text: str) -> str:
    """`text` with anything that looks like a key, token or password replaced."""
    lowered = text.lower()
    for words, shape in _SHAPES:
        if any(word in lowered for word in words):
            text = compiled(shape).sub(_masked, text)
    return text


def _masked(match: Match[str]) -> str:
    if "secret" not in match.re.groupindex:
        return MASK
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]


def plain(text: str) -> str:
    """`text` without terminal escapes, control or bidi characters, or surrogates. Lines and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    text = compiled(_LINE_BREAKS).sub("\n", compiled(_ESCAPES).sub("", text))
    return compiled(_HIDDEN).sub("", text).encode("utf-8", "replace").decode()


def printable(text: str, limit: int = 0, *, lines: bool = False) -> str:
    """`text` plain, masked and inert in CI, on one line unless `lines`, and cut to any `limit`."""
    # In this order: an escape could split a secret, and so could the cut.
    text = mask_secrets(plain(text))
    if not lines:
        text = " ".join(text.split())
    if "::" in text or "##" in text:
        text = compiled(_CI_COMMANDS).sub(r"\g<0> ", text)
    return f"{text[: limit - 1].rstrip()}…" if 0 < limit < len(text) else text


def quoted(text: str, limit: int = 240) -> str:
    """Untrusted text for an agent to read, as a string literal that it cannot break out of."""
    return json.dumps(printable(text, limit), ensure_ascii=False).replace("<", "\\u003c")
