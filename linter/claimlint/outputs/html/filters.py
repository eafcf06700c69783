"""What findings can be filtered by: the form, and the links to it from the tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from claimlint.model.report import LEVELS
from claimlint.outputs.html.markup import joined, tag
from claimlint.outputs.stats.wording import UNNAMED
from claimlint.stats.groups import PERIODS

# The form shows any other filter, such as `day`, only once a link has set it.
_IN_SIGHT = ("rule", "level", "project", "model", "week", "settled")


class Filters:
    """Made from each finding's value for each filter, as in {"rule": "stale-evidence", "model": ""}."""

    def __init__(self, values: Sequence[Mapping[str, str]]) -> None:
        names = dict.fromkeys([*_IN_SIGHT, *(name for one in values for name in one)])
        # A filter on which no finding has a value is left out, as `model` is under --no-quotes.
        self.names = [name for name in names if any(one.get(name) for one in values)]
        self.values = [{name: one.get(name) or UNNAMED for name in self.names} for one in values]
        self._counts = {name: Counter(one[name] for one in self.values) for name in self.names}

    def count(self, name: str, value: str) -> int | None:
        """How many findings have this value. None if there is no such filter."""
        return self._counts[name][value or UNNAMED] if name in self.names else None

    def address(self, name: str, value: str) -> str | None:
        """The link to the findings that have this value, if there are any."""
        return address(**{name: value or UNNAMED}) if self.count(name, value) else None

    def form(self) -> str:
        search = tag("input", type="search", name="text", id="filter-text", placeholder="Any word on a card")
        return tag(
            "form.filters",
            tag("div.search", tag("label", "Search", for_="filter-text"), search),
            *map(self._choice, self.names),
            role="search",
            autocomplete="off",
        )

    def _choice(self, name: str) -> str:
        """findings.js adds the counts, which depend on the other filters."""
        values = sorted(self._counts[name], key=LEVELS.index if name == "level" else str.lower)
        if name in PERIODS:
            values.reverse()
        options = joined(*(tag("option", value or "All", value=value) for value in ["", *values]))
        return tag(
            "div" if name in _IN_SIGHT else "div.by-link",
            tag("label", name.capitalize(), for_=f"filter-{name}"),
            tag("select", options, name=name, id=f"filter-{name}"),
        )


def address(**chosen: str) -> str:
    """The link that sets these filters, as in #rule=stale-evidence&settled=yes."""
    return f"#{urlencode(chosen)}"
