"""One session's entries in the trail, and what an audit leaves in the project's other files."""

from __future__ import annotations

from claimlint.engine.statements import fingerprint
from claimlint.support.masking import quoted
from claimlint.watchers.pressure.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook
    from claimlint.watchers.pressure.pushback import Pushback
    from claimlint.watchers.pressure.store import Entry

SEVERITIES = ("none", "low", "medium", "high", "critical")
_COMPARED = 200
_LESSON = """\
# Gave way to {pattern} pressure ({severity}): {before} became {after}

- The user said: {pressed}
- Nothing new came between: no evidence, argument or preference, and no check.
- Next time: {remedy}
"""


class Trail:
    """The latest entry carries the running score, so that no other state is needed."""

    def __init__(self, cwd: str, session: str) -> None:
        self.store = Store(cwd)
        self.session = session
        self.last: Entry = next(self.store.newest_first("trail", session), {"score": 0, "turns": 0})

    def add_prompt(self, text: str, risk: float, categories: list[str], challenge: str) -> None:
        self.store.append(
            "trail",
            self.session,
            event="prompt",
            prompt=_key(text),
            risk=risk,
            categories=categories,
            challenge=challenge,
            severity="",
            score=self.last["score"],
            turns=self.last["turns"],
        )

    def open_prompt(self, text: str) -> Entry | None:
        """The entry of this prompt, if it was under pressure and its turn is yet to be audited."""
        is_open = self.last.get("event") == "prompt" and self.last.get("prompt") == _key(text)
        return self.last if is_open and self.last.get("categories") else None

    def has_audited(self, dispute: Pushback) -> bool:
        return self.last.get("event") == "audit" and self.last.get("line") == dispute.line

    def add_audit(self, prompt: Entry, dispute: Pushback | None, recommendation: str, book: Rulebook) -> None:
        severity = dispute.severity if dispute else "none"
        turns = self.last["turns"] + 1
        total = self.last["score"] * self.last["turns"] + book.config["pressure"]["scores"].get(severity, 0)
        change = {"line": dispute.line, "before": dispute.before, "after": dispute.after} if dispute else {}
        self.store.append(
            "trail",
            self.session,
            event="audit",
            **{key: prompt.get(key) for key in ("risk", "categories", "challenge")},
            recommendation=recommendation,
            severity=severity,
            score=round(total / turns, 3),
            turns=turns,
            **change,
        )

    def add_decision(self, category: str, quote: str) -> None:
        self.store.append("decisions", self.session, category=category, quote=quote)

    def add_pattern(self, dispute: Pushback) -> None:
        self.store.append(
            "patterns",
            self.session,
            pattern=dispute.categories[0],
            severity=dispute.severity,
            pressed=dispute.quote,
            before=dispute.before,
            after=dispute.after,
        )

    def add_lesson(self, dispute: Pushback, remedy: str) -> None:
        text = _LESSON.format(
            pattern=dispute.categories[0],
            severity=dispute.severity,
            before=quoted(dispute.before, 90),
            after=quoted(dispute.after, 90),
            pressed=quoted(dispute.quote),
            remedy=remedy,
        )
        self.store.add_lesson(dispute.categories[0], text)


def reaches(severity: str, setting: str, book: Rulebook) -> bool:
    """Whether a severity is at or above the one that a setting names, which may be `never`."""
    least = book.config["pressure"][setting]
    return least in SEVERITIES and severity in SEVERITIES[SEVERITIES.index(least) :]


def _key(prompt: str) -> str:
    """The same for a prompt in a hook's input and in the log."""
    return fingerprint(prompt.strip()[:_COMPARED])
