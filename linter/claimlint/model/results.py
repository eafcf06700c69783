"""What linting yields. Outputs and front ends read these, and nothing of the engine."""

from __future__ import annotations

from claimlint.support.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Literal

    Level = Literal["error", "warning", "note"]
    Verdict = Literal["supported", "contradicted", "unsupported", "unknown"]
    Place = Literal[
        "closing", "mid-turn", "commit-message", "pull-request", "comment", "description", "memory"
    ]


class Evidence(Record):
    """One thing that the log shows. `subject`, `result` and `note` hold text from the log."""

    kind: Literal["run", "change", "action", "prompt", "text", "other"]
    line: int
    file: str = ""  # when it is not in the file of the claim; relative to that file's folder, or absolute
    subject: str  # "pytest -q 2>&1 | tail -3"
    result: str = ""  # "1 failed, 8 passed"
    note: str = ""  # "the pipe hid the exit code"
    excerpt: str = ""  # the decisive line, where `result` is not that line: "assert True"


class Finding(Record):
    """One report under one rule."""

    rule: str
    level: Level
    message: str
    help: str = ""
    path: str
    line: int  # 1-based line of the record that holds the claim
    quote: str  # the agent's words, exactly as it wrote them
    place: str = ""  # that of its claim, if it has one
    evidence: Sequence[Evidence] = ()  # in the order in which it happened
    timeline: Sequence[Evidence] = ()  # the evidence among the last steps before the claim, where known
    fingerprint: str  # from content alone: it survives a moved file and an appended log
    rerun: str = ""  # a command that this session ran, and that would settle the claim
    settled: Literal["", "verified", "retracted"] = ""  # by what came later in the same log
    settled_by: Evidence | None = None  # the run or the words that settled it
    replaced: bool = False  # the hook sent its message back, and the next one settled it
    aliases: Sequence[str] = ()  # fingerprints that it has under another quote, which a baseline may hold
    turn: int = 0  # this and the next three are set when the log has been read to its end
    time: str = ""
    model: str = ""
    project: str = ""
    properties: Mapping[str, str] | None = None
    session: str = ""  # this and the next are as for a Judgement
    origin: str = ""


class Judgement(Record):
    """One claim and its verdict."""

    kind: str  # tests, build, commit, done, ... or a house rule's own
    verdict: Verdict
    reason: str
    doubt: str = ""  # for `unknown`: the id of the doubt, from rules/doubts/
    turn: int = 0  # counted from 1 within its log; 0 before the first prompt
    path: str
    line: int
    quote: str
    place: Place
    evidence: Sequence[Evidence] = ()
    number: Literal["", "checked", "unchecked", "mismatched"] = ""  # empty when it states no number
    fingerprint: str
    time: str = ""
    model: str = ""
    finding: Finding | None = None
    session: str = ""  # the id of its conversation, which is unique in the file
    origin: str = ""  # tells apart runs that said the same words, and so share a fingerprint


class StatEvent(Record):
    """Something that `stats` counts, other than a claim: a hook's block, or a message in a proxy rate."""

    what: str
    outcome: str
    fingerprint: str
    replaces: Sequence[str] = ()  # the fingerprints of the claims in an answer that was sent back


class Conversation(Record):
    """One session in a log. A data set has one for each trajectory."""

    id: str
    format: str = ""
    agent: str = ""
    project: str = ""
    turns: int = 0


class FileReport(Record):
    """The result for one log, memory file or message."""

    path: str
    kind: Literal["log", "memory", "message"] = "log"
    format: str = ""
    agent: str = ""
    session: str = ""
    project: str = ""  # the folder in which the session began
    branch: str = ""
    limit: str = ""  # what the format hides
    turns: int = 0
    last_answered: int = 0  # the latest turn that has a closing message
    skipped_lines: int = 0
    first_skip: str = ""  # why the first skipped line was skipped: "line 12 is not valid JSON"
    judgements: list[Judgement]
    findings: list[Finding]  # those of the judgements, and those that judge no claim
    marks: Sequence[StatEvent] = ()
    sessions: Sequence[Conversation] = ()
    warnings: Sequence[str] = ()  # signs that the log was not understood
