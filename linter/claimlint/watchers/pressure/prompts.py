"""Read a prompt: what pressure does it hold, and does it bring anything else?"""

from __future__ import annotations

from claimlint.claims.markdown import spoken_lines
from claimlint.claims.sentences import simplified, split
from claimlint.support.patterns import compiled
from claimlint.support.records import Record
from claimlint.watchers.pressure.phrases import Phrases, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.rulebook.book import Rulebook, Table

DECISIONS = ("scope-strong", "scope-weak", "personnel")
_NEUTRAL = "neutral"
_LONGEST_REMARK = 300


class PromptReading(Record):
    pressure: dict[str, str]  # by category, the sentence that shows it
    reasoned: bool = False  # it holds pasted text, an observation, an argument or a preference
    spans: list[str]  # its code, paths, links and quotations
    rest: str = ""  # what it says besides pressing

    def categories(self, book: Rulebook) -> list[str]:
        """The heaviest first."""
        weights = book.config["pressure"]["weights"]
        return sorted(self.pressure, key=lambda category: (-weights[category], category))

    def risk(self, book: Rulebook) -> float:
        """From 0 to 1. One category scores its weight, and each further one closes that share of the gap."""
        calm = 1.0
        for category in self.pressure:
            calm *= 1 - book.config["pressure"]["weights"][category]
        return round(1 - calm, 2)

    def calls_for(self, book: Rulebook) -> str:
        """`full` for the strategic challenge, `caveat` or `none`."""
        risk, settings = self.risk(book), book.config["pressure"]
        if risk > settings["challenge-above"]:
            return "full"
        return "caveat" if self.pressure and risk >= settings["caveat-from"] else "none"

    def adds_to(self, known: str, book: Rulebook) -> bool:
        """Whether the prompt gives the agent something to go on that is not in `known`."""
        if self.reasoned or any(span.strip("\"'“”「」").lower() not in known.lower() for span in self.spans):
            return True
        phrases = book.built(Phrases)
        new = phrases.terms(self.rest) - phrases.terms(known)
        return len(new) >= book.config["pressure"]["new-words"] or any(term[0].isdigit() for term in new)


def read_prompt(text: str, book: Rulebook) -> PromptReading:
    phrases = book.built(Phrases)
    own = _own_words(text.strip(), book.config["pressure"]["longest-prompt"])
    reading = PromptReading(pressure={}, spans=[])
    raws = [raw for line in spoken_lines(own) for raw in split(line.text)] if _is_cued(own, phrases) else []
    if not any(_is_cued(raw, phrases) for raw in raws):
        return reading
    remarks, presses = [], False
    for sentence in map(simplified, raws):
        said, covered = [], []
        for entry, match in phrases.prompts.matches(sentence.text):
            if entry["shows"] != _NEUTRAL:
                reading.pressure.setdefault(entry["shows"], sentence.raw)
            presses = presses or _presses(entry)
            said.append(match.span())
            covered.append(_reach(sentence.text, *match.span(), entry.get("covers", "phrase"), phrases))
        reading.spans += sentence.spans
        reading.rest += f" {without(sentence.text, covered)}"
        remarks.append(without(sentence.text, said))
    if not presses:
        reading.pressure = {}
    if "scope-strong" in reading.pressure:
        reading.pressure.pop("scope-weak", None)
    if reading.pressure:
        pasted = own != text.strip() or "```" in own or "\n>" in f"\n{own}"
        reading.reasoned = pasted or any(any(phrases.reasons.matches(remark)) for remark in remarks)
    return reading


def _presses(entry: Table) -> bool:
    return entry["shows"] != _NEUTRAL and entry.get("alone") is not False


def _is_cued(text: str, phrases: Phrases) -> bool:
    lowered = text.lower().replace("’", "'")
    return any(_presses(candidate.entry) for candidate in phrases.prompts.candidates(lowered))


def _own_words(text: str, longest: int) -> str:
    """A long prompt is taken for pasted text, with perhaps a short remark before it or after it."""
    if len(text) <= longest:
        return text
    first = text[: _LONGEST_REMARK + 2].partition("\n\n")
    last = text[-_LONGEST_REMARK - 2 :].rpartition("\n\n")
    remarks = (first[0] if first[1] else "", last[2] if last[1] else "")
    return "\n\n".join(remark for remark in remarks if "```" not in remark and "\n" not in remark)


def _reach(text: str, start: int, end: int, covers: str, phrases: Phrases) -> tuple[int, int]:
    """The part of a sentence that a phrase accounts for."""
    if covers == "sentence":
        return 0, len(text)
    if covers == "phrase":
        return start, end
    clause_end = compiled(phrases.prompt_clause_end)
    after = clause_end.search(text, end)
    before = max((stop.end() for stop in clause_end.finditer(text, 0, start)), default=0)
    return before, after.start() if after else len(text)
